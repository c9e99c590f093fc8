package proc

import (
	"bytes"
	"time"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// clockTick is the unit of the times in /proc. It is the same on every architecture that Go supports.
const clockTick = 10 * time.Millisecond

// Describe reads "pid (name) state ...", whose fields 14 to 17 are times (proc_pid_stat(5)).
func (p *linuxProbe) Describe(pid int) (Member, bool) {
	const stateField, firstTime, lastTime = 3, 14, 17
	var buffer [512]byte
	text, _ := procfs.ReadFile(procfs.Dir(pid)+"/stat", buffer[:])
	nameEnd := bytes.LastIndexByte(text, ')')
	fields := bytes.Fields(text[nameEnd+1:])
	if len(fields) <= lastTime-stateField {
		// The process has ended, unless /proc cannot show it.
		mayBeAlive := !hasProcfs() || isHidden(pid)
		return Member{Pid: pid}, mayBeAlive
	}
	var used time.Duration
	for _, ticks := range fields[firstTime-stateField : lastTime-stateField+1] {
		used += time.Duration(procfs.Atoi(ticks)) * clockTick
	}
	name := text[bytes.IndexByte(text, '(')+1 : nameEnd]
	hasEnded := procfs.Stat{State: procfs.State(fields[0][0])}.HasEnded()
	return Member{Pid: pid, Name: string(name), CPUTime: &used}, !hasEnded
}
