package tuitest

import (
	"flag"
	"os"
	"strings"
	"testing"
)

// mainVariable holds the path of a test binary that is to run its package's main function instead of its tests. A
// program that starts itself again inherits it, and the tests of another package ignore it.
const mainVariable = "TUITEST_MAIN"

// mainExecutable is the test binary, once Main has been called.
var mainExecutable string

// Main runs the tests, and lets them start the package's own program with [SpawnMain]. Call it from TestMain, before
// anything that the program must not do too:
//
//	func TestMain(m *testing.M) { tuitest.Main(m, main) }
//
// The program is the test binary, started again to call main. Nothing more is built, and -race and -cover apply to it.
// Main also defines the flag -update, unless another package has.
func Main(m *testing.M, main func()) {
	executable, err := os.Executable()
	if err != nil {
		panic(err)
	}
	if os.Getenv(mainVariable) == executable {
		dropTestFlags()
		main()
		os.Exit(0)
	}
	mainExecutable = executable
	if flag.Lookup("update") == nil {
		flag.Bool("update", false, updateUsage)
	}
	m.Run() // When TestMain returns, the binary exits with this run's code.
}

// dropTestFlags keeps the flags of go test and of this package out of the program's command line and its help.
func dropTestFlags() {
	all := flag.CommandLine
	flag.CommandLine = flag.NewFlagSet(all.Name(), all.ErrorHandling())
	flag.CommandLine.Usage = all.Usage
	all.VisitAll(func(each *flag.Flag) {
		if !strings.HasPrefix(each.Name, "test.") && !strings.HasPrefix(each.Name, flagPrefix) {
			flag.Var(each.Value, each.Name, each.Usage)
		}
	})
}

// SpawnMain is [Spawn] for the main function that TestMain has given to [Main].
func SpawnMain(t testing.TB, options ...Option) *Terminal {
	t.Helper()
	if mainExecutable == "" {
		t.Fatal("SpawnMain needs this in a test file: func TestMain(m *testing.M) { tuitest.Main(m, main) }")
	}
	term := Spawn(t, mainExecutable, join(options...), WithEnv(mainVariable+"="+mainExecutable))
	if testing.CoverMode() != "" {
		// A program that dies of the usual SIGHUP writes no coverage, whereas Bubble Tea quits at SIGTERM.
		term.ending = params{"signal": "SIGTERM"}
	}
	return term
}
