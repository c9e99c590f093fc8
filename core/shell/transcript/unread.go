package transcript

import (
	"bytes"
	"strings"
	"sync"

	"github.com/tuiharness/tuiharness/core/term/parser"
)

const (
	// maxUnreadBytes is the least that is kept of the output that nobody has read.
	maxUnreadBytes = 1 << 20
	// unreadSlack is how much more may gather before the oldest is dropped, so that this happens seldom.
	unreadSlack = maxUnreadBytes / 4
)

// Output is what a program has written since it was last read.
type Output struct {
	// Text has the lines without styles. A line that was drawn over has its last content.
	Text string `json:"text"`
	// Truncated says that the start is missing, because over a mebibyte was written.
	Truncated bool `json:"truncated"`
	// FullScreen says that the program has drawn on the alternate screen, which Text leaves out.
	FullScreen bool `json:"full_screen"`
}

// Unread keeps a session's output until it is read. It implements session.Observer, and its zero value is ready.
type Unread struct {
	// mu guards the output. It is never held for long, because the session is locked while it feeds.
	mu        sync.Mutex
	output    []byte
	truncated bool

	// reading guards what one read leaves to the next: a sequence that was cut, and which screen is shown.
	reading   sync.Mutex
	parser    parser.Parser
	alternate bool
}

// Feed adds output, and drops the oldest when there is too much.
func (u *Unread) Feed(output []byte) {
	u.mu.Lock()
	defer u.mu.Unlock()
	u.output = append(u.output, output...)
	if len(u.output) > maxUnreadBytes+unreadSlack {
		u.output = append(u.output[:0], u.output[len(u.output)-maxUnreadBytes:]...)
		u.truncated = true
	}
}

// Resize does nothing, since lines are kept whole.
func (*Unread) Resize(int, int) {}

// Read returns the output since the previous call, for a terminal of a size.
func (u *Unread) Read(size Size) Output {
	u.reading.Lock()
	defer u.reading.Unlock()
	output, truncated := u.take()
	if truncated { // The first line is cut short, so it is dropped too.
		output = output[bytes.IndexByte(output, '\n')+1:]
	}

	lines := lineWriter{alternate: u.alternate}
	u.parser.Parse(output, &lines)
	endsInLineEnd := len(lines.line) == 0
	lines.flushLine()
	text := lines.text.String()
	if lines.needsEmulator {
		text = emulate(u.withScreenSwitch(output), size)
		if endsInLineEnd && strings.HasSuffix(lines.text.String(), "\n") {
			text += "\n"
		}
		truncated = truncated || bytes.Count(output, []byte("\n")) > MaxLines
	}
	u.alternate = lines.alternate
	return Output{Text: text, Truncated: truncated, FullScreen: lines.hasSkippedText}
}

// withScreenSwitch starts the output with a switch to the alternate screen, if the previous read ended there.
func (u *Unread) withScreenSwitch(output []byte) []byte {
	if u.alternate {
		return append([]byte("\x1b[?1049h"), output...)
	}
	return output
}

func (u *Unread) take() (output []byte, truncated bool) {
	u.mu.Lock()
	defer u.mu.Unlock()
	output, truncated = u.output, u.truncated
	u.output = nil
	u.truncated = false
	return output, truncated
}
