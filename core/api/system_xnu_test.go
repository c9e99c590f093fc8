//go:build darwin || fakexnu

package api_test

// system_test.go explains these.
const (
	atRest       = "idle_time"
	whileTicking = "idle_time"
	showsWaits   = false
	maxLineBytes = 1023
	markers      = 1
)
