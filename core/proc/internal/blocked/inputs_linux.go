package blocked

import (
	"encoding/binary"
	"os"
	"regexp"
	"slices"
	"strconv"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// inputDecoders holds a decoder for each system call that waits for input. An architecture may add its own calls.
var inputDecoders = map[int]func(Call) []uint64{
	unix.SYS_READ:         Call.firstArgument,
	unix.SYS_READV:        Call.firstArgument,
	unix.SYS_RECVFROM:     Call.firstArgument,
	unix.SYS_RECVMSG:      Call.firstArgument,
	unix.SYS_SPLICE:       Call.firstArgument,
	unix.SYS_PSELECT6:     Call.selectedDescriptors,
	unix.SYS_PPOLL:        Call.polledDescriptors,
	unix.SYS_EPOLL_PWAIT:  Call.epollDescriptors,
	unix.SYS_EPOLL_PWAIT2: Call.epollDescriptors,
}

// Inputs returns the descriptors on which the call waits for input.
func (c Call) Inputs() []uint64 {
	decode, ok := inputDecoders[c.number]
	if !ok {
		return nil
	}
	return decode(c)
}

// HidesInputs reports whether the call's list of descriptors cannot be read: the call itself is hidden, the
// kernel has restarted a poll, or a sandbox forbids reading the thread's memory.
func (c Call) HidesInputs() bool {
	if c.IsHidden || c.number == unix.SYS_RESTART_SYSCALL {
		return true
	}
	_, waitsForInput := inputDecoders[c.number]
	isRead := c.number == unix.SYS_READ
	stackPointer := c.Place[0]
	return waitsForInput && !isRead && !c.readMemory(stackPointer, make([]byte, 1))
}

// maxDescriptors bounds what is read of a call's list. The terminal is among a program's first descriptors.
const maxDescriptors = 1024

func (c Call) firstArgument() []uint64 { return []uint64{c.args[0]} }

// selectedDescriptors reads the bit set of select(nfds, readfds, ...).
func (c Call) selectedDescriptors() []uint64 {
	count := min(uint64(uint32(c.args[0])), maxDescriptors)
	bits := make([]byte, (count+7)/8)
	if !c.readMemory(c.args[1], bits) {
		return nil
	}
	var descriptors []uint64
	for fd := range count {
		if bits[fd/8]&(1<<(fd%8)) != 0 {
			descriptors = append(descriptors, fd)
		}
	}
	return descriptors
}

// polledDescriptors reads the array of poll(fds, nfds, ...), whose entries are an int and two shorts.
func (c Call) polledDescriptors() []uint64 {
	const entryBytes = 8
	entries := make([]byte, min(c.args[1], maxDescriptors)*entryBytes)
	if !c.readMemory(c.args[0], entries) {
		return nil
	}
	var descriptors []uint64
	for entry := range slices.Chunk(entries, entryBytes) {
		fd := int32(binary.NativeEndian.Uint32(entry))
		events := binary.NativeEndian.Uint16(entry[4:])
		if fd >= 0 && events&unix.POLLIN != 0 {
			descriptors = append(descriptors, uint64(fd))
		}
	}
	return descriptors
}

// epollEntry matches a watched descriptor and its events in an epoll's fdinfo, as proc_pid_fdinfo(5) has them.
var epollEntry = regexp.MustCompile(`tfd: +(\d+) events: +([0-9a-f]+)`)

// epollDescriptors lists what the epoll instance of epoll_wait(epfd, ...) watches for input.
func (c Call) epollDescriptors() []uint64 {
	info, _ := os.ReadFile(c.dir + "/fdinfo/" + strconv.Itoa(int(int32(c.args[0])))) // It may have ended.
	var descriptors []uint64
	for _, entry := range epollEntry.FindAllSubmatch(info, maxDescriptors) {
		events, _ := strconv.ParseUint(string(entry[2]), 16, 32) // The pattern lets only a number through.
		if events&unix.EPOLLIN != 0 {
			descriptors = append(descriptors, uint64(procfs.Atoi(entry[1])))
		}
	}
	return descriptors
}
