package turn

import "time"

const (
	// ReactionLimit is how long a program may take to react to a prompt or a key, or to draw a dialog that it has
	// announced.
	ReactionLimit = 15 * time.Second
	// transcriptLag is how long the transcript is given to catch up with the screen. It usually needs 100 ms.
	transcriptLag = 3 * time.Second
	// lastRecordLag is how long a record is waited for that may never be written.
	lastRecordLag = 400 * time.Millisecond
	// argumentLag is how long a program is given to start on what may be a prompt among its arguments.
	argumentLag = 3 * time.Second
	// repaintLag is how long a dialog must outlast its end to count as an equal one, when no call tells which it is.
	repaintLag = 3 * time.Second
	// keyLag is how long a key that has been read is given to take effect, before it counts as dropped.
	keyLag = time.Second
	// clearLag is the same for the clear key, which may well have nothing to do.
	clearLag = 100 * time.Millisecond
	// maxExtraEnters bounds the keys for a prompt that the program does not take.
	maxExtraEnters = 3
)

// transition is due when the machine has been in its state for the time after, and its trigger holds. One with
// neither is always due.
type transition struct {
	after time.Duration
	on    trigger
	do    action
	to    State
}

// transitions returns all that the machine does by itself. In each state, the first transition that is due is taken.
// Three calls change the state from outside: Ask and ClosePanel leave Idle, and Fail leads from any turn to Ending.
func transitions(s Settings) map[State][]transition {
	// A key that has been read but has had no effect is pressed again, until ReactionLimit.
	keyDropped := keyLag + s.Debounce

	return map[State][]transition{
		// The launch.
		Starting: {
			{on: promptHooked, to: AwaitingFirstWork},
			{on: blocked, do: expectStartupDialog, to: AwaitingDialog},
			{on: both(atRest, mayStartWithPrompt), to: AwaitingArgumentPrompt},
			{on: both(atRest, sessionLoaded), do: becomeReady, to: Idle},
		},
		AwaitingArgumentPrompt: {
			{on: promptHooked, to: AwaitingFirstWork},
			{after: argumentLag, do: becomeReady, to: Idle},
		},
		AwaitingFirstWork: {
			{on: workBegan, do: inOrder(joinFirstTurn, becomeReady), to: Joined},
			{after: ReactionLimit, do: inOrder(joinFirstTurn, becomeReady), to: Joined},
		},

		// Between turns, and the start of one. Ask leads from Idle to AwaitingInputBox, and ClosePanel to Joined.
		Idle: {
			{on: workingUnasked, do: joinTurn, to: Joined},
			{on: both(blocked, lastTurnDidNotFail), do: joinTurn, to: Joined},
		},
		AwaitingInputBox: {
			{on: both(noDialogShown, sessionLoaded), do: submitPrompt, to: Submitted},
			{after: s.Debounce, on: dialogShown, do: failOnDialog, to: Ending},
		},
		Submitted: {
			{on: workBegan, do: reportTaken, to: Working},
			{on: commandAnswered, do: inOrder(reportTaken, failIfCommandUnknown), to: Clearing},
			{after: keyDropped, on: enterSeemsLost, do: pressEnterAgain, to: Submitted},
			{after: ReactionLimit, do: failAsNotTaken, to: Clearing},
		},
		Joined: {
			{on: both(cancelRequested, dialogShown), do: inOrder(noteInterrupt, pressInterrupt), to: ClosingPanel},
			{to: Working},
		},
		Working: {
			{on: both(atRest, stoppedByUser), do: noteLastReading, to: AwaitingStoppedPrompt},
			{on: atRest, do: noteLastReading, to: AwaitingTranscript},
			{on: nextLineAwaited, do: submitNextLine, to: Working},
			{on: both(cancelRequested, interruptsOnce), do: inOrder(noteInterrupt, pressInterrupt), to: Working},
			{on: cancelRequested, do: noteInterrupt, to: PreparingInterrupt},
			{on: both(blocked, dialogKindKnown), do: expectDialog, to: AwaitingDialog},
			{on: blocked, do: noteLastReading, to: UnknownDialog},
		},

		// A dialog.
		AwaitingDialog: {
			{on: waitIsOver, to: DialogClosed},
			{on: previousDialogStillDrawn, to: AwaitingRepaint},
			{on: dialogReadable, do: noteDialogDrawn, to: AwaitingCall},
			{on: onlyScreenKnows, do: failOnDialog, to: Ending},
			{after: ReactionLimit, do: failOnDialog, to: Ending},
		},
		// An equal dialog may follow with no frame in between, and then no repaint comes. The less that the kind and
		// the call speak for an equal one, the longer the screen must go on showing it.
		AwaitingRepaint: {
			{on: waitIsOver, to: DialogClosed},
			{on: previousDialogErased, to: DialogClosed},
			{after: s.Debounce, on: both(kindMayRepeat, equalCallPending), do: noteDialogDrawn, to: AwaitingCall},
			{after: repaintLag, on: both(kindMayRepeat, callMayStillAsk), do: noteDialogDrawn, to: AwaitingCall},
			{after: ReactionLimit, on: kindMayRepeat, do: noteDialogDrawn, to: AwaitingCall},
			{after: ReactionLimit, do: failAsNotDrawn, to: Ending},
		},
		AwaitingCall: {
			{on: waitIsOver, to: DialogClosed},
			{on: dialogReplaced, to: DialogClosed},
			{on: reviewsOurAnswers, do: pressEnter, to: Confirming},
			{on: both(callKnown, noHookMayAnswer), do: offerDialog, to: Asking},
			{after: transcriptLag, on: both(noAnsweredCallLingers, noHookMayAnswer), do: offerDialog, to: Asking},
			{after: ReactionLimit, on: noHookMayAnswer, do: offerDialog, to: Asking},
		},
		Asking: {
			{on: dialogGone, to: DialogClosed},
			{on: both(answered, dialogTakesKeys), do: noteAnswer, to: Answering},
		},
		Answering: {
			{on: dialogGone, to: DialogClosed},
			{on: asksForInput, do: typeLine, to: DialogClosed},
			{on: answerIsDenial, do: pressDeny, to: Confirming},
			{on: answerIsLine, do: typeAnswer, to: AwaitingNextPage},
			{on: answerNeedsFilling, do: fillQuestion, to: Filled},
			{on: markIsOnAnswer, do: pressEnter, to: Confirming},
			{on: markIsLost, do: failOnDialog, to: Ending},
			{do: pressArrow, to: MovingMark},
		},
		MovingMark: {
			{on: dialogGone, to: DialogClosed},
			{on: markMoved, to: Answering},
			{after: keyDropped, on: pressedInVain, do: failOnKey, to: Ending},
			{after: keyDropped, do: pressAgain, to: MovingMark},
		},
		Confirming: {
			{on: dialogGone, to: DialogClosed},
			{after: keyDropped, on: pressedInVain, do: failOnKey, to: Ending},
			{after: keyDropped, do: pressAgain, to: Confirming},
		},
		Filled: {
			{on: waitIsOver, to: DialogClosed},
			{do: inOrder(noteDialogDrawn, finishQuestion), to: AwaitingNextPage},
		},
		AwaitingNextPage: {
			{on: dialogGone, to: DialogClosed},
			{after: ReactionLimit, do: failOnKey, to: Ending},
		},
		DialogClosed: {
			{on: launching, do: withdrawDialog, to: Starting},
			{on: planAccepted, do: withdrawDialog, to: AwaitingPlanWork},
			{on: planRefused, do: inOrder(withdrawDialog, assumeAborted), to: Working},
			{do: withdrawDialog, to: Working},
		},
		AwaitingPlanDialog: {
			{on: blocked, to: Working},
			{after: transcriptLag, to: Deciding},
		},
		AwaitingPlanWork: {
			{on: workBegan, do: expectAnotherPlan, to: Working},
			{after: ReactionLimit, do: failOnKey, to: Ending},
		},
		UnknownDialog: {
			{on: readingChanged, to: Working},
			{after: s.Debounce, do: failOnDialog, to: Ending},
		},

		// An interrupt. The key is repeated only during work: at the prompt, it would open the program's history.
		PreparingInterrupt: {
			{on: atRest, to: Working},
			{on: promptRecorded, do: pressInterrupt, to: Interrupting},
			{on: stoppedWithoutRecord, do: assumeAborted, to: Working},
			{after: keyLag, do: pressInterrupt, to: Interrupting},
		},
		Interrupting: {
			{on: atRest, to: Working},
			{on: stoppedWithoutRecord, do: assumeAborted, to: Working},
			{after: keyDropped, on: pressedInVain, do: failOnKey, to: Ending},
			{after: keyDropped, on: notStopping, do: pressAgain, to: Interrupting},
		},
		ClosingPanel: {
			{on: noDialogShown, do: countAsInterrupted, to: Ending},
			{after: keyDropped, on: pressedInVain, do: failOnKey, to: Ending},
			{after: keyDropped, do: pressAgain, to: ClosingPanel},
		},

		// The end of a turn.
		AwaitingTranscript: {
			{on: planDialogIsDue, to: AwaitingPlanDialog},
			{on: endRecorded, to: AwaitingSubagents},
			{on: screenOnlyStalled, to: Working},
			{after: lastRecordLag, on: workSeenWithoutEnd, to: AwaitingSubagents},
			{after: transcriptLag, do: takeReplyFromHook, to: AwaitingSubagents},
		},
		AwaitingSubagents: {
			{on: subagentsDone, to: Deciding},
			{after: lastRecordLag, to: Deciding},
		},
		AwaitingStoppedPrompt: {
			{on: promptRecorded, to: AwaitingAbort},
			{after: transcriptLag, to: AwaitingAbort},
		},
		AwaitingAbort: {
			{on: endRecorded, to: Deciding},
			{after: lastRecordLag, to: Deciding},
		},
		Deciding: {
			{on: screenMayLag, do: inOrder(decideOutcome, settle), to: Checking},
			{do: decideOutcome, to: Checking},
		},
		Checking: {
			{on: promptPutBack, do: failIfCommandUnknown, to: Clearing},
			{on: workFailed, do: failWithProgramsError, to: Ending},
			{do: failIfCommandUnknown, to: Ending},
		},
		Clearing: {
			{on: mayClear, do: pressClear, to: AwaitingClear},
			{to: Ending},
		},
		AwaitingClear: {
			{on: keyChangedScreen, to: Clearing},
			{after: clearLag, to: Ending},
		},
		Ending: {
			{do: finishTurn, to: Idle},
		},
	}
}
