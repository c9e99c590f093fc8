package codegen

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/codegen/action"
	"github.com/tuiharness/tuiharness/core/codegen/check"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/control"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
	"github.com/tuiharness/tuiharness/core/snapshot"
	"github.com/tuiharness/tuiharness/core/trial"
)

// settleLimit is how long an input of a test waits for the program to react.
const settleLimit = 2 * time.Second

var delivery = session.Delivery{Timeout: defaultTimeout, Settle: session.Settle{Limit: settleLimit}}

// run is one replay. It performs a step as the test's library would.
type run struct {
	*trial.Run
	shell     *shell.Shell
	secrets   []action.Secret
	snapshots map[string]string
}

func (t *Test) start(ctx context.Context) (*run, error) {
	started, err := t.program.Start(ctx)
	if err != nil {
		return nil, err
	}
	for _, secret := range t.secrets {
		started.Conceal(secret.Value)
	}
	r := &run{Run: started, shell: shell.New(started.Session, nil), secrets: t.secrets, snapshots: t.snapshots()}
	return r, nil
}

func (r *run) end() {
	r.shell.Close()
	r.End()
}

// await waits until the screen is as wanted, and returns it without the secrets. It gives up a little after the usual
// time, unless the program is still at work.
func (r *run) await(
	ctx context.Context, isWanted func(*screen.Frame) bool, usual time.Duration,
) (frame *screen.Frame, reached bool, err error) {
	const grace = 700 * time.Millisecond
	condition := session.Condition{Check: func(view session.View) (session.Verdict, error) {
		return session.Verdict{Met: isWanted(view.Redacted().Frame)}, nil
	}}
	waited, err := r.Until(ctx, condition, usual+grace)
	if err == nil && !waited.Met {
		_, _ = r.Settle(ctx, delivery.Settle) // The next call has the same error, if there is one.
		waited, err = r.Until(ctx, condition, 0)
	}
	if err != nil {
		return nil, false, err
	}
	return waited.Redacted().Frame, waited.Met, nil
}

func (r *run) performAll(ctx context.Context, steps []script.Step) error {
	for _, step := range steps {
		if err := r.perform(ctx, step); err != nil {
			return err
		}
	}
	return nil
}

func (r *run) perform(ctx context.Context, step script.Step) error {
	var err error
	switch step := step.(type) {
	case script.Press:
		err = r.PressNamed(ctx, delivery, step.Keys...)
	case script.Erase:
		length := utf8.RuneCountInString(r.textOf("", step.Secret))
		err = r.PressNamed(ctx, delivery, slices.Repeat([]string{step.Key}, length)...)
	case script.Type:
		err = r.send(ctx, r.textOf(step.Text, step.Secret))
	case script.Bytes:
		err = r.send(ctx, string(step.Data))
	case script.Paste:
		err = r.send(ctx, input.Paste(r.textOf(step.Text, step.Secret), r.Modes()))
	case script.Submit:
		_, err = r.SubmitAny(ctx, r.textOf(step.Text, step.Secret), session.DefaultSubmitPause, delivery)
	case script.Exec:
		err = r.exec(ctx, step)
	case script.Choose:
		enter, _ := input.ParseKey("Enter") // The name is valid.
		_, err = control.Choose(ctx, r.Session, control.Target{Label: step.Label}, enter, delivery)
	case script.Click:
		err = r.click(ctx, step)
	case script.Drag:
		err = r.mouse(ctx, input.Mouse{
			Action: "drag", Row: &step.Row, Col: &step.Col, ToRow: &step.ToRow, ToCol: &step.ToCol,
		})
	case script.Scroll:
		err = r.mouse(ctx, input.Mouse{
			Action: "wheel", Row: &step.Row, Col: &step.Col, Direction: step.Direction, Count: &step.Count,
		})
	case script.Resize:
		_, err = r.Resize(ctx, step.Cols, step.Rows, delivery.Settle)
	case script.Show:
		err = r.expectShown(ctx, step)
	case script.Snapshot:
		err = r.expect(ctx, r.matches(step), false, 0)
	case script.ExitCode:
		err = r.expect(ctx, session.HasExitCode(step.Code), step.Not, step.Timeout)
	case script.Running:
		err = r.expect(ctx, session.IsRunning(), step.Not, 0)
	}
	return err
}

func (r *run) textOf(text, variable string) string {
	for _, secret := range r.secrets {
		if secret.Variable == variable {
			return secret.Value
		}
	}
	return text
}

func (r *run) send(ctx context.Context, data string) error {
	_, err := r.Send(ctx, func(*screen.Frame, screen.Modes) (string, error) { return data, nil }, delivery)
	return err
}

func (r *run) exec(ctx context.Context, step script.Exec) error {
	request := shell.Exec{Line: step.Line, Timeout: cmp.Or(step.Timeout, defaultTimeout), Entered: func() {}}
	result, err := r.shell.Exec(ctx, request)
	if err == nil && step.Output != nil && result.Output != *step.Output {
		return fault.New(fault.AssertionFailed, "the output differs")
	}
	return err
}

func (r *run) click(ctx context.Context, step script.Click) error {
	at := screen.Position{Row: step.Row, Col: step.Col}
	if step.On != nil {
		locator, err := action.Resolve(*step.On)
		if err != nil {
			return err
		}
		match, _, err := locate.Only(ctx, r.Session, locator, defaultTimeout)
		if err != nil {
			return err
		}
		at = match.Centre()
	}
	return r.mouse(ctx, input.Mouse{
		Row: &at.Row, Col: &at.Col, Button: step.Button, Count: &step.Count, Modifiers: step.Modifiers,
	})
}

func (r *run) mouse(ctx context.Context, mouse input.Mouse) error {
	encode := func(frame *screen.Frame, modes screen.Modes) (string, error) {
		return mouse.Encode(modes, frame.Cols, len(frame.Rows))
	}
	_, err := r.Send(ctx, encode, delivery)
	return err
}

func (r *run) expect(ctx context.Context, claim session.Assertion, negated bool, timeout time.Duration) error {
	_, err := r.Expect(ctx, claim, negated, cmp.Or(timeout, defaultTimeout))
	return err
}

func (r *run) expectShown(ctx context.Context, step script.Show) error {
	step.Text = r.textOf(step.Text, step.Secret)
	locator, err := check.Locator(step)
	if err != nil {
		return err
	}
	history := locate.History{Kept: trial.Scrollback}
	if step.History {
		history.Wanted = math.MaxInt32
	}
	return r.expect(ctx, history.Covering(locate.IsShown(locator), true), step.Not, step.Timeout)
}

func (r *run) matches(step script.Snapshot) session.Assertion {
	compare := func(view session.View) (session.Finding, error) {
		shown := snapshot.Of(check.Masked(view.Redacted().Frame, step), false)
		return session.Finding{Holds: shown.String() == r.snapshots[step.Name]}, nil
	}
	return session.Assertion{Subject: "the screen", Predicate: "match its snapshot", Check: compare}
}
