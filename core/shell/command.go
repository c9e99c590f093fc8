package shell

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/shell/integration"
	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

// Command is a line that has been entered, with the output that has followed.
type Command struct {
	shell    *Shell
	line     string
	timeout  time.Duration
	deadline time.Time
	// hasTurn says that the command keeps others from being entered.
	hasTurn bool

	// typedAt is the prompt at which the line was typed.
	typedAt prompt
	// expectsMarks says that this was a marked prompt, and isAnswer that it was no level's prompt at all.
	expectsMarks bool
	isAnswer     bool
	entry        transcript.Entry
	// answeredByKey is the key that has ended a question without Enter, or "".
	answeredByKey string
	// followed says that someone else types the line, and linesBefore is how many had been entered until then.
	followed    bool
	linesBefore uint64

	collector *transcript.Collector
	// collectedAfter is the frame that the collected output follows.
	collectedAfter *screen.Frame
}

func (c *Command) collect() {
	c.collector = new(transcript.Collector)
	c.collectedAfter = c.shell.session.AddObserver(c.collector)
}

func (c *Command) stopCollecting() { c.shell.session.RemoveObserver(c.collector) }

// Release stops collecting the output, and lets the next command in.
func (c *Command) Release() {
	c.stopCollecting()
	if c.hasTurn {
		c.hasTurn = false
		c.shell.endTurn()
	}
}

// recorded is the bytes that have followed Enter, at one moment.
type recorded struct {
	bytes     []byte
	truncated bool
	size      transcript.Size
	// ours are the marks of the session's own shell, and standard those that any shell's prompt has printed.
	ours, standard []integration.Mark
}

func (c *Command) recorded(frame *screen.Frame) recorded {
	output, truncated := c.collector.Bytes()
	return recorded{
		bytes:     output,
		truncated: truncated,
		size:      transcript.Size{Cols: frame.Cols, Rows: len(frame.Rows)},
		ours:      integration.Find(output, integration.Ours),
		standard:  integration.Find(output, integration.Standard),
	}
}

func firstMark(marks []integration.Mark, kinds ...integration.Kind) (integration.Mark, bool) {
	index := slices.IndexFunc(marks, func(mark integration.Mark) bool { return slices.Contains(kinds, mark.Kind) })
	if index < 0 {
		return integration.Mark{}, false
	}
	return marks[index], true
}

func hasMark(marks []integration.Mark, kinds ...integration.Kind) bool {
	_, found := firstMark(marks, kinds...)
	return found
}

// endKinds are the marks after which nothing is output.
var endKinds = []integration.Kind{
	integration.OutputEnd, integration.Finished, integration.PromptStart, integration.Rejected,
}

// fromLastStart returns the marks from the start of the last command on. A shell runs pasted lines one by one, and
// may mark the end of each. One that draws its prompt again on Enter marks that prompt before the command's start.
func (c *Command) fromLastStart(marks []integration.Mark) []integration.Mark {
	isOneLine := !strings.ContainsAny(strings.TrimSpace(c.line), "\r\n")
	if isOneLine && c.typedAt.reader.IsPiped() {
		return marks // bash marks the start on its stderr, so that mark may come last.
	}
	if isOneLine {
		isStart := func(mark integration.Mark) bool { return mark.Kind == integration.OutputStart }
		return marks[max(0, slices.IndexFunc(marks, isStart)):]
	}
	for index, mark := range slices.Backward(marks) {
		if mark.Kind == integration.OutputStart {
			return marks[index:]
		}
	}
	return marks
}

// exitCode returns nil unless a mark has it.
func (c *Command) exitCode(r recorded) *int {
	for _, marks := range [][]integration.Mark{r.ours, r.standard} {
		if mark, ok := firstMark(c.fromLastStart(marks), integration.Finished); ok {
			return mark.ExitCode
		}
	}
	return nil
}

// hasLeftLine reports whether the cursor has gone to another line since Enter. Until then, the prompt that is on
// the screen is still the old one.
func (r recorded) hasLeftLine() bool {
	return bytes.IndexByte(r.bytes, '\n') >= 0 || transcript.MovementOf(r.bytes).HasLeftLine
}
