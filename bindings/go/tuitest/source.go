package tuitest

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
)

// ownPrefix starts the name of each function of this package.
var ownPrefix = reflect.TypeFor[Terminal]().PkgPath() + "."

// stack returns the frames of this goroutine, with the innermost first.
func stack() []runtime.Frame {
	const maxDepth = 48
	var counters [maxDepth]uintptr
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters[:])])
	var all []runtime.Frame
	for {
		frame, hasMore := frames.Next()
		all = append(all, frame)
		if !hasMore {
			return all
		}
	}
}

// callers returns the lines of the test's own code that have led to this call, as PATH:LINE with the innermost first.
// A call from a clean-up function of this package has none.
func callers() []string {
	frames := stack()
	if end := slices.IndexFunc(frames, isOfTesting); end >= 0 {
		frames = frames[:end]
	}
	return ownLines(frames)
}

func isOfTesting(frame runtime.Frame) bool { return strings.HasPrefix(frame.Function, "testing.") }

// ownLines leaves out the frames of Go, of this package, and of dependencies, whose folders have their versions.
func ownLines(frames []runtime.Frame) []string {
	var lines []string
	for _, frame := range frames {
		isOfGo := isOfTesting(frame) || strings.HasPrefix(frame.Function, "runtime.")
		if !isOfGo && !strings.HasPrefix(frame.Function, ownPrefix) && !strings.Contains(frame.File, "@v") {
			lines = append(lines, fmt.Sprintf("%s:%d", sourcePath(frame.File), frame.Line))
		}
	}
	return lines
}

// abortion tells a clean-up function whether the test is being ended by a panic, and at which lines that or a Fatal
// has happened. Package testing tells neither, but it runs the clean-up on top of those frames.
func abortion() (isPanic bool, lines []string) {
	frames := stack()
	for index, frame := range frames {
		switch frame.Function {
		case "runtime.gopanic":
			return true, ownLines(frames[index:])
		case "testing.(*common).FailNow":
			return false, ownLines(frames[index:])
		}
	}
	return false, nil
}

// sourcePath finds a file of the package under test again if -trimpath has put an import path in place of its folder.
func sourcePath(file string) string {
	if filepath.IsAbs(file) {
		return file
	}
	inPackage := filepath.Join(packageDir, filepath.Base(file))
	if _, err := os.Stat(inPackage); err != nil {
		return file
	}
	return inPackage
}
