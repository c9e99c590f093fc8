package agent

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/session"
)

// activity is what a program is doing.
type activity int

const (
	unknown activity = iota
	idle
	working
	blocked
	failed
)

// reading is what one source says.
type reading struct {
	activity
	// starts counts the times that work has begun, so that a turn between two looks is not missed.
	starts int
	// detail is the kind of dialog, or the error.
	detail string
}

// sources are by the names that a profile lists. The first that knows anything is believed.
var sources = map[string]func(*coder) reading{"status": (*coder).fromStatus, "hooks": (*coder).fromHooks, "screen": (*coder).fromScreen}

// fromStatus reads OSC 7501. Subagents and Codex's startup dialogs have records of their own.
func (c *coder) fromStatus() (now reading) {
	for _, record := range c.session.Details().Status {
		switch {
		case record.State == "blocked" && record.Kind == "auth":
			now.activity, now.detail = failed, record.Message
		case record.State == "blocked":
			now.activity, now.detail = blocked, record.Kind
		case record.ID != "" || now.activity == blocked:
		case record.State == "working":
			now.activity = working
		case record.State == "error":
			now.activity, now.detail = failed, record.Message
		default:
			now.activity = idle
		}
		if record.ID == "" {
			now.starts = record.Starts
		}
	}
	// A first report that comes only after the prompt is about the time before it.
	if before, submitted := c.before["status"]; submitted && c.current != nil && before.activity == unknown && now.starts == 0 {
		return reading{}
	}
	return now
}

// fromHooks takes a turn's start from the hooks and its end from the transcript. Hooks miss a denial,
// an interrupt or an error, and a Stop hook can be overruled by another. Before the first prompt they
// show nothing: SessionStart comes before the first paint, or only with that prompt.
func (c *coder) fromHooks() reading {
	now := reading{activity: idle, starts: c.hooks.prompts}
	switch {
	case c.hooks.prompts == 0:
		now.activity = unknown
	case c.main.open && c.hooks.asked != "" && c.dialog() != nil:
		if now.activity, now.detail = blocked, Permission; c.transcripts.format.asksQuestion(c.hooks.asked) {
			now.detail = Question
		}
	case c.main.open:
		now.activity = working
	case c.main.failure != "":
		now.activity, now.detail = failed, c.main.failure
	}
	return now
}

// fromScreen believes in rest only when the screen has been still for a while. A short turn may never be drawn as busy.
func (c *coder) fromScreen() reading {
	s, p := &c.screen, c.profile
	now := reading{activity: working, starts: s.changes}
	switch still := s.stillFor() >= c.debounce(); {
	case p.Dialog.in(s.text) && (still || c.dialog() != nil):
		if now.activity, now.detail = blocked, Question; c.dialog() == nil {
			now.detail = ""
		} else if slices.ContainsFunc(c.dialog().Options, p.Approve.in) {
			now.detail = Permission
		}
	case p.Busy.in(s.text) || !still || !p.Prompt.in(s.text):
	case p.Failure.in(s.text):
		found := p.Failure.groups(s.text)
		now.activity, now.detail = failed, cmp.Or(append(found[1:], found[0])...)
	default:
		now.activity = idle
	}
	return now
}

// seen is the screen's text, and when it last changed.
type seen struct {
	lines []string
	// text has no blank rows, so that a pattern can count rows from the end.
	text      string
	hash      string
	changes   int
	changedAt time.Time
}

func (s *seen) update(view session.View) {
	if hash := view.Hash(); hash != s.hash {
		s.lines, s.hash, s.changes, s.changedAt = view.Lines(), hash, s.changes+1, time.Now()
		s.text = strings.Join(slices.DeleteFunc(slices.Clone(s.lines), func(line string) bool { return line == "" }), "\n")
	}
}

func (s *seen) stillFor() time.Duration { return time.Since(s.changedAt) }
