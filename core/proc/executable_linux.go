package proc

import (
	"path/filepath"
	"unsafe"

	"golang.org/x/sys/unix"
)

// ownExecutable names this program's file.
var ownExecutable = findOwnExecutable()

// findOwnExecutable prefers the name in /proc, which holds even after the file has been replaced or removed.
func findOwnExecutable() string {
	if hasProcfs() {
		return "/proc/self/exe"
	}
	const execFilename = 31  // AT_EXECFN in getauxval(3): the address of the path that was given to execve.
	vector, _ := unix.Auxv() // A library may have none, and is no keeper anyway.
	for _, entry := range vector {
		if entry[0] == execFilename {
			path, _ := filepath.Abs(unix.BytePtrToString(*(**byte)(unsafe.Pointer(&entry[1])))) // "" is no keeper.
			return path
		}
	}
	return ""
}
