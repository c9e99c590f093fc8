package proc

import (
	"os"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// killedCode is the exit code of the processes that Kill ends. It is what a shell on Unix reports for SIGKILL.
	killedCode = 137
	// lastOutputLimit bounds the wait for the console's last output, which a descendant can hold up for as long as
	// it handles CTRL_CLOSE_EVENT.
	lastOutputLimit = 3 * time.Second
	// longestMemberPoll bounds how late it is noticed that the last member has ended. The system's own message about
	// that is documented as unreliable.
	longestMemberPoll = 100 * time.Millisecond
)

// jobTree is the Tree of Windows. No member can leave its job object, and the system kills them all when the only
// handle to it is closed, as it is when this process ends in any way.
type jobTree struct {
	pid     int
	process windows.Handle
	console *consoleTerminal
	killed  atomic.Bool

	// mu guards job, which is 0 once no member is left.
	mu  sync.RWMutex
	job windows.Handle
}

func startInJob(p program, console *consoleTerminal) (*jobTree, error) {
	job, err := newJob()
	if err != nil {
		return nil, err
	}
	started, err := createProcess(p, console.handle, job)
	if err != nil {
		windows.CloseHandle(job)
		return nil, err
	}
	windows.CloseHandle(started.Thread)
	return &jobTree{pid: int(started.ProcessId), process: started.Process, console: console, job: job}, nil
}

func newJob() (windows.Handle, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return 0, err
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	// The second flag makes a program that crashes end, instead of waiting in a dialog.
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE |
		windows.JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION
	_, err = windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits)))
	if err != nil {
		windows.CloseHandle(job)
		return 0, err
	}
	return job, nil
}

// Supervise hangs up before it reports the exit. The console draws some time after a program has written, and only
// the end of its output shows that it has drawn everything.
func (t *jobTree) Supervise(exited func(screen.Exit)) {
	defer t.release()
	exit := t.awaitExit()
	t.console.hangUp()
	closesWithin(t.console.ended, lastOutputLimit)
	exited(exit)
	for pause := time.Millisecond; len(t.Members()) > 0; pause = min(2*pause, longestMemberPoll) {
		time.Sleep(pause)
	}
}

// awaitExit returns the zero Exit if the status cannot be known.
func (t *jobTree) awaitExit() screen.Exit {
	if _, err := windows.WaitForSingleObject(t.process, windows.INFINITE); err != nil {
		return screen.Exit{}
	}
	var code uint32
	if err := windows.GetExitCodeProcess(t.process, &code); err != nil {
		return screen.Exit{}
	}
	if code == killedCode && t.killed.Load() {
		return screen.Exit{Signal: new(string(Kill))}
	}
	return screen.Exit{Code: new(int(code))}
}

func (t *jobTree) release() {
	t.mu.Lock()
	defer t.mu.Unlock()
	windows.CloseHandle(t.process)
	windows.CloseHandle(t.job)
	t.job = 0
}

// processList is JOBOBJECT_BASIC_PROCESS_ID_LIST, with room for as many ids as a message or a probe has use for.
type processList struct {
	assigned, listed uint32
	ids              [256]uintptr
}

func (t *jobTree) Members() []int {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if t.job == 0 { // To the system, 0 would be the job of this process.
		return nil
	}
	var list processList
	// If there are more members than room, the call fails but still fills the list.
	_ = windows.QueryInformationJobObject(t.job, windows.JobObjectBasicProcessIdList,
		uintptr(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)), nil)
	var members []int
	for _, id := range list.ids[:list.listed] {
		members = append(members, int(id))
	}
	return members
}

func (t *jobTree) HasJob(job Job) bool { return job == t.console.job && len(t.Members()) > 0 }

func (t *jobTree) SignalJob(signal Signal, job Job) error {
	if !t.HasJob(job) {
		return os.ErrProcessDone
	}
	t.SignalAll(signal)
	return nil
}

func (t *jobTree) SignalJobs(signal Signal, _ []Job) { t.SignalAll(signal) }

// SignalAll closes the console for any signal but Kill, since that is the only way to ask its programs to end.
func (t *jobTree) SignalAll(signal Signal) {
	if signal == Kill {
		t.Kill()
		return
	}
	t.console.hangUp()
}

func (t *jobTree) Kill() {
	t.mu.RLock()
	defer t.mu.RUnlock()
	if t.job != 0 {
		t.killed.Store(true)
		_ = windows.TerminateJobObject(t.job, killedCode) // Whoever waits for the members sees if it has failed.
	}
}
