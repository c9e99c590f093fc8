package proc

import (
	"bytes"
	"encoding/binary"
	"hash/maphash"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

func (p *linuxProbe) Readers() Readers {
	if isHidden(p.pid) {
		return Readers{Hidden: true}
	}
	foreground := int(p.terminal.Mode().Foreground)
	var readers Readers
	someThreadRuns := false
	members, parents := p.membersOf(foreground)
	for _, sleeper := range listThreads(members) {
		stat, ok := procfs.ReadStat(sleeper.dir)
		if !ok || stat.State != procfs.Sleeping {
			someThreadRuns = someThreadRuns || stat.State == procfs.Running
			continue
		}
		call, status := readSystemCall(sleeper, p.terminal.slave.Name())
		if status.opaque || call.hidesDescriptors() {
			readers.Hidden = true
		}
		if reader, ok := call.reader(); ok {
			reader.Connected = reader.Connected || slices.Contains(parents, sleeper.pid)
			readers.List = append(readers.List, reader)
		}
	}
	readers.Asleep = !someThreadRuns
	readers.Hidden = readers.Hidden && readers.Asleep
	return readers
}

// membersOf returns the processes of a group, and the parent of each.
func (p *linuxProbe) membersOf(group int) (members, parents []int) {
	for _, pid := range p.tree.Members() {
		if stat, ok := procfs.ReadStat(procfs.Dir(pid)); ok && stat.Group == group && !stat.HasEnded() {
			members = append(members, pid)
			parents = append(parents, stat.Parent)
		}
	}
	return members, parents
}

// inputDecoders returns, for each system call that waits for input, the descriptors that it waits for.
// An architecture may add its own calls.
var inputDecoders = map[int]func(systemCall) []uint64{
	unix.SYS_READ:         systemCall.firstArgument,
	unix.SYS_READV:        systemCall.firstArgument,
	unix.SYS_RECVFROM:     systemCall.firstArgument,
	unix.SYS_RECVMSG:      systemCall.firstArgument,
	unix.SYS_SPLICE:       systemCall.firstArgument,
	unix.SYS_PSELECT6:     systemCall.selectedDescriptors,
	unix.SYS_PPOLL:        systemCall.polledDescriptors,
	unix.SYS_EPOLL_PWAIT:  systemCall.epollDescriptors,
	unix.SYS_EPOLL_PWAIT2: systemCall.epollDescriptors,
}

// hidesDescriptors reports whether the call's list of descriptors cannot be read: the kernel has restarted a poll,
// or a sandbox forbids reading the thread's memory.
func (c systemCall) hidesDescriptors() bool {
	if c.number == unix.SYS_RESTART_SYSCALL {
		return true
	}
	_, waitsForInput := inputDecoders[c.number]
	isRead := c.number == unix.SYS_READ
	stackPointer := c.place[0]
	return waitsForInput && !isRead && !c.readMemory(stackPointer, make([]byte, 1))
}

// reader describes the thread, if its call waits for input on the terminal.
func (c systemCall) reader() (Reader, bool) {
	decode, ok := inputDecoders[c.number]
	if !ok {
		return Reader{}, false
	}
	descriptors := decode(c)
	if !slices.ContainsFunc(descriptors, c.isTerminal) {
		return Reader{}, false
	}
	dir := procfs.Dir(c.thread.pid)
	return Reader{
		Program:        Program{Pid: c.thread.pid, Image: imageOf(dir)},
		Command:        commandOf(dir),
		Place:          c.place,
		OnlyTerminal:   len(descriptors) == 1,
		Timed:          c.sleep().timed,
		SingleThreaded: len(procfs.Numbers(dir+"/task")) == 1,
		Connected:      isConnected(dir),
		Stdout:         c.destinationOf(1),
		Stderr:         c.destinationOf(2),
	}, true
}

func (c systemCall) destinationOf(fd uint64) Destination {
	if c.isTerminal(fd) {
		return ToTerminal
	}
	if strings.HasPrefix(c.targetOf(fd), "pipe:") {
		return ToPipe
	}
	return ToFile
}

// maxDescriptors bounds what is read of a call's list. The terminal is among a program's first descriptors.
const maxDescriptors = 1024

func (c systemCall) firstArgument() []uint64 { return []uint64{c.args[0]} }

// selectedDescriptors reads the bit set of select(nfds, readfds, ...).
func (c systemCall) selectedDescriptors() []uint64 {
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
func (c systemCall) polledDescriptors() []uint64 {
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
func (c systemCall) epollDescriptors() []uint64 {
	info, _ := os.ReadFile(c.thread.dir + "/fdinfo/" + strconv.Itoa(int(int32(c.args[0])))) // It may have ended.
	var descriptors []uint64
	for _, entry := range epollEntry.FindAllSubmatch(info, maxDescriptors) {
		events, _ := strconv.ParseUint(string(entry[2]), 16, 32) // The pattern lets only a number through.
		if events&unix.EPOLLIN != 0 {
			descriptors = append(descriptors, uint64(procfs.Atoi(entry[1])))
		}
	}
	return descriptors
}

var imageSeed = maphash.MakeSeed()

// imageOf hashes the auxiliary vector, which has addresses that the kernel chooses anew at each exec.
func imageOf(dir string) uint64 {
	var buffer [1024]byte
	vector, _ := procfs.ReadFile(dir+"/auxv", buffer[:]) // Without it, the pid alone tells programs apart.
	return maphash.Bytes(imageSeed, vector)
}

func commandOf(dir string) []string {
	var buffer [1024]byte
	line, _ := procfs.ReadFile(dir+"/cmdline", buffer[:]) // Without it, the program has no name.
	return strings.Split(string(bytes.TrimRight(line, "\x00")), "\x00")
}

func isConnected(dir string) bool {
	return slices.ContainsFunc(procfs.Numbers(dir+"/fd"), func(fd int) bool {
		target, _ := os.Readlink(dir + "/fd/" + strconv.Itoa(fd)) // It may have been closed.
		return strings.HasPrefix(target, "socket:") || strings.HasSuffix(target, "/ptmx")
	})
}
