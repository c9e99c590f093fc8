// Package bom reads text that may start with a byte-order mark. Editors on Windows write one, and
// PowerShell writes UTF-16.
package bom

import (
	"bytes"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// NewReader returns the text of source as UTF-8 without a mark. Text that has no mark passes unchanged.
func NewReader(source io.Reader) io.Reader {
	return transform.NewReader(source, decoder())
}

// Decode does the same as NewReader for a whole text.
func Decode(text []byte) []byte {
	decoded, _, _ := transform.Bytes(decoder(), text) // The decoders replace what is malformed, and never fail.
	return decoded
}

// TrimUTF8 removes the mark from text that can only be UTF-8, such as the first line of a network stream.
func TrimUTF8(text []byte) []byte { return bytes.TrimPrefix(text, []byte("\ufeff")) }

func decoder() transform.Transformer { return unicode.BOMOverride(transform.Nop) }
