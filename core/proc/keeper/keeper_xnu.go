//go:build darwin || fakexnu

package keeper

import (
	"errors"
	"sync"
	"syscall"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
	"github.com/tuiharness/tuiharness/core/proc/internal/xnu"
)

// This is the keeper of macOS, where no process can adopt orphans. It scans its family whenever a member forks,
// calls exec or ends.
var (
	family        *xnu.Family
	familyWatcher *xnu.Watcher
	hostWatcher   *xnu.Watcher
)

// startProgram starts the program as the foreground job of the keeper's session.
func startProgram(program child.Program) (pid int, err error) {
	familyWatcher, err = xnu.NewWatcher()
	if err != nil {
		return 0, err
	}
	hostWatcher, err = xnu.NewWatcher()
	if err != nil {
		return 0, err
	}
	if err := xnu.TakeTerminal(TerminalFd); err != nil {
		return 0, err
	}
	family, _ = xnu.NewFamily(xnu.System{}, syscall.Getpid()) // The host starts no keeper where that fails.
	program.Env = append(program.Env, family.Marker())
	return program.StartAsJob(TerminalFd)
}

// keep returns when no descendant is left.
func keep(program, hostPid int) {
	family.Adopt(program) // Once it is reaped, nothing would tell that its children are ours.
	empty := make(chan struct{})
	noteEmpty := sync.OnceFunc(func() { close(empty) })
	go func() {
		followFamily()
		noteEmpty()
	}()
	awaitHostDeath := func() { awaitDeath(hostPid) }
	// Each of these returns when there is a reason to kill the family.
	for _, awaitReason := range []func(){awaitShutdown, awaitSignal, awaitHostDeath} {
		go func() {
			awaitReason()
			killFamily()
			noteEmpty()
		}()
	}
	reapProgram(program)
	<-empty
	awaitExits()
}

// awaitExits gives the members that are exiting three seconds to let go of their files and their pids.
func awaitExits() {
	const limit = 3_000_000_000
	waited := int64(0)
	for pause := int64(firstKillPause); waited < limit; pause = min(2*pause, longestKillPause) {
		family.Scan()
		if family.IsGone() {
			return
		}
		sleep(pause)
		waited += pause
	}
}

// reapProgram reports the program's stops and its exit. The keeper has no other child.
func reapProgram(program int) {
	for {
		pid, status, err := child.AwaitAny()
		if err != nil {
			return
		}
		if pid != program {
			continue
		}
		// On macOS, Go's Stopped is false for SIGSTOP.
		if !status.Exited() && !status.Signaled() {
			send(Report{Kind: Stopped})
			continue
		}
		hangUpForeground()
		send(Report{Kind: Exited, Value: uint32(status)})
		return
	}
}

// hangUpForeground sends the SIGHUP that the exit of a session's leader would. A leader cannot give its terminal up
// (cttyioctl in bsd/kern/tty_tty.c), so the keeper holds on to it until the host hangs up.
func hangUpForeground() {
	group, err := xnu.ForegroundGroup(TerminalFd)
	if err == nil && group > 1 && group != syscall.Getpid() {
		_ = syscall.Kill(-group, syscall.SIGHUP) // The group may be empty.
	}
}

// scanFamily repeats a scan that finds nobody, since the last member may fork and end during a scan.
func scanFamily() []xnu.Member {
	if members := family.Scan(); len(members) > 0 {
		return members
	}
	return family.Scan()
}

// followFamily tells the host of each orphan, and returns when no member is left.
func followFamily() {
	watched := map[xnu.Member]bool{}
	for {
		members := scanFamily()
		if len(members) == 0 {
			return
		}
		current := map[xnu.Member]bool{}
		allWereWatched := true
		for _, member := range members {
			current[member] = true
			if !watched[member] {
				allWereWatched = false
				watch(member)
			}
		}
		watched = current
		// A new member may have forked or ended before it was watched, which only another scan shows.
		if allWereWatched {
			familyWatcher.Wait()
		}
	}
}

func watch(member xnu.Member) {
	familyWatcher.WatchChanges(member.Pid)
	if member.Orphaned {
		send(Report{Kind: Orphaned, Value: uint32(member.Pid)})
	}
}

// killFamily returns when no member is left. One may fork while the list is made, so that takes rounds.
func killFamily() {
	for pause := int64(firstKillPause); ; pause = min(2*pause, longestKillPause) {
		members := scanFamily()
		if len(members) == 0 {
			return
		}
		for _, member := range members {
			_ = syscall.Kill(member.Pid, syscall.SIGKILL) // It may have ended meanwhile.
		}
		sleep(pause)
	}
}

// awaitShutdown returns when the host shuts the socket, or nobody holds its end any more.
func awaitShutdown() {
	for {
		_, err := readSocket(make([]byte, 1))
		if !errors.Is(err, syscall.EINTR) {
			return
		}
	}
}

// awaitDeath returns when the host has died. The socket would miss that if a forked child of the host still holds it.
// The keeper has its new parent before the event comes (proc_exit in bsd/kern/kern_exit.c).
func awaitDeath(hostPid int) {
	hostWatcher.WatchExit(hostPid)
	for syscall.Getppid() == hostPid {
		hostWatcher.Wait()
	}
}

func send(report Report) {
	_, _ = syscall.Write(SocketFd, report.encode()) // A dead host needs no report, and Go ignores the SIGPIPE.
}
