//go:build unix

package tuitest_test

import (
	"flag"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/bindings/go/tuitest"
)

// update is defined as teatest's package golden defines it, which must not make Main panic.
var update = flag.Bool("update", false, "update golden files")

func TestMain(m *testing.M) { tuitest.Main(m, greet) }

// greet stands in for the main function of the package under test.
func greet() {
	name := flag.String("name", "world", "whom to greet")
	flag.Parse()
	fmt.Println("hello", *name, flag.Args())
}

// patient is a timeout that only a broken test reaches, however loaded the machine is.
var patient = tuitest.WithTimeout(30 * time.Second)

// atOnce is for the calls that are meant to fail.
var atOnce = tuitest.WithTimeout(0)

func script(t testing.TB, text string, options ...tuitest.Option) *tuitest.Terminal {
	t.Helper()
	return tuitest.Spawn(t, "sh", append([]tuitest.Option{tuitest.WithArgs("-c", text), patient}, options...)...)
}

// recorder is a test whose failure is only recorded.
type recorder struct {
	testing.TB
	name     string
	failed   bool
	output   strings.Builder
	cleanups []func()
}

func (r *recorder) Name() string                    { return r.name }
func (r *recorder) Failed() bool                    { return r.failed }
func (r *recorder) Cleanup(cleanup func())          { r.cleanups = append(r.cleanups, cleanup) }
func (r *recorder) Log(args ...any)                 { fmt.Fprintln(&r.output, args...) }
func (r *recorder) Logf(format string, args ...any) { r.Log(fmt.Sprintf(format, args...)) }

func (r *recorder) Error(args ...any) {
	r.failed = true
	r.Log(args...)
}

func (r *recorder) Fatal(args ...any) {
	r.Error(args...)
	runtime.Goexit()
}

// record runs a test and its clean-up functions as package testing does.
func record(t *testing.T, body func(testing.TB)) *recorder {
	r := &recorder{TB: t, name: t.Name()}
	var running sync.WaitGroup
	running.Go(func() { body(r) })
	running.Wait()
	for _, cleanup := range slices.Backward(r.cleanups) {
		cleanup()
	}
	return r
}

// fails runs a test that must fail with all of the parts in its output, and returns that output.
func fails(t *testing.T, body func(testing.TB), parts ...string) string {
	t.Helper()
	r := record(t, body)
	if !r.failed {
		t.Errorf("the test has passed, and should have failed with %q", parts)
	}
	hasAll(t, r.output.String(), parts...)
	return r.output.String()
}

func hasAll(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.2000s", part, text)
		}
	}
}

// setFlag is for the tests that are not parallel.
func setFlag(t *testing.T, name, value, restored string) {
	t.Helper()
	if err := flag.Set(name, value); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = flag.Set(name, restored) })
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

func TestSpawnMainRunsThePackagesProgram(t *testing.T) {
	t.Parallel()
	term := tuitest.SpawnMain(t, patient, tuitest.WithCleanEnv(), tuitest.WithArgs("-name", "Ada", "x y"))
	tuitest.Expect(t, term).ToShow("hello Ada [x y]")
	tuitest.Expect(t, term).ToHaveExitCode(0)
}

func TestTheProgramsHelpHasNoFlagsOfTheTests(t *testing.T) {
	t.Parallel()
	term := tuitest.SpawnMain(t, patient, tuitest.WithArgs("-test.run=x"))
	tuitest.Expect(t, term).ToHaveExitCode(2)
	tuitest.Expect(t, term).ToShow("whom to greet")
	tuitest.Expect(t, term).Not().ToShow("-tuitest.")
}
