package files

import (
	"bytes"
	"encoding/json"
	"errors"
)

// FindSyntaxError returns why a text is not one JSON value, and the line of the mistake, counted from 1. The error
// is nil if the text is valid.
func FindSyntaxError(text []byte) (line int, err error) {
	err = json.Unmarshal(text, new(json.RawMessage))
	syntax, found := errors.AsType[*json.SyntaxError](err)
	if !found {
		return 0, nil
	}
	// The offset is that of the byte after the mistake.
	before := text[:max(0, syntax.Offset-1)]
	return 1 + bytes.Count(before, []byte("\n")), syntax
}
