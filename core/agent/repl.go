package agent

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/session"
)

// repl drives a program that shows a prompt, reads a line and prints.
type repl struct {
	*Agent
	screen seen
	// writes is the session's count of inputs when it was last at its prompt.
	writes uint64
	// typed collects what follows that prompt, in case a person types there.
	typed *session.Command
}

// atPrompt matches the pattern against the text left of the cursor.
func (r *repl) atPrompt() bool { return r.profile.Prompt.in(r.view.BeforeCursor()) }

// look takes only input for the start of a turn. Output alone may be a background job's.
func (r *repl) look() (_ activity, again bool) {
	if r.screen.update(r.view); r.free() {
		return idle, false
	}
	return working, false
}

func (r *repl) free() bool { return r.session.Writes() == r.writes }

func (r *repl) start() error {
	r.until(r.atPrompt, forever)
	r.rest()
	return nil
}

func (r *repl) rest() {
	r.writes, r.activity, r.typed = r.session.Writes(), idle, r.session.Follow()
}

func (r *repl) run(t *turn) error {
	defer r.rest()
	if t.prompt == "" {
		return r.followPerson(t)
	}
	r.typed.Release()
	lines := []string{t.prompt}
	if !r.session.Modes().BracketedPaste {
		lines = strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(t.prompt), "\n")
	}
	var outputs []string
	for len(lines) > 0 && !t.interrupted && !r.gone() {
		output, answer, err := r.enter(t, lines[0], len(lines) == 1, outputs)
		if err != nil {
			return err
		}
		outputs, lines = append(outputs, output), append(answer, lines[1:]...)
	}
	return nil
}

// enter runs one line, and streams its output after the earlier ones. Any prompt ends a line that is
// not the last, since a continuation has a prompt of its own. After the last, such a prompt is a
// question, as is any read without a prompt. Its answer is returned.
func (r *repl) enter(t *turn, line string, last bool, earlier []string) (output string, answer []string, err error) {
	var command *session.Command
	if err := r.unlocked(func() (err error) {
		command, err = r.session.Enter(r.ctx, line, r.profile.Timeout())
		return err
	}); err != nil {
		return "", nil, err
	}
	defer command.Release()
	r.answer = nil
	r.take(t)
	var shown uint64
	err = r.follow(t, func() bool {
		left, waiting := command.Waiting()
		done := waiting && (r.profile.Prompt.in(left) || !last && !t.interrupted)
		if done || shown != r.view.Revision() {
			output, shown = command.Output(done), r.view.Revision()
			r.main.stream(strings.Join(slices.DeleteFunc(append(slices.Clone(earlier), output), func(text string) bool { return text == "" }), "\n"))
		}
		asks := !done && r.screen.stillFor() >= r.debounce() && (waiting && strings.TrimSpace(left) != "" || command.NeedsInput())
		switch {
		case asks && r.answer != nil:
			answer = []string{r.answer.line}
			return true
		case asks && r.pending == nil && !t.cancelled:
			r.offer(&Dialog{Kind: Input, Text: cmp.Or(left, output[strings.LastIndexByte(output, '\n')+1:]), Options: []string{}})
		case !asks && r.pending != nil:
			r.withdraw()
		}
		return done
	})
	return output, answer, err
}

// followPerson takes the first line that follows the prompt for the person's message, and the rest for the reply.
func (r *repl) followPerson(t *turn) error {
	defer r.typed.Release()
	var shown uint64
	return r.follow(t, func() bool {
		left, waiting := r.typed.Waiting()
		done := waiting && r.profile.Prompt.in(left)
		if !done && shown == r.view.Revision() {
			return false
		}
		prompt, reply, entered := strings.Cut(r.typed.Output(done), "\n")
		if shown = r.view.Revision(); len(r.main.messages) == t.first && strings.TrimSpace(prompt) != "" && (entered || done) && r.typed.Entered() {
			r.main.prompt(prompt)
		}
		if len(r.main.messages) > t.first {
			// An empty line, such as agentInput's LF CR ends in, brings one more prompt.
			lines := strings.Split(reply, "\n")
			for done && len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == strings.TrimSpace(left) {
				lines = lines[:len(lines)-1]
			}
			r.main.stream(strings.TrimLeft(strings.Join(lines, "\n"), "\n"))
		}
		return done
	})
}

// follow waits until done, and presses the interrupt key whenever the turn is cancelled.
func (r *repl) follow(t *turn, done func() bool) error {
	for finished := false; r.until(func() bool { finished = done(); return finished || t.cancelled }, forever) && !finished; {
		t.cancelled, t.interrupted = false, true
		if err := r.press(r.profile.InterruptKey); err != nil {
			return err
		}
	}
	return nil
}
