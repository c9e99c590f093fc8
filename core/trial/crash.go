package trial

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// CrashTexts are what the runtimes of Python, Go, Rust and Java, and a shell, print for a crash.
var CrashTexts = []string{"Traceback", "panic:", "panicked at", "Exception in thread", "Segmentation fault"}

// JavaScriptFrame matches a line of a stack, as Node and Ink print it. They have no word of their own for a crash.
const JavaScriptFrame = `(at|-) \S.*\.[cm]?[jt]sx?:\d+:\d+`

var javaScriptFrame = regexp.MustCompile(`^\s*` + JavaScriptFrame)

// FindCrash returns the first line of a frame, history included, that belongs to the report of a crash, or "". Textual
// and Ink exit with 0 after such a report.
func FindCrash(frame *screen.Frame) string {
	for _, row := range slices.Concat(frame.History, frame.Rows) {
		line := row.Text()
		isInLine := func(text string) bool { return strings.Contains(line, text) }
		if slices.ContainsFunc(CrashTexts, isInLine) || javaScriptFrame.MatchString(line) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
