package api

import (
	"time"

	"github.com/tuiharness/tuiharness/core/explore"
	"github.com/tuiharness/tuiharness/core/fault"
)

func init() {
	register("explore", "Look for crashes, hangs and forbidden text with generated input.", runExplore)
}

// ExploreParams are the parameters of explore.
type ExploreParams struct {
	ProgramParams
	// Seed repeats an earlier run, as far as the program repeats itself.
	Seed *int64 `json:"seed" otherwise:"a random one"`
	// TimeMs is how long to search. Shrinking a failure comes on top.
	TimeMs Millis `json:"time_ms" default:"60000"`
	// Inputs ends the search after this many inputs, if the time has not ended it.
	Inputs int `json:"inputs" otherwise:"no limit"`
	// HangMs is how long the program may ignore its input before that is a hang.
	HangMs Millis `json:"hang_ms" default:"5000"`
	// Forbid has regular expressions that the screen must not show, besides the built-in texts "Traceback",
	// "panic:", "panicked at", "Exception in thread" and "Segmentation fault".
	Forbid []string `json:"forbid"`
	// Allow names those of the built-in texts that the program may show.
	Allow []string `json:"allow"`
	// ExitCodes are the codes of a normal exit. Any other is a crash.
	ExitCodes []int `json:"exit_codes" otherwise:"0, and also 1, 130 and 255 if no error is shown"`
	// Avoid names keys that are never pressed. Ctrl+C and Ctrl+Z are always left to audit.
	Avoid []string `json:"avoid"`
	// Output is a file for a test that repeats the failure. Its name ends in .py, .test.ts, _test.go or .sh.
	Output string `json:"output" format:"path"`
	// Force lets the test replace a file that exists.
	Force bool `json:"force"`
	// Copy names entries of the working directory of which each start gets a copy that it may change.
	Copy []string `json:"copy" format:"path"`
	// Writable names files and directories that the program may really change.
	Writable []string `json:"writable" format:"path"`
	// Unconfined lets the program write anywhere and use the network. Random keys can delete files and send mail.
	Unconfined bool `json:"unconfined"`
}

func runExplore(c *call, p *ExploreParams) (*explore.Report, error) {
	if p.TimeMs <= 0 || p.HangMs <= 0 {
		return nil, fault.New(fault.Validation, "time_ms and hang_ms must be more than 0").Naming("time_ms", "hang_ms")
	}
	if p.Inputs < 0 {
		return nil, fault.New(fault.Validation, "inputs cannot be negative").Naming("inputs")
	}
	program, err := p.program()
	if err != nil {
		return nil, err
	}
	return explore.Run(c.ctx, program, explore.Options{
		Seed:       p.Seed,
		Time:       time.Duration(p.TimeMs),
		Inputs:     p.Inputs,
		Patience:   time.Duration(p.HangMs),
		Forbid:     p.Forbid,
		Allow:      p.Allow,
		ExitCodes:  p.ExitCodes,
		Avoid:      p.Avoid,
		Output:     p.Output,
		MayReplace: p.Force,
		Sandbox:    explore.Sandbox{Copy: p.Copy, Writable: p.Writable, Unconfined: p.Unconfined},
	})
}
