//go:build unix

package ipc

import (
	"errors"
	"io"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// OpenChannel returns our end of a connection to the host, and the descriptor of the other.
func OpenChannel() (io.ReadWriteCloser, ChannelEnd, error) {
	ours, theirs, err := SocketPair()
	if err != nil {
		return nil, ChannelEnd{}, err
	}
	return ours, ChannelEnd{Descriptor: &theirs}, nil
}

// SocketPair returns two connected sockets. Ours is watched by the runtime's poller, and theirs is a blocking
// descriptor to give away. An exec closes both.
func SocketPair() (ours *os.File, theirs int, err error) {
	// Where the flag cannot be set at once, the lock keeps Go from forking in between.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pair, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_STREAM|socketCloseOnExec, 0)
	if err != nil {
		return nil, 0, err
	}
	unix.CloseOnExec(pair[0])
	unix.CloseOnExec(pair[1])
	if err := unix.SetNonblock(pair[0], true); err != nil {
		return nil, 0, errors.Join(err, unix.Close(pair[0]), unix.Close(pair[1]))
	}
	return os.NewFile(uintptr(pair[0]), "socket"), pair[1], nil
}
