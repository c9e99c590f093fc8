package tuitest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/tuiharness/tuiharness/core/files"
)

// flagPrefix keeps our flags apart from those of other packages, since a second definition of a flag panics.
const flagPrefix = "tuitest."

// When a trace is written.
const (
	traceOnFailure = "on-failure"
	traceOn        = "on"
	traceOff       = "off"
)

const updateUsage = "rewrite the terminal snapshots that differ"

var (
	updateFlag   = flag.Bool(flagPrefix+"update", false, updateUsage)
	traceDirFlag = flag.String(flagPrefix+"tracedir", "", "write terminal traces to `dir`")
	traceMode    = traceOnFailure

	// packageDir is where go test has started the tests. One of them may change the working directory later.
	packageDir = files.Absolute("")
)

func init() {
	flag.Func(flagPrefix+"trace", "`when` to write a terminal trace: on-failure, on or off", func(mode string) error {
		if !slices.Contains([]string{traceOnFailure, traceOn, traceOff}, mode) {
			return fmt.Errorf("it must be %s, %s or %s", traceOnFailure, traceOn, traceOff)
		}
		traceMode = mode
		return nil
	})
}

func updatesSnapshots() bool {
	return *updateFlag || isFlagOn("update") || isTrue(os.Getenv("TUITEST_UPDATE"))
}

// isFlagOn reads a switch that another package may have defined.
func isFlagOn(name string) bool {
	defined := flag.Lookup(name)
	return defined != nil && isTrue(defined.Value.String())
}

func isTrue(text string) bool {
	value, err := strconv.ParseBool(text)
	return err == nil && value
}

// traceDir returns "" if no trace is to be written.
func traceDir(tb testing.TB) string {
	switch {
	case traceMode == traceOff:
		return ""
	case filepath.IsAbs(*traceDirFlag):
		return *traceDirFlag
	case *traceDirFlag != "":
		return filepath.Join(packageDir, *traceDirFlag)
	case isFlagOn("test.artifacts"): // Without this flag, go test removes the directory.
		return tb.ArtifactDir()
	default:
		return filepath.Join(packageDir, "tui-traces")
	}
}
