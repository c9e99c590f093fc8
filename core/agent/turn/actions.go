package turn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/fault"
)

// action is what a transition does. It changes the machine's notes and asks for effects.
type action func(*Machine)

func inOrder(first, second action) action {
	return func(m *Machine) {
		first(m)
		second(m)
	}
}

func (m *Machine) emit(effect Effect) { m.effects = append(m.effects, effect) }

// The launch, and the start of a turn.

func becomeReady(m *Machine) {
	m.ready = true
	m.emit(Ready{})
}

// joinFirstTurn makes all messages so far a part of the turn that a prompt among the arguments has started.
func joinFirstTurn(m *Machine) {
	m.openTurn("")
	if len(m.conversation.Messages) == 0 {
		m.conversation.Join()
	}
	m.emit(Opened{FirstMessage: 0})
}

func joinTurn(m *Machine) {
	m.openTurn("")
	m.conversation.Join()
	m.emit(Opened{FirstMessage: len(m.conversation.Messages)})
}

func submitPrompt(m *Machine) {
	m.turn.readingsBefore = m.readings.bySource
	m.turn.screenChangesBefore = m.signals.screenChanges
	m.turn.promptsBefore = m.signals.prompts
	m.signals.lastReply = "" // A slash command has no hook that would clear it.
	m.emit(Submit{Text: m.turn.prompt})
}

func pressEnterAgain(m *Machine) {
	m.turn.extraEnters++
	m.pressKey(Enter, "the prompt")
}

func submitNextLine(m *Machine) {
	m.signals.nextLineAwaited = false
	m.emit(SubmitNextLine{})
}

func reportTaken(m *Machine) { m.emit(Taken{}) }

// A dialog.

func expectStartupDialog(m *Machine) {
	expectDialog(m)
	m.dialog.kind = event.Startup
}

func expectDialog(m *Machine) {
	if m.dialog.drawing != 0 {
		m.previousDialog = m.dialog
	}
	m.dialog = dialogNotes{kind: m.reading().kind, startsBefore: m.readings.bySource[FromStatus].starts}
}

func noteDialogDrawn(m *Machine) {
	m.dialog.drawing = m.signals.drawing
	m.dialog.drawnAt = m.now
}

func offerDialog(m *Machine) {
	m.dialog.offered = m.signals.screen.Dialog
	subject := m.subject()
	if len(subject.Calls) > 0 && callKnown(m) {
		m.dialog.call = &subject.Calls[0]
	}
	m.dialog.requestsBefore = m.signals.requests
	m.dialog.unrequestedCall = m.signals.unrequestedCall
	if planAwaitsAnswer(m) {
		m.notePlanOffered()
	}
	m.emit(Offered{Kind: m.dialog.kind, Dialog: m.dialog.offered, Subject: subject})
}

// withdrawDialog notes a drawing that has only completed the dialog, so that it is not taken for the next one.
func withdrawDialog(m *Machine) {
	if m.dialog.confirmed && dialogHasOnlyGrown(m) {
		m.dialog.drawing = m.signals.drawing
	}
	m.emit(Withdrawn{})
}

func noteAnswer(m *Machine) { m.turn.user.denied = m.dialog.answer.denies }

func noteConfirmed(m *Machine) {
	m.dialog.confirmed = true
	if m.dialog.kind == event.Permission && m.dialog.call != nil {
		m.turn.decidedCall = m.dialog.call.ToolCallID
	}
}

func typeLine(m *Machine) { m.emit(TypeLine{Text: m.dialog.answer.line}) }

func typeAnswer(m *Machine) {
	noteConfirmed(m)
	m.press = pressNotes{name: "the answer to its dialog"}
	typeLine(m)
}

func fillQuestion(m *Machine) { m.emit(*m.dialog.answer.fill) }

func finishQuestion(m *Machine) {
	key := Enter
	if m.dialog.offered.Multiple {
		key = DoneKey
	}
	noteConfirmed(m)
	m.pressKey(key, "the answer to its question")
}

// Keys.

