package tuitest

import (
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/explore"
)

// Explore looks for crashes, hangs and forbidden text with generated input, and fails the test with what it finds. It
// takes [WithArgs], [WithDir], [WithEnv], [WithSize], [WithSeed], and the other options of this file.
func Explore(t testing.TB, command string, options ...Option) {
	t.Helper()
	report, err := invoke[*explore.Report]("explore", withOptions(params{"command": command}, options))
	if err != nil {
		t.Fatal(explain(err))
	}
	if report.Failure != nil {
		t.Fatal(report.Summary)
	}
}

// WithSeed repeats an exploration.
func WithSeed(seed int64) Option { return set("seed", seed) }

// WithSearchTime is how long an exploration searches. The default is a minute.
func WithSearchTime(limit time.Duration) Option { return set("time_ms", limit.Milliseconds()) }

// WithInputs ends an exploration after some inputs.
func WithInputs(count int) Option { return set("inputs", count) }

// WithForbidden names regular expressions that an explored program must not show.
func WithForbidden(patterns ...string) Option { return set("forbid", patterns) }

// WithAvoided names keys that an exploration never presses.
func WithAvoided(keys ...string) Option { return set("avoid", keys) }

// WithCopied names entries of the directory of which each start of an explored program gets a copy.
func WithCopied(names ...string) Option { return set("copy", names) }

// WithoutConfinement lets an explored program write anywhere and use the network.
func WithoutConfinement() Option { return set("unconfined", true) }
