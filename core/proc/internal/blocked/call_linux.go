// Package blocked reads from /proc which system call a sleeping thread is blocked in. From the call's arguments it
// finds what the thread waits for: input, a child or a timeout.
package blocked

import (
	"bytes"
	"errors"
	"math"
	"os"
	"runtime"
	"strconv"
	"sync"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// Call is the system call that a thread sleeps in.
type Call struct {
	// HasReturned says that the thread is running again, and IsHidden that its call cannot be read. Nothing else is
	// known of the call then.
	HasReturned bool
	IsHidden    bool
	// Place is the thread's stack pointer and program counter.
	Place [2]uint64

	tid int
	// dir is the thread's directory in /proc.
	dir string
	// terminalPath is the path of the program's terminal.
	terminalPath string
	number       int
	args         [6]uint64
}

// noCall is the number that /proc gives for a thread that is in no system call.
const noCall = -1

// Read reads the file "syscall" in a thread's directory, which needs the permission to trace the process. The file has
// the call's number, its arguments, the stack pointer and the program counter, or the one word "running".
func Read(tid int, dir, terminalPath string) Call {
	call := Call{tid: tid, dir: dir, terminalPath: terminalPath, number: noCall}
	var buffer [256]byte
	text, _ := procfs.ReadFile(dir+"/syscall", buffer[:]) // After a failure there are no fields.
	fields := bytes.Fields(text)
	if len(fields) == 1 {
		call.HasReturned = true
		return call
	}
	values, ok := parseRegisters(fields)
	if !ok {
		call.IsHidden = true
		return call
	}
	call.number = procfs.Atoi(fields[0])
	copy(call.args[:], values[:])
	copy(call.Place[:], values[len(call.args):])
	return call
}

// registers are a call's six arguments, the stack pointer and the program counter.
type registers [8]uint64

// parseRegisters reads the fields after the call's number. It reports false unless the decoders can interpret them.
func parseRegisters(fields [][]byte) (registers, bool) {
	var values registers
	const is64Bit = strconv.IntSize == 64 // The decoders know only the 64-bit layouts.
	if len(fields) <= len(values) || !is64Bit || !CallsAreShown() {
		return registers{}, false
	}
	for index := range values {
		value, err := strconv.ParseUint(string(fields[index+1]), 0, 64)
		if err != nil {
			return registers{}, false
		}
		values[index] = value
	}
	// A 32-bit program has other numbers and layouts. A 64-bit one has its stack or its code above 4 GiB.
	stackPointer, programCounter := values[6], values[7]
	return values, max(stackPointer, programCounter) > math.MaxUint32
}

// CallsAreShown reports whether /proc gives system calls in the numbers that this program knows. gVisor gives
// none, and an emulator such as qemu-user or Rosetta lets those of the real machine through. A thread that reads
// its own entry must find that very read in it.
var CallsAreShown = sync.OnceValue(func() bool {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var buffer [256]byte
	text, err := procfs.ReadFile(procfs.Root+"/self/task/"+strconv.Itoa(unix.Gettid())+"/syscall", buffer[:])
	if errors.Is(err, unix.EACCES) {
		return true // This process is not dumpable, which says nothing about the programs that it starts.
	}
	return err == nil && bytes.HasPrefix(text, []byte(strconv.Itoa(unix.SYS_READ)+" "))
})

// readMemory fills buffer from an address in the thread's memory, and reports whether it could.
func (c Call) readMemory(address uint64, buffer []byte) bool {
	if address == 0 || len(buffer) == 0 {
		return false
	}
	local := []unix.Iovec{{Base: &buffer[0]}}
	local[0].SetLen(len(buffer))
	remote := []unix.RemoteIovec{{Base: uintptr(address), Len: len(buffer)}}
	_, err := unix.ProcessVMReadv(c.tid, local, remote, 0)
	return err == nil
}

// IsTerminal reports whether a descriptor of the thread is open on the program's terminal.
func (c Call) IsTerminal(fd uint64) bool {
	target := c.TargetOf(fd)
	return target == c.terminalPath || target == "/dev/tty"
}

// TargetOf returns what a descriptor is open on, as proc_pid_fd(5) names it, or "" if it has been closed.
func (c Call) TargetOf(fd uint64) string {
	target, _ := os.Readlink(c.dir + "/fd/" + strconv.Itoa(int(int32(fd))))
	return target
}
