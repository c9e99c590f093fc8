package proc

import (
	"bytes"
	"hash/maphash"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/proc/internal/blocked"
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
			if stat.State == procfs.Running {
				someThreadRuns = true
			}
			continue
		}
		call := p.readCall(sleeper)
		if call.HidesInputs() {
			readers.Hidden = true
		}
		if reader, ok := readerIn(sleeper.pid, call); ok {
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

// readerIn describes a thread of a process, if its call waits for input on the terminal.
func readerIn(pid int, call blocked.Call) (Reader, bool) {
	inputs := call.Inputs()
	if !slices.ContainsFunc(inputs, call.IsTerminal) {
		return Reader{}, false
	}
	dir := procfs.Dir(pid)
	return Reader{
		Program:        Program{Pid: pid, Image: imageOf(dir)},
		Command:        commandOf(dir),
		Place:          call.Place,
		OnlyTerminal:   len(inputs) == 1,
		Timed:          call.Sleep().Timed,
		SingleThreaded: len(procfs.Numbers(dir+"/task")) == 1,
		Connected:      isConnected(dir),
		Stdout:         destinationOf(call, 1),
		Stderr:         destinationOf(call, 2),
	}, true
}

func destinationOf(call blocked.Call, fd uint64) Destination {
	if call.IsTerminal(fd) {
		return ToTerminal
	}
	if strings.HasPrefix(call.TargetOf(fd), "pipe:") {
		return ToPipe
	}
	return ToFile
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

// isConnected reports whether a process has a socket or the master of a PTY open.
func isConnected(dir string) bool {
	return slices.ContainsFunc(procfs.Numbers(dir+"/fd"), func(fd int) bool {
		target, _ := os.Readlink(dir + "/fd/" + strconv.Itoa(fd)) // It may have been closed.
		return strings.HasPrefix(target, "socket:") || strings.HasSuffix(target, "/ptmx")
	})
}
