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
	hasTurn  bool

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
}

func (c *Command) collect() {
	c.collector = new(transcript.Collector)
	c.shell.session.AddObserver(c.collector)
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

// ending returns the marks from the start of the last command on. A shell runs pasted lines one by one, and may
// mark the end of each.
func (c *Command) ending(marks []integration.Mark) []integration.Mark {
	if !strings.ContainsAny(strings.TrimSpace(c.line), "\r\n") {
		return marks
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
		if mark, ok := firstMark(c.ending(marks), integration.Finished); ok {
			return mark.ExitCode
		}
	}
	return nil
}

// text returns what the command has written. If the output ends in a prompt, endsIn has the last line that this
// prompt had before, or has now if it is new.
func (c *Command) text(r recorded, endsIn *string) string {
	output, isCut := c.beforePrompt(r, endsIn != nil)
	text := transcript.Text(c.afterEcho(r, output), r.size)
	if c.typedAt.Mode.Echo {
		text = strings.TrimPrefix(text, c.answeredByKey)
	}
	if c.followed {
		text = strings.TrimPrefix(text, strings.TrimRight(c.typedAt.text, " "))
		text = strings.TrimPrefix(text, " ")
	}
	if endsIn != nil && !isCut {
		return transcript.TrimPrompt(text, *endsIn)
	}
	return text
}

// beforePrompt cuts the bytes where the next prompt starts, if a mark or the line editor shows that.
func (c *Command) beforePrompt(r recorded, atPrompt bool) (output []byte, isCut bool) {
	if mark, ok := firstMark(c.ending(r.ours), endKinds...); ok {
		return r.bytes[:mark.Start], true
	}
	if !atPrompt {
		return r.bytes, false
	}
	if mark, ok := firstMark(c.ending(r.standard), integration.Finished, integration.PromptStart); ok {
		output, _ = transcript.CutSign(r.bytes[:mark.Start])
		return output, true
	}
	return transcript.CutPrompt(r.bytes, r.size)
}

// afterEcho returns what follows the line editor's drawing in output, which is a start of the recorded bytes.
func (c *Command) afterEcho(r recorded, output []byte) []byte {
	switch {
	case c.followed:
		// A line editor may draw its whole row again, so the row starts as it was.
		return slices.Concat([]byte(c.typedAt.text), output)
	case r.truncated || c.answeredByKey != "":
		return output
	}
	marks := r.ours
	if !c.expectsMarks && !c.isAnswer && !hasMark(marks, integration.OutputStart) {
		marks = r.standard
	}
	if mark, ok := firstMark(marks, integration.OutputStart); ok && mark.End <= len(output) {
		return output[mark.End:]
	}
	return c.entry.SkipEcho(output, r.size)
}

// hasLeftLine reports whether the cursor has gone to another line since Enter. Until then, the prompt that is on
// the screen is still the old one.
func (r recorded) hasLeftLine() bool { return bytes.IndexByte(r.bytes, '\n') >= 0 }
