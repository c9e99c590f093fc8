package files

import (
	"cmp"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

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
	closeErr := file.Close()
	if err := cmp.Or(writeErr, closeErr); err != nil {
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
