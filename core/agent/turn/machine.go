// Package turn is the state machine that takes a prompt through any agent: it enters the prompt, sees that it was
// taken, offers dialogs, answers or interrupts, and decides how the turn has ended.
//
// The machine is pure. It has no I/O, no goroutine and no clock. Events and the time go in through Observe. Step
// returns effects, which the caller carries out. Read the files in this order:
//
//	states.go       the states
//	transitions.go  the table: in each state, which trigger leads to which action and to which next state
//	triggers.go     the triggers, which are questions about the events so far
//	repaint.go      the triggers that tell a dialog that is still drawn from an equal one that follows it
//	subject.go      which call a dialog is about, and whether the screen shows all of it
//	actions.go      the actions, which note things and ask for effects
//	effects.go      the effects
//	answer.go       what a caller's answer means for a dialog
//	plan.go         the triggers and actions for a dialog that follows the end of a turn
//	failure.go      the error of a turn that the model's service has failed
//	outcome.go      how a turn has ended
//	activity.go     how the status, the hooks and the screen each tell what the program is doing
package turn

import (
	"time"

	"github.com/tuiharness/tuiharness/core/agent/conversation"
	"github.com/tuiharness/tuiharness/core/agent/event"
)

// Settings are all that the machine knows of the program.
type Settings struct {
	// Name is for messages.
	Name string
	// Sources tell what the program is doing. The first that knows anything is believed. There is at least one.
	Sources []Source
	// Debounce is how long the screen must stay the same to count as still.
	Debounce time.Duration
	// DialogDelay is how long a new dialog ignores keys.
	DialogDelay time.Duration
	// MayStartWithPrompt says that the program's last argument may be a prompt.
	MayStartWithPrompt bool
	// CanClearInput says that there is a key that empties the input box.
	CanClearInput bool
	// MayLoseEnter says that the program may take the Enter after a prompt for a part of the paste.
	MayLoseEnter bool
	// CountsRequests says that the status has a new start for each request, so it tells one dialog from the next.
	CountsRequests bool
	// InterruptOnce says that the program may ignore the interrupt key, so the key is pressed once for each
	// request and the turn goes on until the program ends it.
	InterruptOnce bool
	// HooksAnswerDialogs says that the program shows a dialog while a hook that may answer it is still running.
	HooksAnswerDialogs bool
	// RecordsNoEnd and RecordsNoCalls say that no record of a turn's end, or of a tool call, is to be waited for.
	RecordsNoEnd   bool
	RecordsNoCalls bool
	// ImpliedArguments are those of a call that its dialog need not show, because they only make it ask.
	ImpliedArguments []string
}

// Machine follows one program from its launch through all of its turns. It is not safe for concurrent use.
type Machine struct {
	settings     Settings
	table        map[State][]transition
	conversation *conversation.Conversation

	state State
	// enteredAt is the time of the first step in this state. It is zero until then, so that the time that an
	// effect takes does not count against the state that follows it.
	enteredAt time.Time
	now       time.Time
	// ready says that the program has started.
	ready bool
	// failed says that the latest turn has failed.
	failed bool

	signals  signals
	readings readings
	turn     turnNotes
	dialog   dialogNotes
	// previousDialog is the last one before dialog that was drawn.
	previousDialog dialogNotes
	press          pressNotes
	// effects are those of the step that is being taken.
	effects []Effect
}

// turnNotes are what the machine remembers about the current turn.
type turnNotes struct {
	// prompt is "" for a turn that the program or a person has started.
	prompt string
	// readingsBefore and the two counts after it are from when the prompt was submitted.
	readingsBefore      map[Source]reading
	screenChangesBefore int
	promptsBefore       int
	// planOffered says that the dialog about the latest plan has been offered.
	planOffered bool
	// decidedCall is the id of the latest call that a caller has approved or denied.
	decidedCall string
	// cancelRequested says that a caller has asked for an interrupt that has not been started yet.
	cancelRequested bool
	user            userActions
	// lastReading is the one that showed the work to be over.
	lastReading reading
	outcome     Outcome
	// promptPutBack says that the program may have put the prompt back into its input box.
	promptPutBack bool
	clearPresses  int
	// extraEnters counts the times that Enter has been pressed again for the prompt.
	extraEnters int
}

// pressNotes are about the key whose effect is awaited.
type pressNotes struct {
	key Key
	// name is what a message calls the key.
	name    string
	firstAt time.Time
	// screenChangesBefore is from the first press.
	screenChangesBefore int
}

// New returns a machine in the state Starting, which keeps the conversation up to date.
func New(settings Settings, c *conversation.Conversation) *Machine {
	return &Machine{settings: settings, table: transitions(settings), conversation: c, state: Starting}
}

// State returns the current state.
func (m *Machine) State() State { return m.state }

// Observe takes in events that have happened by now, without taking a transition.
func (m *Machine) Observe(now time.Time, events []event.Event) {
	m.now = now
	for _, each := range events {
		switch each := each.(type) {
		case event.ReplyGrew:
			m.conversation.Draft(each.Text)
		case event.Signal:
			m.signals.apply(each, now)
		case event.Record:
			m.conversation.Apply(each)
		}
	}
}

// Step takes the first of the state's transitions that is due, if any is. After one, the caller carries out its
// effects, observes the program again and takes the next step without waiting.
func (m *Machine) Step() (effects []Effect, moved bool) {
	if m.enteredAt.IsZero() {
		m.enteredAt = m.now
	}
	m.readings = m.read()
	for _, next := range m.table[m.state] {
		if !m.isDue(next) {
			continue
		}
		m.effects = nil
		if next.do != nil {
			next.do(m)
		}
		m.enter(next.to)
		return m.effects, true
	}
	return nil, false
}

func (m *Machine) isDue(t transition) bool {
	if m.now.Sub(m.enteredAt) < t.after {
		return false
	}
	return t.on == nil || t.on(m)
}

func (m *Machine) enter(state State) {
	m.state = state
	m.enteredAt = time.Time{}
}

// Timeout returns the time until the state's next timed transition is due, if it has one.
func (m *Machine) Timeout() (left time.Duration, ok bool) {
	for _, each := range m.table[m.state] {
		if left := each.after - m.now.Sub(m.enteredAt); left > 0 {
			return left, true
		}
	}
	return 0, false
}

// NeedsPolling reports whether a transition may become due even if the screen stays as it is.
func (m *Machine) NeedsPolling() bool {
	return m.state != Idle || m.conversation.SubagentsAtWork() || m.stillFor() < 2*m.settings.Debounce
}

// Ask begins a turn with a prompt, whose message gets the id. The machine must be Idle.
func (m *Machine) Ask(id, prompt string) {
	m.openTurn(prompt)
	m.conversation.Ask(id, prompt)
	m.enter(AwaitingInputBox)
}

// ClosePanel begins a turn that only closes what the program shows. The machine must be Idle.
func (m *Machine) ClosePanel() {
	m.openTurn("")
	m.conversation.Join()
	m.Cancel()
	m.enter(Joined)
}

func (m *Machine) openTurn(prompt string) {
	m.turn = turnNotes{prompt: prompt}
	m.signals.nextLineAwaited = false
	m.signals.wasBusy = m.signals.screen.Busy
	m.failed = false
}

// Cancel asks for the current turn to be interrupted.
func (m *Machine) Cancel() { m.turn.cancelRequested = true }

// Fail tells the machine of a failure that it cannot see, such as an effect's. It ends the turn, if there is one.
func (m *Machine) Fail() {
	m.failed = true
	if m.state != Idle {
		m.enter(Ending)
	}
}
