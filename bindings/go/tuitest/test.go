package tuitest

import (
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/testrun"
)

// test is what this package knows of one test or subtest.
type test struct {
	tb testing.TB
	// group is the handle under which the table keeps the test's terminals and their trace.
	group int64
	// snapshots names the test's snapshot files, also those of a terminal that it shares with its parent.
	snapshots *testrun.Group

	mu sync.Mutex
	// failures has the messages of the calls that have failed on the test's terminals.
	failures []string
	// stack is where the first of those calls was made.
	stack      []string
	isReported bool
}

var (
	testsMu sync.Mutex
	tests   = map[testing.TB]*test{}
)

// testOf opens a test's group at its first use, and has it closed when the test ends.
func testOf(tb testing.TB) *test {
	tb.Helper()
	testsMu.Lock()
	defer testsMu.Unlock()
	if known, ok := tests[tb]; ok {
		return known
	}
	opened, err := invoke[api.GroupResult]("open_group", params{"name": tb.Name()})
	if err != nil {
		tb.Fatal(explain(err))
	}
	snapshots, err := testrun.NewGroup(wordsOf(tb), filepath.Join(packageDir, "testdata", "snapshots"), "")
	if err != nil {
		tb.Fatal(explain(err))
	}
	created := &test{tb: tb, group: opened.Group, snapshots: snapshots}
	tests[tb] = created
	tb.Cleanup(created.end)
	return created
}

// wordsOf returns a subtest's name with spaces for its slashes, which gives a plainer file name. The result is still
// unique, because package testing leaves no space in a name.
func wordsOf(tb testing.TB) string { return strings.ReplaceAll(tb.Name(), "/", " ") }

func (t *test) noteFailure(message string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.failures = append(t.failures, message)
	if t.stack == nil {
		t.stack = callers()
	}
}

// report logs the last screens and writes the trace, unless it has done so before.
func (t *test) report() {
	t.tb.Helper()
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.isReported {
		return
	}
	t.isReported = true
	failure, stack := t.describeFailure()
	report, err := invoke[api.ReportResult]("report", params{
		"group":     t.group,
		"trace_dir": traceDir(t.tb),
		"failure":   failure,
		"stack":     stack,
		"failed":    t.hasFailed(),
	})
	switch {
	case err != nil:
		t.tb.Error(explain(err))
	case report.Text != "":
		t.tb.Log(report.Text)
	}
}

// hasFailed is for clean-up functions. Package testing marks a test that panics as failed only after those.
func (t *test) hasFailed() bool {
	isPanic, _ := abortion()
	return isPanic || t.tb.Failed()
}

// describeFailure returns the message and the lines for the trace. Package testing keeps the messages of the test's
// own checks to itself.
func (t *test) describeFailure() (message string, stack []string) {
	isPanic, lines := abortion()
	switch {
	case len(t.failures) > 0:
		return strings.Join(t.failures, "\n\n"), t.stack
	case isPanic:
		return "The test has panicked. The output of go test has the value.", lines
	case t.tb.Failed():
		return "A check of the test's own has failed. The output of go test has its message.", lines
	default:
		return "", nil
	}
}

func (t *test) end() {
	t.tb.Helper()
	if t.hasFailed() || traceMode == traceOn {
		t.report()
	}
	if _, err := invoke[any]("close_all", params{"group": t.group}); err != nil {
		t.tb.Error(explain(err))
	}
	testsMu.Lock()
	defer testsMu.Unlock()
	delete(tests, t.tb)
}
