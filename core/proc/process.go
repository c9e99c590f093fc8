package proc

import (
	"sync"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// killLimit bounds the wait for processes that a kill does not end at once, such as one stuck in a driver.
const killLimit = 5 * time.Second

// Process is a running program with its terminal and its descendants.
type Process struct {
	Terminal
	Probe
	Pid int

	job  Job
	tree Tree
	// lineBytes is the length of the unfinished line in the system's line editor.
	lineBytes int

	exit screen.Exit
	// exited is closed once exit is set.
	exited chan struct{}
	// gone is closed once nothing is left to clean up.
	gone chan struct{}
}

// Start runs a command in a new terminal, with this system's back end.
func Start(command Command, cols, rows int) (*Process, error) {
	return startOn(native, command, cols, rows)
}

func startOn(backend Backend, command Command, cols, rows int) (*Process, error) {
	if err := command.validate(); err != nil {
		return nil, err
	}
	parts, err := backend.Start(command, cols, rows)
	if err != nil {
		return nil, err
	}
	p := newProcess(parts)
	go p.supervise()
	return p, nil
}

func newProcess(parts Parts) *Process {
	return &Process{
		Terminal: parts.Terminal,
		Probe:    parts.Probe,
		Pid:      parts.Pid,
		job:      parts.Job,
		tree:     parts.Tree,
		exited:   make(chan struct{}),
		gone:     make(chan struct{}),
	}
}

// supervise always closes exited and gone, even after a panic of the back end, so that nobody waits for ever.
func (p *Process) supervise() {
	var once sync.Once
	report := func(exit screen.Exit) {
		once.Do(func() {
			p.exit = exit
			close(p.exited)
		})
	}
	defer close(p.gone)
	defer report(screen.Exit{}) // An exit that the back end has not reported is unknown.
	defer fault.Recover(func(*fault.Error) { p.tree.Kill() })
	p.tree.Supervise(report)
}

// Wait blocks until the program has ended. Its descendants may live on, and its last output may be unread.
func (p *Process) Wait() screen.Exit {
	<-p.exited
	return p.exit
}

// OwnJob returns the job that the program itself belongs to.
func (p *Process) OwnJob() Job { return p.job }

// HasJob reports whether a job that has owned the terminal still has a process.
func (p *Process) HasJob(job Job) bool { return p.tree.HasJob(job) }

// Signal sends a signal to the job that owns the terminal, or to the program's own job if there is none.
func (p *Process) Signal(signal Signal) error {
	job := p.Mode().Foreground
	if job == NoJob || !p.tree.HasJob(job) {
		job = p.job
	}
	if signal == Continue && job != p.job && p.Stopped() {
		// A shell can be stopped while one of its jobs owns the terminal, and nothing else would reach it.
		p.tree.SignalJobs(signal, []Job{p.job})
	}
	return p.tree.SignalJob(signal, job)
}

// End sends a signal to the program and its foreground job, and gives the program the grace period to exit. What it
// leaves behind gets SIGTERM and the rest of that period. Then everything is killed.
func (p *Process) End(signal Signal, grace time.Duration) error {
	deadline := time.Now().Add(grace)
	if !isClosed(p.exited) {
		p.tree.SignalJobs(signal, p.foregroundJobs())
	}
	exitedInTime := closesWithin(p.exited, grace)
	if exitedInTime && signal != Kill && !isClosed(p.gone) {
		p.tree.SignalAll(Terminate)
		closesWithin(p.gone, time.Until(deadline))
	}
	p.tree.Kill()
	if !closesWithin(p.gone, killLimit) {
		return fault.New(fault.Timeout, "the processes %v still run %v after SIGKILL", p.tree.Members(), killLimit).
			Suggest("They may belong to another user, or be stuck in the kernel.")
	}
	return nil
}

// HangUp does what closing a window does. The terminal goes away, so that reading and writing it fail, and the jobs
// get the SIGHUP that a shell would pass on.
func (p *Process) HangUp() {
	jobs := p.foregroundJobs()
	p.Close()
	p.tree.SignalJobs(Hangup, jobs)
}

// AwaitGone reports whether the program and all of its descendants end within a limit.
func (p *Process) AwaitGone(limit time.Duration) bool { return closesWithin(p.gone, limit) }

// foregroundJobs returns the program's own job and the one that owns the terminal.
func (p *Process) foregroundJobs() []Job {
	owner := p.Mode().Foreground
	if owner == NoJob || owner == p.job {
		return []Job{p.job}
	}
	return []Job{p.job, owner}
}

func isClosed(event <-chan struct{}) bool {
	select {
	case <-event:
		return true
	default:
		return false
	}
}

func closesWithin(event <-chan struct{}, limit time.Duration) bool {
	if isClosed(event) {
		return true
	}
	select {
	case <-event:
		return true
	case <-time.After(limit):
		return false
	}
}
