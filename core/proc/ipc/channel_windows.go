package ipc

import (
	"errors"
	"io"
	"os"
	"sync"

	"golang.org/x/sys/windows"
)

// OpenChannel returns our end of a connection to the host, and the name of the pipe that is the other.
func OpenChannel() (io.ReadWriteCloser, ChannelEnd, error) {
	handle, name, err := newPipe(windows.PIPE_ACCESS_DUPLEX)
	if err != nil {
		return nil, ChannelEnd{}, err
	}
	event, err := windows.CreateEvent(nil, 1, 0, nil)
	if err != nil {
		windows.CloseHandle(handle)
		return nil, ChannelEnd{}, err
	}
	pipe := &channelPipe{handle: handle, connecting: &windows.Overlapped{HEvent: event}}
	err = windows.ConnectNamedPipe(handle, pipe.connecting)
	pipe.isPending = errors.Is(err, windows.ERROR_IO_PENDING)
	pipe.file = sync.OnceValue(pipe.awaitHost)
	return pipe, ChannelEnd{Pipe: name}, nil
}

// channelPipe is a pipe that the host may not have opened yet. Reads and writes wait until it has.
type channelPipe struct {
	handle     windows.Handle
	connecting *windows.Overlapped
	isPending  bool
	file       func() *os.File
	closing    sync.Once
}

// awaitHost leaves it to the first read or write to report that the connection has failed.
func (p *channelPipe) awaitHost() *os.File {
	if p.isPending {
		_, _ = windows.WaitForSingleObject(p.connecting.HEvent, windows.INFINITE)
	}
	windows.CloseHandle(p.connecting.HEvent)
	return os.NewFile(uintptr(p.handle), "channel")
}

func (p *channelPipe) Read(buffer []byte) (int, error) { return p.file().Read(buffer) }
func (p *channelPipe) Write(line []byte) (int, error)  { return p.file().Write(line) }

func (p *channelPipe) Close() error {
	p.closing.Do(func() {
		_ = windows.CancelIoEx(p.handle, p.connecting) // It fails if the host has connected.
	})
	return p.file().Close()
}
