package proc

// Reader is a thread of the foreground job that sleeps until there is input on the terminal.
type Reader struct {
	Program Program
	// Command is the program's name with its arguments.
	Command []string
	// Place is where in its program the thread sleeps.
	Place Place
	// OnlyTerminal says that the thread waits for no other file, and Timed that it also wakes by itself.
	OnlyTerminal bool
	Timed        bool
	// SingleThreaded says that nothing else goes on in its process.
	SingleThreaded bool
	// Connected says that its process has a socket, another terminal or a child in its job, so that it may only be
	// passing the input on, as ssh and tmux do.
	Connected bool
	// Stdout and Stderr are where its process writes.
	Stdout, Stderr Destination
}

// Destination is what a process's output is connected to.
type Destination int

const (
	// ToTerminal also stands for a destination that is not known.
	ToTerminal Destination = iota
	// ToPipe means that another process gets the output, and may pass it on to the terminal later.
	ToPipe
	// ToFile is any other destination.
	ToFile
)

// IsPiped reports whether some of what the reader has written may not have reached the terminal yet.
func (r Reader) IsPiped() bool { return r.Stdout == ToPipe || r.Stderr == ToPipe }

// IsExclusive reports whether the reader's process does nothing but wait for the terminal.
func (r Reader) IsExclusive() bool { return r.OnlyTerminal && r.SingleThreaded }

// Program tells one run of a program from any other, also from the next one in the same process.
type Program struct {
	Pid int
	// Image differs after each exec. Only a back end knows what it means.
	Image uint64
}

// Place tells apart the calls from which a thread may wait for input. A shell waits at the same place at each of
// its prompts, and at another one when a command of its own asks a question. Only a back end knows what it means.
type Place [2]uint64

// Readers is what the system says about who waits for input on the terminal.
type Readers struct {
	List []Reader
	// Hidden says that the foreground job is asleep, as far as that is known, and that the system does not show
	// what one of its threads waits for. That one may be reading too. On macOS that is always so, and List has only
	// a guess.
	Hidden bool
	// Asleep says that no thread of the foreground job runs. One that does not read may have handed the terminal to
	// a server, as the client of tmux does.
	Asleep bool
}
