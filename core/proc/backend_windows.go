package proc

import (
	"cmp"
	"errors"
	"sync"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"github.com/tuiharness/tuiharness/core/fault"
)

var native Backend = windowsBackend{}

// The calls that package windows does not wrap, or whose absence needs an explanation.
var (
	kernel32              = windows.NewLazySystemDLL("kernel32.dll")
	createPseudoConsole   = kernel32.NewProc("CreatePseudoConsole")
	setConsoleCtrlHandler = kernel32.NewProc("SetConsoleCtrlHandler")
)

// windowsBackend runs a program in a pseudoconsole (ConPTY), and its descendants in a job object.
type windowsBackend struct{}

func (windowsBackend) Start(command Command, cols, rows int) (Parts, error) {
	if createPseudoConsole.Find() != nil {
		return Parts{}, command.cannotStart("this version of Windows has no pseudoconsole").
			Suggest("Use Windows 10 version 1809, Windows Server 2019, or a later one.")
	}
	program, err := command.resolve()
	if err != nil {
		return Parts{}, err
	}
	restore := allowInterrupts()
	defer restore()
	terminal, err := openConsole(cols, rows)
	if err != nil {
		return Parts{}, fault.New(fault.LaunchFailed, "cannot open a pseudoconsole: %v", err)
	}
	tree, err := startInJob(program, terminal)
	if err != nil {
		terminal.Close()
		return Parts{}, command.startFailure(err)
	}
	return Parts{Pid: tree.pid, Job: terminal.job, Terminal: terminal, Tree: tree, Probe: jobProbe{tree: tree}}, nil
}

// HasSignal is true for the signals that end a program, which Windows has two ways to do. It has none to interrupt
// a program in another console.
func (windowsBackend) HasSignal(signal Signal) bool {
	return signal == Hangup || signal == Terminate || signal == Kill
}

func (windowsBackend) Pause(duration time.Duration) { time.Sleep(duration) }

// defaultKeeper is none, because the job object does a keeper's work.
func defaultKeeper() string { return "" }

// starting is locked while allowInterrupts has changed the process.
var starting sync.Mutex

// allowInterrupts keeps a child from inheriting that this process ignores Ctrl+C, as one does that was started in a
// new process group. No call reads that setting, which is the lowest bit of the console flags.
func allowInterrupts() (restore func()) {
	const ignoresInterrupts = 1
	starting.Lock()
	if windows.RtlGetCurrentPeb().ProcessParameters.ConsoleFlags&ignoresInterrupts == 0 {
		return starting.Unlock
	}
	// Without a handler, the second argument says whether to ignore Ctrl+C. The call cannot fail then.
	_, _, _ = setConsoleCtrlHandler.Call(0, 0)
	return func() {
		_, _, _ = setConsoleCtrlHandler.Call(0, 1)
		starting.Unlock()
	}
}

// createProcess starts a program that is attached to a pseudoconsole and belongs to a job from its first moment.
func createProcess(p program, console, job windows.Handle) (windows.ProcessInformation, error) {
	const jobList = 0x2000d // PROC_THREAD_ATTRIBUTE_JOB_LIST
	var started windows.ProcessInformation
	attributes, err := windows.NewProcThreadAttributeList(2)
	if err != nil {
		return started, err
	}
	defer attributes.Delete()
	// The first attribute is the handle itself, and the second is the address of a list of handles.
	consoleValue := *(*unsafe.Pointer)(unsafe.Pointer(&console))
	consoleErr := attributes.Update(windows.PROC_THREAD_ATTRIBUTE_PSEUDOCONSOLE, consoleValue, unsafe.Sizeof(console))
	jobErr := attributes.Update(jobList, unsafe.Pointer(&job), unsafe.Sizeof(job))
	path, pathErr := windows.UTF16PtrFromString(p.path)
	line, lineErr := windows.UTF16PtrFromString(p.commandLine)
	dir, dirErr := windows.UTF16PtrFromString(p.dir)
	if err := cmp.Or(consoleErr, jobErr, pathErr, lineErr, dirErr); err != nil {
		return started, err
	}
	startup := windows.StartupInfoEx{ProcThreadAttributeList: attributes.List()}
	startup.Cb = uint32(unsafe.Sizeof(startup))
	// With this flag and no handles, the program gets the pseudoconsole's. Without it, the program would get the
	// host's wherever those are pipes or files (microsoft/terminal#11276).
	startup.Flags = windows.STARTF_USESTDHANDLES
	const flags = windows.EXTENDED_STARTUPINFO_PRESENT | windows.CREATE_UNICODE_ENVIRONMENT
	err = windows.CreateProcess(path, line, nil, nil, false, flags, &p.environment[0], dir,
		&startup.StartupInfo, &started)
	return started, err
}

// startFailure explains the error with which the system has refused to run a command.
func (c Command) startFailure(cause error) error {
	switch {
	case errors.Is(cause, windows.ERROR_BAD_EXE_FORMAT), errors.Is(cause, windows.ERROR_EXE_MACHINE_TYPE_MISMATCH):
		return c.cannotStart("it is not a program for this system").
			Suggest("If it is a script, run its interpreter, with the script as an argument.")
	case errors.Is(cause, windows.ERROR_ELEVATION_REQUIRED):
		return c.cannotStart(cause.Error()).Suggest("Run tuiharness as an administrator.")
	default:
		return c.cannotStart(cause.Error())
	}
}