func (m *Machine) pressKey(key Key, name string) {
	m.press = pressNotes{key: key, name: name, firstAt: m.now, screenChangesBefore: m.signals.screenChanges}
	m.emit(Press{Key: key})
}

func pressAgain(m *Machine) { m.emit(Press{Key: m.press.key}) }

func pressDeny(m *Machine) {
	noteConfirmed(m)
	m.pressKey(DenyKey, "the key that denies")
}

func pressEnter(m *Machine) {
	noteConfirmed(m)
	m.pressKey(Enter, "the answer to its dialog")
}

func pressArrow(m *Machine) {
	shown := m.signals.screen.Dialog
	m.dialog.markBefore = shown.Marked
	m.dialog.moves++
	m.pressKey(ArrowToward(shown, m.dialog.answer.option), "the arrow keys")
}

func pressClear(m *Machine) {
	m.turn.clearPresses++
	m.pressKey(ClearKey, "the key that clears")
}

// An interrupt.

func noteInterrupt(m *Machine) {
	m.turn.cancelRequested = false
	m.turn.user.interrupted = true
}

func pressInterrupt(m *Machine) { m.pressKey(InterruptKey, "the interrupt key") }

func assumeAborted(m *Machine) { m.conversation.Abort() }

// countAsInterrupted is for a panel that has been closed, whatever the program records of that.
func countAsInterrupted(m *Machine) { m.turn.outcome = Interrupted }

// The end of a turn.

func noteLastReading(m *Machine) { m.turn.lastReading = m.reading() }

// takeReplyFromHook is for a transcript that has not come in time.
func takeReplyFromHook(m *Machine) {
	if !m.conversation.HasReply() {
		m.conversation.Apply(event.Said{Text: m.signals.lastReply})
	}
}

func decideOutcome(m *Machine) {
	m.turn.outcome = outcome(m.turn.user, m.conversation.Progress())
	if promptVetoed(m) {
		m.turn.outcome = Blocked
	}
	// An agent that only a profile describes may put the prompt back even after its reply has begun.
	mayBeWithdrawn := !m.conversation.HasReply() || m.settings.RecordsNoEnd
	isWithdrawn := m.turn.outcome == Interrupted && mayBeWithdrawn
	m.turn.promptPutBack = isWithdrawn || promptRefused(m)
}

func settle(m *Machine) { m.emit(Settle{}) }

func finishTurn(m *Machine) {
	m.conversation.Close()
	m.emit(Finished{Outcome: m.turn.outcome})
}

// Failures.

func (m *Machine) fail(failure *fault.Error) {
	m.failed = true
	m.emit(Failed{Err: failure})
}

func failOnDialog(m *Machine) {
	const message = "%s shows a dialog that is not a permission or a question"
	const advice = "Close it with interrupt, answer it with keys, " +
		"or add the setting that prevents it to the profile's config."
	m.fail(fault.New(fault.UnexpectedDialog, message, m.settings.Name).Suggest(advice))
}

func failAsNotTaken(m *Machine) {
	m.fail(fault.New(fault.AgentFailed, "%s did not take the prompt %s", m.settings.Name, fault.Quote(m.turn.prompt)))
}

func failAsNotDrawn(m *Machine) {
	const message = "%s has announced another dialog, but still shows the one that was answered"
	m.fail(fault.New(fault.AgentFailed, message, m.settings.Name))
}

func failOnKey(m *Machine) {
	m.fail(fault.New(fault.AgentFailed, "%s did not react to %s", m.settings.Name, m.press.name))
}

func failWithProgramsError(m *Machine) {
	recorded := m.conversation.Progress()
	m.fail(serviceFailure(cmp.Or(recorded.Failure, m.turn.lastReading.failure), recorded.HTTPStatus))
}

func failIfCommandUnknown(m *Machine) {
	words := strings.Fields(m.turn.prompt)
	if len(words) > 0 && slices.Contains(m.signals.screen.UnknownCommands, words[0]) {
		m.fail(fault.New(fault.AgentFailed, "%s has no command %s", m.settings.Name, words[0]))
	}
}
