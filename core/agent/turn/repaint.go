package turn

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/thread"
)

// The status, a hook or the transcript can tell that a dialog is over, and even announce the next one, before the
// program has painted either. These triggers tell the dialog that is left on the screen from an equal new one.

// previousDialogStillDrawn holds when the screen has shown nothing but the previous dialog since that was drawn. A
// request for input cannot be left over, because it is reported only while the program reads the terminal.
func previousDialogStillDrawn(m *Machine) bool {
	if !dialogReadable(m) || m.dialog.kind == event.Input {
		return false
	}
	return m.signals.drawing == m.previousDialog.drawing
}

func previousDialogErased(m *Machine) bool { return !previousDialogStillDrawn(m) }

// kindMayRepeat rules out that an answered dialog comes back as one of another kind. Any other may still be waiting,
// because it was drawn before its own kind was reported.
func kindMayRepeat(m *Machine) bool {
	return !m.previousDialog.confirmed || m.previousDialog.kind == m.dialog.kind
}

// equalCallPending holds when a new call repeats that of the previous dialog, so that its dialog will look the same.
func equalCallPending(m *Machine) bool {
	previous := m.previousDialog.call
	if previous == nil || !callKnown(m) || m.conversation.IsPending(previous.ToolCallID) {
		return false
	}
	repeatsIt := func(pending thread.Part) bool { return areEqual(pending, *previous) }
	return slices.ContainsFunc(m.conversation.PendingCalls(), repeatsIt)
}

// callMayStillAsk holds unless the previous dialog's call is known to be over. Without a status or an answer that is
// never known, because the result that has ended the dialog may be that of a call that ran beside its own.
func callMayStillAsk(m *Machine) bool {
	previous := m.previousDialog.call
	endIsCertain := m.previousDialog.confirmed || m.readings.believed == FromStatus
	if previous == nil || !endIsCertain {
		return true
	}
	return m.conversation.IsPending(previous.ToolCallID) && callKnown(m)
}

// dialogOnlyCompleted holds when the dialog of one request has changed only its text, as when a diff is drawn late.
// The callers have had the whole call anyway. After the answer the next dialog may come, so the text may only grow.
func dialogOnlyCompleted(m *Machine) bool {
	if m.dialog.confirmed {
		return dialogHasOnlyGrown(m) && !callHasResult(m)
	}
	return offersTheSameDecision(m)
}

// offersTheSameDecision is for a program whose status would tell of another request.
func offersTheSameDecision(m *Machine) bool {
	countsRequests := m.settings.CountsRequests && m.readings.believed == FromStatus
	if !countsRequests || m.dialog.kind != event.Permission || m.dialog.call == nil || !dialogReadable(m) {
		return false
	}
	return slices.Equal(m.signals.screen.Dialog.Options, m.dialog.offered.Options)
}

// dialogHasOnlyGrown holds when the screen still shows each line of the dialog that was offered.
func dialogHasOnlyGrown(m *Machine) bool {
	if !offersTheSameDecision(m) {
		return false
	}
	shown := strings.Split(m.signals.screen.Dialog.Text, "\n")
	isGone := func(line string) bool { return !slices.Contains(shown, line) }
	return !slices.ContainsFunc(strings.Split(m.dialog.offered.Text, "\n"), isGone)
}
