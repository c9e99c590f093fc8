//go:build linux || darwin

package keeper

import (
	"slices"
	"syscall"
	"unsafe"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// A host starts a keeper with the arguments Name, Protocol and its own pid. It then sends one program over the
// socket, and the keeper sends reports. The host asks for the kill by shutting its side of the socket.
//
// The program is not passed in the keeper's own command line or environment, where "pkill -f" or a GODEBUG that is
// meant for the program would act on the keeper too.
const (
	// Name is the keeper's argv[0], by which an executable knows that it was started as one.
	Name = "tuiharness-keeper"
	// Protocol is the version of what host and keeper say to each other.
	Protocol = "2"
)

// The keeper's descriptors. Its descriptors 0 to 2 are the null device, so nothing that is printed in the keeper can
// reach the host or the program's terminal.
const (
	SocketFd   = 3
	TerminalFd = 4
)

// Report is a message from the keeper to the host.
type Report struct {
	Kind  ReportKind
	Value uint32
}

// ReportKind says what has happened, and so what a report's value means.
type ReportKind uint32

const (
	// Started carries the program's pid.
	Started ReportKind = 1 + iota
	// Failed carries the errno for which the program could not start.
	Failed
	// Exited carries the program's wait status.
	Exited
	// Gone says that no descendant is left.
	Gone
	// Stopped says that a signal has stopped the program.
	Stopped
	// Orphaned carries the pid of a descendant that has lost its parent, where the system does not show whose it is.
	Orphaned
)

// ReadFunc is the Read method of a socket.
type ReadFunc func(buffer []byte) (int, error)

func (r Report) encode() []byte {
	return pair{uint32(r.Kind), r.Value}.encode()
}

// ReadReport waits for the keeper's next report.
func ReadReport(read ReadFunc) (Report, error) {
	numbers, err := readPair(read)
	return Report{Kind: ReportKind(numbers[0]), Value: numbers[1]}, err
}

// EncodeProgram returns the message that tells a keeper what to start. It has the size of the body, the number of
// arguments, and the body: the path, the directory, the arguments and the environment, with NULs between them.
func EncodeProgram(program child.Program) []byte {
	body := []byte(program.Path)
	for _, field := range slices.Concat([]string{program.Dir}, program.Argv, program.Env) {
		body = append(body, 0)
		body = append(body, field...)
	}
	header := pair{uint32(len(body)), uint32(len(program.Argv))}
	return append(header.encode(), body...)
}

func readProgram(read ReadFunc) (child.Program, error) {
	header, err := readPair(read)
	if err != nil {
		return child.Program{}, err
	}
	body := make([]byte, header[0])
	if err := readFull(read, body); err != nil {
		return child.Program{}, err
	}
	fields := procfs.Split(body, 0)
	const argvStart = 2
	envStart := argvStart + header[1]
	return child.Program{Path: fields[0], Dir: fields[1], Argv: fields[argvStart:envStart], Env: fields[envStart:]}, nil
}

// pair is two numbers in the machine's byte order. Every message starts with one.
type pair [2]uint32

func (p *pair) bytes() []byte { return unsafe.Slice((*byte)(unsafe.Pointer(p)), unsafe.Sizeof(*p)) }

func (p pair) encode() []byte { return slices.Clone(p.bytes()) }

func readPair(read ReadFunc) (pair, error) {
	var numbers pair
	err := readFull(read, numbers.bytes())
	return numbers, err
}

func readFull(read ReadFunc, buffer []byte) error {
	for len(buffer) > 0 {
		count, err := read(buffer)
		if err != nil {
			return err
		}
		if count == 0 {
			return syscall.EPIPE
		}
		buffer = buffer[count:]
	}
	return nil
}
