package tuitest

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
)

// ownPrefix starts the name of each function of this package.
var ownPrefix = reflect.TypeFor[Terminal]().PkgPath() + "."

// callers returns the lines of the test's own code that have led to this call, as PATH:LINE with the innermost first.
func callers() []string {
	const maxDepth = 32
	counters := make([]uintptr, maxDepth)
	frames := runtime.CallersFrames(counters[:runtime.Callers(1, counters)])
	var lines []string
	for {
		frame, hasMore := frames.Next()
		if !hasMore || strings.HasPrefix(frame.Function, "testing.") {
			return lines
		}
		if !strings.HasPrefix(frame.Function, ownPrefix) {
			lines = append(lines, fmt.Sprintf("%s:%d", sourcePath(frame.File), frame.Line))
		}
	}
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
