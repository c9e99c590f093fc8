package ipc

import (
	"crypto/rand"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/tuiharness/tuiharness/core/local"
)

const pipeBufferBytes = 64 << 10

// newPipe makes a named pipe for one client of this user. Unlike an anonymous pipe it can be overlapped, so that
// waiting on it takes no thread and can be interrupted.
func newPipe(direction uint32) (server windows.Handle, name string, err error) {
	sddl, err := local.OwnerOnly()
	if err != nil {
		return 0, "", err
	}
	descriptor, err := windows.SecurityDescriptorFromString(sddl)
	if err != nil {
		return 0, "", err
	}
	security := &windows.SecurityAttributes{SecurityDescriptor: descriptor}
	security.Length = uint32(unsafe.Sizeof(*security))
	name = local.PipePrefix + "tuiharness-" + rand.Text()
	flags := direction | windows.FILE_FLAG_OVERLAPPED | windows.FILE_FLAG_FIRST_PIPE_INSTANCE
	const mode = windows.PIPE_TYPE_BYTE | windows.PIPE_REJECT_REMOTE_CLIENTS
	server, err = windows.CreateNamedPipe(windows.StringToUTF16Ptr(name), flags, mode, 1,
		pipeBufferBytes, pipeBufferBytes, 0, security)
	return server, name, err
}

// ConsolePipe returns the ends of a pipe in one direction. Theirs is synchronous, as a pseudoconsole needs it.
func ConsolePipe(direction, theirAccess uint32) (ours *os.File, theirs windows.Handle, err error) {
	server, name, err := newPipe(direction)
	if err != nil {
		return nil, 0, err
	}
	theirs, err = windows.CreateFile(windows.StringToUTF16Ptr(name), theirAccess, 0, nil, windows.OPEN_EXISTING, 0, 0)
	if err != nil {
		windows.CloseHandle(server)
		return nil, 0, err
	}
	return os.NewFile(uintptr(server), "pseudoconsole"), theirs, nil
}
