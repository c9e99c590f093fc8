// Package explore looks for crashes, hangs and forbidden text with generated input, and shrinks what it finds.
//
// The search (search.go) draws a map of the screens that it has seen (screen_map.go). Its strategy (strategy.go) spends
// the inputs (repertoire.go) on those that have brought the most news (novelty.go). Each start of the program is an
// attempt (attempt.go) in a fresh scratch directory. No choice depends on the clock, so a seed repeats a run as far as
// the program repeats itself.
package explore

import (
	"cmp"
	"context"
	"math/rand/v2"
	"time"

	"github.com/tuiharness/tuiharness/core/codegen"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/trial"
)

// Options say how to explore.
type Options struct {
	// Seed is nil for a random one.
	Seed *int64
	// Time bounds the search, and so does Inputs unless it is 0. Shrinking comes on top.
	Time   time.Duration
	Inputs int
	// Patience is how long a program may ignore its input before that is a hang.
	Patience time.Duration
	// Forbid has regular expressions that the screen must not show. Allow lifts some of the built-in texts.
	Forbid, Allow []string
	// ExitCodes are those of a normal exit. Without any, the usual ones are.
	ExitCodes []int
	// Avoid names keys that are never pressed.
	Avoid []string
	// Output is the path of a test to write for a failure, or "".
	Output string
	// MayReplace lets that test replace a file.
	MayReplace bool
	Sandbox
}

// mostSeed keeps a random seed easy to type.
const mostSeed = 1_000_000

// Run explores a program until the first failure. Its own errors are for bad options, and for a program that does not
// start.
func Run(ctx context.Context, program trial.Program, options Options) (*Report, error) {
	judge, err := newJudge(options)
	if err != nil {
		return nil, err
	}
	avoided, err := parseAvoided(options.Avoid)
	if err != nil {
		return nil, err
	}
	if options.Output != "" {
		if err := codegen.CheckPath(options.Output, options.MayReplace); err != nil {
			return nil, err
		}
	}
	scratch, err := newScratch(program, options.Sandbox)
	if err != nil {
		return nil, err
	}
	report, err := exploreIn(&subject{ctx: ctx, scratch: scratch, judge: judge}, avoided, options)
	return report, cmp.Or(err, scratch.remove())
}

func exploreIn(subject *subject, avoided map[string]bool, options Options) (*Report, error) {
	seed := rand.Int64N(mostSeed)
	if options.Seed != nil {
		seed = *options.Seed
	}
	if err := subject.tryOut(); err != nil {
		return nil, err
	}
	search := newSearch(subject, newRepertoire(seed, avoided), options)
	found, err := search.run()
	if err != nil {
		return nil, err
	}
	report := &Report{Inputs: search.inputs, Screens: search.screens.size(), Starts: search.starts, Seed: seed}
	if found != nil {
		report.Failure = found.describe(options.Sandbox)
		report.Test = options.Output
	}
	report.Summary = report.summarise()
	if report.Test == "" {
		return report, nil
	}
	if err := writeTest(report.Test, subject, found, seed); err != nil {
		return nil, fault.From(err).Suggest("This was found:\n%s", report.Summary)
	}
	return report, nil
}
