// Package files reads and writes whole files, with the catalog's errors.
package files

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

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

const (
	temporaryPrefix = ".tuiharness-"
	// maxTemporaryName leaves room in a file's name for what comes before it.
	maxTemporaryName = 100
)

// Unfinished reports whether a name is that of a file which a killed Write has left, and what it was to become.
func Unfinished(name string) (target string, ok bool) {
	rest, ok := strings.CutPrefix(name, temporaryPrefix)
	_, target, _ = strings.Cut(rest, "-")
	return target, ok
}

// Write replaces a file in one step, so that a failure leaves the old one and a parallel reader never sees half.
func Write(what, path string, content []byte, mode os.FileMode) error {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return fault.File("write "+what, path, errors.New("it is not a regular file"))
	}
	temporary := temporaryPath(path)
	file, err := Open(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fault.File("write "+what, path, err)
	}
	defer os.Remove(temporary)
	_, writeErr := file.Write(content)
	if err := cmp.Or(writeErr, file.Close()); err != nil {
		return fault.File("write "+what, path, err)
	}
	if err := os.Rename(temporary, path); err != nil {
		return fault.File("write "+what, path, err)
	}
	return nil
}

// temporaryPath is beside path, so that a rename can move it there, and has the form that Unfinished reads.
func temporaryPath(path string) string {
	name := filepath.Base(path)
	shortened := strings.ToValidUTF8(name[:min(len(name), maxTemporaryName)], "")
	return filepath.Join(filepath.Dir(path), temporaryPrefix+rand.Text()+"-"+shortened)
}

// Absolute is like local.Absolute, but takes "" for the working directory.
func Absolute(path string) string { return local.Absolute(cmp.Or(path, ".")) }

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
