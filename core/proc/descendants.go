package proc

// Descendant is a process below a program, with what it was started with.
type Descendant struct {
	Pid    int
	Parent int
	Args   []string
	// Env has each variable as NAME=VALUE.
	Env []string
}
