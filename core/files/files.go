// Package files reads and writes whole files, with the catalog's errors.
package files

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/tuiharness/tuiharness/core/bom"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

// maxBytes bounds a file that is read whole: a font, a snapshot or settings.
const maxBytes = 128 << 20

// The modes of a new file, before the umask.
const (
	// Shared is for a file that holds nothing private.
	Shared os.FileMode = 0o666
	// Private is for a file that may hold a password.
	Private os.FileMode = 0o600
)

// Open is os.OpenFile that makes a new file's directories, and does not block on a FIFO without another end.
func Open(path string, flags int, mode os.FileMode) (*os.File, error) {
	if flags&os.O_CREATE != 0 {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
	}
	return os.OpenFile(path, flags|local.NonBlocking, mode)
}

// Read returns a whole file. what names it in an error.
func Read(what, path string) ([]byte, error) {
	file, err := Open(path, os.O_RDONLY, 0)
	if err != nil {
		return nil, fault.File("read "+what, path, err)
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if err == nil && len(content) > maxBytes {
		err = fmt.Errorf("it is larger than %d bytes", maxBytes)
	}
	if err != nil {
		return nil, fault.File("read "+what, path, err)
	}
	return content, nil
}

// ReadText is Read for UTF-8 or, after a byte-order mark, UTF-16.
func ReadText(what, path string) ([]byte, error) {
	content, err := Read(what, path)
	if err != nil {
		return nil, err
	}
	return bom.Decode(content), nil
}

// ReadJSON is ReadText for a file that must hold one JSON value.
func ReadJSON(what, path string) (json.RawMessage, error) {
	content, err := ReadText(what, path)
	if err != nil {
		return nil, err
	}
	if line, err := FindSyntaxError(content); err != nil {
		return nil, fault.New(fault.Validation, "%s %s is not valid JSON: on line %d: %v", what, path, line, err)
	}
	return content, nil
}

// Absolute is like local.Absolute, but takes "" for the working directory.
func Absolute(path string) string { return local.Absolute(cmp.Or(path, ".")) }
