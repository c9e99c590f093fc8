package turn

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

// trigger is a question about the events so far. It changes nothing.
type trigger func(*Machine) bool

// both holds when both of its triggers do.
func both(first, second trigger) trigger {
	return func(m *Machine) bool { return first(m) && second(m) }
}

// What the program is doing.

func launching(m *Machine) bool { return !m.ready }

func blocked(m *Machine) bool { return m.reading().activity == event.Blocked }

// atRest holds when the program neither works nor waits at a dialog.
func atRest(m *Machine) bool { return m.reading().activity != event.Working && !blocked(m) }

// workBegan holds when the program has started work since the prompt was submitted, or since its launch.
func workBegan(m *Machine) bool {
	return m.reading().starts > m.turn.readingsBefore[m.readings.believed].starts
}

// workingUnasked does not take a screen that merely changes for a turn, because a person may be typing.
func workingUnasked(m *Machine) bool {
	if onlyScreenKnows(m) && !m.signals.screen.Busy {
		return false
	}
	return m.reading().activity == event.Working
}

func onlyScreenKnows(m *Machine) bool { return m.readings.believed == FromScreen }

func readingChanged(m *Machine) bool { return m.reading() != m.turn.lastReading }

// lastTurnDidNotFail keeps a dialog that has failed one turn from starting the next.
func lastTurnDidNotFail(m *Machine) bool { return !m.failed }

// The prompt.

func mayStartWithPrompt(m *Machine) bool { return m.settings.MayStartWithPrompt }

func promptHooked(m *Machine) bool { return m.signals.prompts > 0 }

func promptRecorded(m *Machine) bool { return !m.conversation.Progress().PromptUnrecorded }

// enterSeemsLost holds when a program sits at its input box after a prompt. Its guard against an Enter in a paste is a
// timer, which can run late under load, so no pause is long enough. An Enter in an empty box does nothing.
func enterSeemsLost(m *Machine) bool {
	if !m.isStill() || m.turn.extraEnters >= maxExtraEnters {
		return false
	}
	if commandInInputBox(m) {
		return true
	}
	return m.settings.MayLoseEnter && m.signals.screen.LooksReady()
}

// commandInInputBox holds when a slash command has not been sent, as while its completions are still being loaded.
func commandInInputBox(m *Machine) bool {
	screen := m.signals.screen
	isCommand := strings.HasPrefix(m.turn.prompt, "/")
	return isCommand && !screen.DialogShown && strings.Contains(screen.InputBox, m.turn.prompt)
}

func nextLineAwaited(m *Machine) bool { return m.signals.nextLineAwaited }

// sessionLoaded holds unless the program says that it is still setting up its session. A setting may keep it from ever
// saying otherwise, so that is believed only for a while.
func sessionLoaded(m *Machine) bool { return !m.signals.loading || m.stillFor() >= firstStatusLag }

// commandAnswered holds when a slash command or a shell escape, which need no work, has changed the screen. A shell
// escape's output is its reply, so its record is waited for.
func commandAnswered(m *Machine) bool {
	hasSettled := m.signals.screenChanges > m.turn.screenChangesBefore && m.isStill()
	if strings.HasPrefix(m.turn.prompt, "!") {
		return hasSettled && (endRecorded(m) || m.stillFor() >= transcriptLag)
	}
	return hasSettled && strings.HasPrefix(m.turn.prompt, "/") && !commandInInputBox(m)
}

// A dialog.

func dialogShown(m *Machine) bool { return m.signals.screen.DialogShown }

func noDialogShown(m *Machine) bool { return !dialogShown(m) }

func dialogKindKnown(m *Machine) bool { return m.reading().kind != "" }

func dialogReadable(m *Machine) bool { return m.signals.screen.Dialog != nil }

func dialogReplaced(m *Machine) bool { return m.signals.drawing != m.dialog.drawing }

// waitIsOver holds when the program no longer waits at the dialog that it has announced, or is to be interrupted.
func waitIsOver(m *Machine) bool {
	hasWorkedSince := m.readings.bySource[FromStatus].starts != m.dialog.startsBefore
	return !blocked(m) || hasWorkedSince || cancelRequested(m)
}

func dialogIsAboutNoCall(m *Machine) bool {
	return m.dialog.kind == event.Startup || m.dialog.kind == event.Input || planAwaitsAnswer(m)
}

// noHookMayAnswer holds when a dialog is left to the callers. A hook starts about when its dialog is drawn, and its
// answer takes as long to show as a key's. The first wait costs an approval nothing, as the dialog takes no keys yet.
func noHookMayAnswer(m *Machine) bool {
	if !m.settings.HooksAnswerDialogs || dialogIsAboutNoCall(m) {
		return true
	}
	return dialogTakesKeys(m) && !m.signals.hooksRunning && m.now.Sub(m.signals.hooksSeenAt) >= keyLag
}

// callKnown holds when the dialog is about no call, or the transcript has its call. Until the transcript has the
// latest call that a hook has named, an earlier one may seem to be pending.
func callKnown(m *Machine) bool {
	if dialogIsAboutNoCall(m) || m.settings.RecordsNoCalls {
		return true
	}
	hasLatest := m.signals.latestCall == "" || m.conversation.Has(m.signals.latestCall)
	return hasLatest && len(m.conversation.PendingCalls()) > 0 && noAnsweredCallLingers(m)
}

// noAnsweredCallLingers holds unless only the transcript tells of calls, and has none but that of the answered dialog.
func noAnsweredCallLingers(m *Machine) bool {
	pending := m.conversation.PendingCalls()
	return !m.settings.RecordsNoEnd || len(pending) != 1 || pending[0].ToolCallID != m.turn.decidedCall
}

