package procfs

import (
	"slices"
	"syscall"
)

// Root is where the proc file system is mounted.
const Root = "/proc"

// Dir returns the directory of a process.
func Dir(pid int) string { return Root + "/" + Itoa(uint64(pid)) }

// ReadFile reads a short file into buffer in three system calls, where os.ReadFile takes seven.
func ReadFile(path string, buffer []byte) ([]byte, error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(fd)
	count, err := syscall.Read(fd, buffer)
	if err != nil {
		return nil, err
	}
	return buffer[:count], nil
}

// State is the scheduler's state of a thread, as proc_pid_stat(5) spells it.
type State byte

// The states that the harness tells apart. Of the others, the usual one is being held by a debugger.
const (
	Running  State = 'R'
	Sleeping State = 'S'
	DiskWait State = 'D'
	Stopped  State = 'T'
	Zombie   State = 'Z'
	Dead     State = 'X'
)

// Stat holds the first fields of a stat file.
type Stat struct {
	State  State
	Parent int
	Group  int
	// Terminal is the device number of the controlling terminal, or 0 if there is none.
	Terminal int
}

// HasEnded reports whether the process or thread only waits to be reaped.
func (s Stat) HasEnded() bool { return s.State == Zombie || s.State == Dead }

// ReadStat reads the stat file in the directory of a process or a thread. It reports false if that is gone.
func ReadStat(dir string) (Stat, bool) {
	var buffer [256]byte
	text, err := ReadFile(dir+"/stat", buffer[:])
	if err != nil {
		return Stat{}, false
	}
	return parseStat(text)
}

// parseStat reads "pid (name) state parent group session terminal ...". The name may itself hold spaces and brackets.
func parseStat(text []byte) (Stat, bool) {
	nameEnd := len(text) - 1
	for nameEnd >= 0 && text[nameEnd] != ')' {
		nameEnd--
	}
	state := nextField(text[nameEnd+1:])
	parent := nextField(state)
	group := nextField(parent)
	terminal := nextField(nextField(group))
	if nextField(terminal) == nil {
		return Stat{}, false
	}
	return Stat{State: State(state[0]), Parent: Atoi(parent), Group: Atoi(group), Terminal: Atoi(terminal)}, true
}

// nextField returns what follows the first space, or nil if there is none.
func nextField(text []byte) []byte {
	space := slices.Index(text, ' ')
	if space < 0 {
		return nil
	}
	return text[space+1:]
}
