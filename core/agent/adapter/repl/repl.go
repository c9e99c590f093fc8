// Package repl is the adapter of any program that shows a prompt, reads a line and prints. Such a program has no
// hooks, transcript or status, so the adapter makes the same events from its output and from who reads the terminal.
package repl

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
)

// mode says whose input the program is busy with.
type mode int

const (
	starting mode = iota
	atPrompt
	runningOurLine
	runningPersonsLine
)

type repl struct {
	profile  *profile.Profile
	terminal adapter.Terminal
	mode     mode
	// command collects the output of the line that runs. At the prompt, it collects whatever a person may type.
	command *shell.Command
	// writesAtPrompt is the session's count of inputs from when the program last came to its prompt.
	writesAtPrompt uint64
	// starts counts the turns.
	starts int
	turn   turnNotes

	screenHash      string
	screenChangedAt time.Time
	// question is the one that was last reported, or nil.
	question *event.Dialog
}

// turnNotes are about the current turn.
type turnNotes struct {
	prompt string
	// promptReported says that the prompt has gone out as an event.
	promptReported bool
	// linesLeft have not been entered yet.
	linesLeft []string
	// enteredAt is when the latest line was entered.
	enteredAt time.Time
	// outputs has what each line that was entered has printed. revision is the view's that the last is from.
	outputs  []string
	revision uint64
	// interrupted says that the interrupt key has been pressed, and abandoned that no more can be entered.
	interrupted bool
	abandoned   bool
}

// New returns the adapter for one launch.
func New(setup adapter.Setup) adapter.Adapter { return &repl{profile: setup.Profile} }

func (r *repl) Settings() turn.Settings {
	return turn.Settings{
		Name:          r.profile.Name,
		Sources:       []turn.Source{turn.FromStatus},
		Debounce:      r.profile.Debounce(),
		InterruptOnce: true,
	}
}

func (r *repl) Attach(terminal adapter.Terminal) { r.terminal = terminal }

// Free takes only input for the start of a person's turn. Output alone may be a background job's.
func (r *repl) Free() bool { return r.terminal.Writes() == r.writesAtPrompt }

func (r *repl) Send(ctx context.Context, input turn.Input) error {
	var err error
	switch input := input.(type) {
	case turn.Submit:
		r.beginTurn(runningOurLine)
		r.turn.prompt = input.Text
		r.turn.linesLeft = r.linesOf(input.Text)
		err = r.enterNextLine(ctx)
	case turn.SubmitNextLine:
		err = r.enterNextLine(ctx)
	case turn.TypeLine:
		r.turn.linesLeft = slices.Insert(r.turn.linesLeft, 0, input.Text)
		err = r.enterNextLine(ctx)
	case turn.Press:
		r.turn.interrupted = input.Key == turn.InterruptKey
		err = r.press(ctx, input.Key)
	}
	if err != nil {
		r.turn.abandoned = true
	}
	return err
}

// press first lets a line that has just been entered start its work. A shell loses a Ctrl+C that comes between its
// fork and the start of the command.
func (r *repl) press(ctx context.Context, key turn.Key) error {
	const startLimit = time.Second
	left := startLimit - time.Since(r.turn.enteredAt)
	if left > 0 {
		if _, err := r.terminal.Settle(ctx, session.Settle{Limit: left}); err != nil {
			return err
		}
	}
	return adapter.Press(ctx, r.terminal, r.profile, key)
}

func (r *repl) beginTurn(running mode) {
	r.mode = running
	r.turn = turnNotes{}
	r.starts++
}

// linesOf splits a prompt, unless the program can take it as one paste.
func (r *repl) linesOf(prompt string) []string {
	if r.terminal.Modes().BracketedPaste {
		return []string{prompt}
	}
	return strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(prompt), "\n")
}

// enterNextLine enters nothing more after an interrupt.
func (r *repl) enterNextLine(ctx context.Context) error {
	if r.turn.interrupted {
		r.turn.abandoned = true
		return nil
	}
	r.release()
	command, err := r.terminal.Enter(ctx, r.turn.linesLeft[0], r.profile.Timeout())
	if err != nil {
		return err
	}
	r.command = command
	r.turn.enteredAt = time.Now()
	r.turn.linesLeft = r.turn.linesLeft[1:]
	r.turn.outputs = append(r.turn.outputs, "")
	r.turn.revision = 0
	return nil
}

func (r *repl) release() {
	if r.command != nil {
		r.command.Release()
		r.command = nil
	}
}

// rest starts to watch for what a person types at the prompt.
func (r *repl) rest() {
	r.release()
	r.mode = atPrompt
	r.writesAtPrompt = r.terminal.Writes()
	r.command = r.terminal.Follow()
}

func (r *repl) endTurn() event.Event {
	r.rest()
	return event.TurnEnded{Aborted: r.turn.interrupted}
}

// observation is what one look at the program has found.
type observation struct {
	events []event.Event
	// question is what the program asks, if it waits for a line away from its prompt.
	question *event.Dialog
}

