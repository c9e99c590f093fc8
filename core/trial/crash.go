package trial

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	pythonHeading = "Traceback"
	goHeading     = "panic:"
	// inkHeading is needed because Ink breaks the long lines of a stack, which javaScriptFrame then does not match.
	inkHeading = `^  ERROR `
	// javaScriptFrame matches a line of a stack. Node has no heading for a crash.
	javaScriptFrame = `^ *(at|-) \S.*\.[cm]?[jt]sx?:\d+:\d+`
)

// CrashTexts are what the runtimes of Python, Go, Rust and Java, and a shell, print for a crash.
var CrashTexts = []string{pythonHeading, goHeading, "panicked at", "Exception in thread", "Segmentation fault"}

// JavaScriptCrash matches a line of the report of Ink or Node, which has none of the CrashTexts.
const JavaScriptCrash = inkHeading + "|" + javaScriptFrame

// CaughtCrash matches the reports of Textual, Bubble Tea and Ink, which catch a crash and may then exit with 0. After
// the other reports the exit code tells of the crash, so a test that checks that code needs only this short pattern.
const CaughtCrash = pythonHeading + "|" + goHeading + "|" + inkHeading

var javaScriptCrash = regexp.MustCompile(JavaScriptCrash)

// FindCrash returns the first line of a frame, history included, that belongs to the report of a crash, or "". Textual
// and Ink exit with 0 after such a report.
func FindCrash(frame *screen.Frame) string {
	for _, row := range slices.Concat(frame.History, frame.Rows) {
		line := row.Text()
		isInLine := func(text string) bool { return strings.Contains(line, text) }
		if slices.ContainsFunc(CrashTexts, isInLine) || javaScriptCrash.MatchString(line) {
			return strings.TrimSpace(line)
		}
	}
	return ""
}