// dialogGone holds when the dialog that was offered is past. The next one may look the same, so without a status,
// a new request or the result of the dialog's call counts too.
func dialogGone(m *Machine) bool {
	switch {
	case waitIsOver(m):
		return true
	case dialogReplaced(m) && !dialogOnlyCompleted(m):
		return true
	case m.readings.believed == FromStatus:
		return false
	default:
		return requestedAgain(m) || callHasResult(m)
	}
}

// requestedAgain does not count the dialog's own request, whose hook may finish after the dialog has been drawn.
func requestedAgain(m *Machine) bool {
	requests := m.signals.requests - m.dialog.requestsBefore
	ownWasOutstanding := m.dialog.unrequestedCall != "" && m.dialog.unrequestedCall == m.signals.latestCall
	if ownWasOutstanding {
		requests--
	}
	return requests > 0
}

func callHasResult(m *Machine) bool {
	return m.dialog.call != nil && !m.conversation.IsPending(m.dialog.call.ToolCallID)
}

func answered(m *Machine) bool { return m.dialog.answer != nil }

func dialogTakesKeys(m *Machine) bool { return m.now.Sub(m.dialog.drawnAt) >= m.settings.DialogDelay }

func asksForInput(m *Machine) bool { return m.dialog.kind == event.Input }

func answerIsLine(m *Machine) bool { return m.dialog.answer.isLine }

func answerNeedsFilling(m *Machine) bool { return m.dialog.answer.fill != nil }

// reviewsOurAnswers holds at a page that offers no choice, after a question that a caller has answered.
func reviewsOurAnswers(m *Machine) bool {
	return dialogReadable(m) && m.signals.screen.Dialog.IsReview && m.previousDialog.confirmed
}

func answerIsDenial(m *Machine) bool { return m.dialog.answer.isDenial }

func markIsOnAnswer(m *Machine) bool { return m.signals.screen.Dialog.Marked == m.dialog.answer.option }

func markMoved(m *Machine) bool { return m.signals.screen.Dialog.Marked != m.dialog.markBefore }

// markIsLost holds when the mark has moved more often than any dialog needs.
func markIsLost(m *Machine) bool { return m.dialog.moves == maxMoves }

// Keys and interrupts.

func cancelRequested(m *Machine) bool { return m.turn.cancelRequested }

func interruptsOnce(m *Machine) bool { return m.settings.InterruptOnce }

// stoppedWithoutRecord holds when only the screen shows that the work has stopped. Neither a hook nor a record
// need follow an interrupt.
func stoppedWithoutRecord(m *Machine) bool {
	return m.readings.believed == FromHooks && !m.signals.screen.Busy && m.isStill()
}

func notStopping(m *Machine) bool { return !m.signals.status.Stopping }

func pressedInVain(m *Machine) bool { return m.now.Sub(m.press.firstAt) >= ReactionLimit }

func keyChangedScreen(m *Machine) bool { return m.signals.screenChanges != m.press.screenChangesBefore }

// The end of a turn.

func stoppedByUser(m *Machine) bool { return m.turn.user.interrupted || m.turn.user.denied }

func endRecorded(m *Machine) bool { return !m.conversation.Progress().Open }

// workSeenWithoutEnd holds when no record of the end will come, but the program has shown its work and has stopped.
// One that has shown none may only be slow to start.
func workSeenWithoutEnd(m *Machine) bool {
	return m.settings.RecordsNoEnd && (!onlyScreenKnows(m) || m.signals.wasBusy)
}

// screenOnlyStalled holds when a screen that was taken for rest shows work or a dialog after all. Under load, a
// program can stand still for a while before it draws either.
func screenOnlyStalled(m *Machine) bool {
	return onlyScreenKnows(m) && (workingUnasked(m) || blocked(m))
}

func subagentsDone(m *Machine) bool { return !m.conversation.SubagentsAtWork() }

// promptRefused holds when the program has begun the turn without ever recording its prompt, as after a hook's veto.
func promptRefused(m *Machine) bool { return m.conversation.Progress().Begun && !promptRecorded(m) }

// promptVetoed tells a hook's veto where the program keeps no record of it: the hooks have got the prompt, but the turn
// has run to its end without it.
func promptVetoed(m *Machine) bool {
	wasHooked := m.signals.prompts > m.turn.promptsBefore
	endedEmpty := endRecorded(m) && !m.conversation.Progress().Aborted && !m.conversation.HasReply()
	return wasHooked && promptRefused(m) && endedEmpty && !workFailed(m)
}

// screenMayLag holds unless the turn's end is sure to have been painted. A hook can run ahead of the screen, and so
// can a status that no reply has preceded.
func screenMayLag(m *Machine) bool {
	return !m.conversation.HasReply() || promptRefused(m) || m.readings.believed == FromHooks
}

func promptPutBack(m *Machine) bool { return m.turn.promptPutBack }

func workFailed(m *Machine) bool {
	return m.turn.lastReading.activity == event.Failed || m.conversation.Progress().Failure != ""
}

// mayClear allows two presses for each row that the prompt may fill: one for its text and one for its line break.
func mayClear(m *Machine) bool {
	if !m.settings.CanClearInput || dialogShown(m) {
		return false
	}
	rows := 1 + strings.Count(m.turn.prompt, "\n") + len(m.turn.prompt)/m.signals.screen.Cols
	return m.turn.clearPresses <= 2*rows
}