func (r *repl) Observe(view session.View, phase turn.Phase) []event.Event {
	if hash := view.Hash(); hash != r.screenHash {
		r.screenHash = hash
		r.screenChangedAt = time.Now()
	}
	found := r.observeMode(view, phase)
	if view.Exit != nil {
		r.rest() // This releases the line, for which a later exec would wait.
	}
	if !found.question.SameAs(r.question) {
		r.question = found.question
		found.events = append(found.events, event.ScreenChanged{Dialog: r.question})
	}
	return append(found.events, r.status())
}

func (r *repl) observeMode(view session.View, phase turn.Phase) observation {
	switch {
	case r.mode == starting && r.profile.Prompt.Matches(view.BeforeCursor()):
		r.rest()
	case r.mode == atPrompt && phase == turn.BetweenTurns && !r.Free():
		r.beginTurn(runningPersonsLine)
	case r.mode == starting, r.mode == atPrompt:
		// Nothing has happened.
	case r.turn.abandoned:
		return observation{events: []event.Event{r.endTurn()}}
	case r.mode == runningOurLine:
		return r.observeOurLine(view)
	default:
		return observation{events: r.observePersonsLine(view)}
	}
	return observation{}
}

func (r *repl) status() event.StatusReported {
	switch {
	case r.mode == atPrompt:
		return event.StatusReported{Activity: event.Idle, Starts: r.starts}
	case r.question != nil:
		return event.StatusReported{Activity: event.Blocked, Starts: r.starts, Kind: event.Input}
	default:
		return event.StatusReported{Activity: event.Working, Starts: r.starts}
	}
}

// observeOurLine takes any prompt for the end of a line that is not the last, since a continuation has a prompt
// of its own. After the last line, only the profile's prompt is the end.
func (r *repl) observeOurLine(view session.View) observation {
	var found observation
	if !r.turn.promptReported {
		r.turn.promptReported = true
		found.events = append(found.events, event.PromptRecorded{Text: r.turn.prompt})
	}
	beforeCursor, hasPrompted := r.command.Waiting()
	hasMoreLines := len(r.turn.linesLeft) > 0 && !r.turn.interrupted
	lineIsDone := hasPrompted && (hasMoreLines || r.profile.Prompt.Matches(beforeCursor))
	if lineIsDone || r.turn.revision != view.Revision() {
		r.turn.revision = view.Revision()
		r.turn.outputs[len(r.turn.outputs)-1] = r.command.Output(lineIsDone)
		found.events = append(found.events, event.OutputGrew{Text: joinOutputs(r.turn.outputs)})
	}
	switch {
	case lineIsDone && hasMoreLines:
		found.events = append(found.events, event.NextLineAwaited{})
	case lineIsDone:
		found.events = append(found.events, r.endTurn())
	default:
		found.question = r.readQuestion(beforeCursor, hasPrompted)
	}
	return found
}

func joinOutputs(outputs []string) string {
	printed := slices.DeleteFunc(slices.Clone(outputs), func(output string) bool { return output == "" })
	return strings.Join(printed, "\n")
}

// readQuestion returns nil unless the program has been waiting for a line for a while, with a prompt of its own
// or without any.
func (r *repl) readQuestion(beforeCursor string, hasPrompted bool) *event.Dialog {
	if time.Since(r.screenChangedAt) < r.profile.Debounce() {
		return nil
	}
	showsPrompt := hasPrompted && strings.TrimSpace(beforeCursor) != ""
	if !showsPrompt && !r.command.NeedsInput() {
		return nil
	}
	output := r.turn.outputs[len(r.turn.outputs)-1]
	lastLine := output[strings.LastIndexByte(output, '\n')+1:]
	return &event.Dialog{Text: cmp.Or(beforeCursor, lastLine)}
}

// observePersonsLine takes the first line after the prompt for the person's message, and the rest for the reply.
func (r *repl) observePersonsLine(view session.View) []event.Event {
	beforeCursor, hasPrompted := r.command.Waiting()
	isDone := hasPrompted && r.profile.Prompt.Matches(beforeCursor)
	if !isDone && r.turn.revision == view.Revision() {
		return nil
	}
	r.turn.revision = view.Revision()

	var events []event.Event
	prompt, reply, hasLineEnd := strings.Cut(r.command.Output(isDone), "\n")
	isWholePrompt := strings.TrimSpace(prompt) != "" && (hasLineEnd || isDone)
	if isWholePrompt && !r.turn.promptReported && r.command.Entered() {
		r.turn.promptReported = true
		events = append(events, event.PromptRecorded{Text: prompt})
	}
	if isDone {
		reply = withoutTrailingPrompts(reply, beforeCursor)
	}
	if r.turn.promptReported {
		events = append(events, event.OutputGrew{Text: strings.TrimLeft(reply, "\n")})
	}
	if isDone {
		events = append(events, r.endTurn())
	}
	return events
}

// withoutTrailingPrompts removes the prompts that empty lines have brought. An agentInput ends in such a line.
func withoutTrailingPrompts(reply, prompt string) string {
	lines := strings.Split(reply, "\n")
	for len(lines) > 0 && strings.TrimSpace(lines[len(lines)-1]) == strings.TrimSpace(prompt) {
		lines = lines[:len(lines)-1]
	}
	return strings.Join(lines, "\n")
}
