//go:build unix

package main

/*
const char *library_path(void);
char **current_environ(void);
*/
import "C"

import (
	"unsafe"

	"github.com/tuiharness/tuiharness/core/proc"
)

func init() { proc.FindKeeper(C.GoString(C.library_path())) }

// currentEnviron sees the host's setenv calls, while os.Environ is a copy from when the library was loaded.
// Like getenv, it is safe only on the thread of the host's call, which is where the registry calls it.
func currentEnviron() []string {
	var variables []string
	entry := C.current_environ()
	for entry != nil && *entry != nil {
		variables = append(variables, C.GoString(*entry))
		entry = (**C.char)(unsafe.Add(unsafe.Pointer(entry), unsafe.Sizeof(*entry)))
	}
	return variables
}
