package session

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/core/cast"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session/internal/spool"
	"github.com/tuiharness/tuiharness/core/term/parser"
)

// recorder turns what happens in a session into asciicast events, with the secrets hidden. Its methods are called
// with the session locked, so they write to a spool and never to the file itself.
type recorder struct {
	recording Recording
	session   *Session
	spool     *spool.Spool
	writer    *cast.Writer
	// undecided is the end of the output, which may be the start of a character or of a secret.
	undecided string
	// paused says that a secret is being typed, whose echo could come in any form.
	paused  bool
	stopped bool
}

func newRecorder(session *Session, recording Recording) *recorder {
	frame := session.terminal.Frame()
	header := cast.Header{
		Cols:      frame.Cols,
		Rows:      len(frame.Rows),
		Term:      session.terminal.TERM(),
		Graphemes: session.terminal.Graphemes(),
	}
	file := spool.New(recording.open)
	return &recorder{
		recording: recording,
		session:   session,
		spool:     file,
		writer:    cast.NewWriter(file, header),
	}
}

func (r *recorder) stop() {
	r.writeUndecided(len(r.undecided))
	r.stopped = true
}

// resume goes on from the screen as it is now.
func (r *recorder) resume() {
	r.paused = false
	r.undecided = ""
	r.Feed([]byte(r.session.terminal.Dump(r.session.secrets)))
}

func (r *recorder) Feed(data []byte) {
	if r.paused {
		if bytes.IndexByte(data, '\n') >= 0 && !r.session.typingSecret.Load() {
			r.resume()
		}
		return
	}
	r.undecided = screen.Redact(r.undecided+string(data), r.session.secrets)
	r.writeUndecided(decidedLength(r.undecided, r.session.secrets))
}

// decidedLength returns how much of text can be written whatever follows it. The rest is an unfinished character, or
// may turn out to be the start of a secret.
func decidedLength(text string, secrets []string) int {
	decided := parser.WholeCharacters([]byte(text))
	for _, secret := range secrets {
		for start := max(0, len(text)-len(secret)+1); start < decided; start++ {
			if strings.HasPrefix(secret, text[start:]) {
				decided = start
			}
		}
	}
	return decided
}

// writeUndecided writes the first bytes of the output that has been kept back.
func (r *recorder) writeUndecided(length int) {
	if length > 0 {
		r.writer.Event(cast.Output, r.undecided[:length])
		r.undecided = r.undecided[length:]
	}
}

// event keeps the order by first writing the output that has been kept back, except for an unfinished character.
func (r *recorder) event(code, data string) {
	r.writeUndecided(parser.WholeCharacters([]byte(r.undecided)))
	r.writer.Event(code, data)
}

func (r *recorder) Resize(cols, rows int) {
	r.event(cast.Resize, fmt.Sprintf("%dx%d", cols, rows))
}

func (r *recorder) input(data string) {
	if r.recording.Input && !r.paused {
		r.writer.Event(cast.Input, screen.Redact(data, r.session.secrets))
	}
}
