package agent

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/session"
)

// repl drives a program that shows a prompt, reads a line and prints.
type repl struct{ *Agent }

// atPrompt matches the pattern against the text left of the cursor.
func (r repl) atPrompt() bool { return r.profile.Prompt.in(r.view.BeforeCursor()) }

func (r repl) look() (_ activity, again bool) {
	if r.atPrompt() {
		return idle, false
	}
	return working, false
}

func (r repl) start() error {
	r.until(r.atPrompt, forever)
	return nil
}

func (r repl) run(t *turn) error {
	if t.prompt == "" { // a person is at the keyboard
		return r.follow(t, r.atPrompt)
	}
	lines := []string{t.prompt}
	if !r.session.Modes().BracketedPaste {
		lines = strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(t.prompt), "\n")
	}
	var outputs []string
	for index := 0; index < len(lines) && !t.interrupted && r.view.Exit == nil; index++ {
		output, err := r.enter(t, lines[index], index == len(lines)-1, outputs)
		if err != nil {
			return err
		}
		outputs = append(outputs, output)
	}
	return nil
}

// enter runs one line, and streams its output after the earlier ones. Any prompt ends a line that is
// not the last, since a continuation has a prompt of its own.
func (r repl) enter(t *turn, line string, last bool, earlier []string) (output string, err error) {
	var command *session.Command
	if err := r.unlocked(func() (err error) {
		command, err = r.session.Enter(r.ctx, line, r.profile.Timeout())
		return err
	}); err != nil {
		return "", err
	}
	defer command.Release()
	r.take(t)
	var shown uint64
	err = r.follow(t, func() bool {
		left, waiting := command.Waiting()
		done := waiting && (r.profile.Prompt.in(left) || !last && !t.interrupted)
		if done || shown != r.view.Revision() {
			output, shown = command.Output(done), r.view.Revision()
			r.main.stream(strings.Join(slices.DeleteFunc(append(slices.Clone(earlier), output), func(text string) bool { return text == "" }), "\n"))
		}
		return done
	})
	return output, err
}

// follow waits until done, and presses the interrupt key whenever the turn is cancelled.
func (r repl) follow(t *turn, done func() bool) error {
	for finished := false; r.until(func() bool { finished = done(); return finished || t.cancelled }, forever) && !finished; {
		t.cancelled, t.interrupted = false, true
		if err := r.press(r.profile.InterruptKey); err != nil {
			return err
		}
	}
	return nil
}
