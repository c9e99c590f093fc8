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
	"syscall"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tuiharness/tuiharness/core/fault"
)

// maxBytes bounds a file that is read whole: a font, a snapshot or settings.
const maxBytes = 128 << 20

// Open does not block on a FIFO that has no other end.
func Open(path string, flags int, mode os.FileMode) (*os.File, error) {
	if flags&os.O_CREATE != 0 {
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return nil, err
		}
	}
	return os.OpenFile(path, flags|syscall.O_NONBLOCK, mode)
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
	name := filepath.Base(path)
	temporary := filepath.Join(filepath.Dir(path), temporaryPrefix+rand.Text()+"-"+strings.ToValidUTF8(name[:min(len(name), maxTemporaryName)], ""))
	file, err := Open(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return fault.File("write "+what, path, err)
	}
	defer os.Remove(temporary)
	_, err = file.Write(content)
	if err = cmp.Or(err, file.Close()); err == nil {
		err = os.Rename(temporary, path)
	}
	if err != nil {
		return fault.File("write "+what, path, err)
	}
	return nil
}

// Absolute leaves a path as it is if the working directory is gone.
func Absolute(path string) string {
	if resolved, err := filepath.Abs(path); err == nil {
		return resolved
	}
	return path
}

// ReadText is Read for UTF-8 or, after a byte-order mark, UTF-16.
func ReadText(what, path string) ([]byte, error) {
	content, err := Read(what, path)
	if err != nil {
		return nil, err
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	if err != nil {
		return nil, fault.File("decode", path, err)
	}
	return content, nil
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
