// Package confine starts programs that can write only where they are told, and that have no network.
//
// It guards against accidents, such as those of random keys. A program can still read whatever its user can, so this is
// no place to run one that is not trusted.
package confine

// Policy says what a confined program may change.
type Policy struct {
	// Writable has the files and directories in which it may write, create and remove.
	Writable []string
}

// Apply calls start on a thread that is confined, as is every process that start forks. The rest of this process
// stays as it is. A nil policy confines nothing.
func (p *Policy) Apply(start func()) error {
	if p == nil {
		start()
		return nil
	}
	return p.enforce(start)
}

// Check returns why this system cannot confine a program, or nil.
func Check() error { return Policy{}.enforce(func() {}) }
