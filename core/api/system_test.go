//go:build !darwin && !fakexnu

package api_test

// These are what tests expect of the system. system_xnu_test.go has them for macOS.
const (
	// atRest is the reason that settling gives for a program that waits for input.
	atRest = "idle"
	// whileTicking is the one for a program whose timer fires and changes nothing.
	whileTicking = "ticking"
	// showsWaits says that the system shows what a sleeping thread waits for.
	showsWaits   = true
	maxLineBytes = 4095
	// markers is how many variables the back end adds to a program's environment.
	markers = 0
)
