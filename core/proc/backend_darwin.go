package proc

import (
	"os"

	"golang.org/x/sys/unix"
)

var native Backend = xnuBackend{}

const eraseUTF8 = unix.IUTF8

// ownExecutable names this program's file. It is "" if that is not known, which is no keeper.
var ownExecutable, _ = os.Executable()

// resumeOutput undoes a Ctrl+S.
func (t *ptyTerminal) resumeOutput() {
	// It fails only for a terminal that is closed.
	_ = withDescriptor(t.master, func(fd int) error { return unix.IoctlSetInt(fd, unix.TIOCSTART, 0) })
}
