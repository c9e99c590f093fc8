package proc

import (
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/proc/internal/blocked"
	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// readSleeps reads what each sleeping thread waits for, and reports whether the program itself has a thread.
func (p *linuxProbe) readSleeps(samples []sample) (activity Activity, programAlive bool) {
	activity = Activity{Visible: true, Asleep: true, Work: make(map[int]time.Duration, len(samples))}
	var waits wakers
	for index, thread := range p.threads {
		current := samples[index]
		if current == (sample{}) || current.HasEnded() {
			continue
		}
		if thread.pid == p.pid {
			programAlive = true
		}
		activity.Work[thread.tid] = current.work
		if current.State != procfs.Sleeping {
			continue // The thread is stopped, so none of its timers will fire.
		}
		sleep := p.addSleep(&activity, thread)
		waits.add(sleep)
		if sleep.Timed && sleep.Timeout < busyJobLimit {
			p.noteWork(current.Stat)
		}
	}
	activity.NeedsInput = waits.input && !waits.other
	activity.needsChild = !waits.input && !waits.other
	return activity, programAlive
}

// wakers says what could wake some threads. A thread that waits for a child adds nothing, since the child's own
// threads decide.
type wakers struct {
	input bool
	other bool
}

func (w *wakers) add(sleep blocked.Sleep) {
	switch {
	case sleep.NeedsInput:
		w.input = true
	case !sleep.NeedsChild:
		w.other = true
	}
}

func (p *linuxProbe) readCall(sleeper thread) blocked.Call {
	return blocked.Read(sleeper.tid, sleeper.dir, p.terminal.slave.Name())
}

// addSleep reads what one thread waits for, and adds that to the activity.
func (p *linuxProbe) addSleep(activity *Activity, sleeper thread) blocked.Sleep {
	call := p.readCall(sleeper)
	if call.HasReturned {
		activity.Asleep = false
	}
	sleep := call.Sleep()
	hasOwnTimer := sleep.Timed && !isHousekeeping(sleeper)
	if hasOwnTimer || sleep.Hidden {
		timer := sleeper.timer(sleep.Timeout)
		timer.Hidden = sleep.Hidden
		timer.Polling = sleep.Reading
		activity.Timers = append(activity.Timers, timer)
	}
	if !sleep.NeedsInput {
		p.addAwaitedFiles(activity, sleeper, call)
	}
	return sleep
}

func (t thread) timer(timeout time.Duration) Timer {
	return Timer{Thread: t.tid, InMainThread: t.tid == t.pid, Timeout: timeout}
}

// housekeepingThread matches the names that HotSpot gives to the threads of its collectors, compilers and monitors.
// They wake several times a second, and run no code of the program.
var housekeepingThread = regexp.MustCompile(
	`^(VM Periodic Tas|VM Thread|Monitor Deflati|Sweeper thread|G1 \w|C[12] CompilerThre|Z(Director|Stat|Uncommitter))`)

func isHousekeeping(sleeper thread) bool {
	if sleeper.tid == sleeper.pid {
		return false
	}
	var buffer [32]byte
	name, _ := procfs.ReadFile(sleeper.dir+"/comm", buffer[:]) // A thread that has ended has no name.
	return housekeepingThread.Match(name)
}

// addAwaitedFiles notes the timers and the requests among the descriptors that a sleeping thread waits for.
func (p *linuxProbe) addAwaitedFiles(activity *Activity, sleeper thread, call blocked.Call) {
	for _, fd := range call.Inputs() {
		target := call.TargetOf(fd)
		switch {
		case target == "anon_inode:[timerfd]":
			addTimerFile(activity, sleeper, fd)
		case strings.HasPrefix(target, "socket:"):
			p.sockets.addRequest(activity, sleeper.pid, int(fd), target)
		}
	}
}

// timerFileTimes matches the time that a timerfd has left and its interval, as proc_pid_fdinfo(5) has them.
var timerFileTimes = regexp.MustCompile(`it_value: \((\d+), (\d+)\)\s+it_interval: \((\d+), (\d+)\)`)

func addTimerFile(activity *Activity, sleeper thread, fd uint64) {
	info, _ := os.ReadFile(sleeper.dir + "/fdinfo/" + strconv.FormatUint(fd, 10)) // It may have been closed.
	times := timerFileTimes.FindSubmatch(info)
	if times == nil {
		return
	}
	left := durationOf(times[1], times[2])
	if left == 0 { // The timer is not set.
		return
	}
	// A timer that repeats counts with its whole interval, so that the tick of a clock is never a short one.
	timer := sleeper.timer(max(left, durationOf(times[3], times[4])))
	timer.Shared = true
	activity.Timers = append(activity.Timers, timer)
}

func durationOf(seconds, nanoseconds []byte) time.Duration {
	whole := min(int64(procfs.Atoi(seconds)), blocked.ForeverSeconds)
	return time.Duration(whole)*time.Second + time.Duration(procfs.Atoi(nanoseconds))
}
