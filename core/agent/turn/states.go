package turn

// State is where the machine stands. Most states are a wait, and their names say what for.
//
//	launch ──> Idle ──> prompt ──> Working ──> end of the turn ──> Idle
//	                                │   ▲
//	                                ▼   │
//	                         dialog or interrupt
type State string

// The launch.
const (
	// Starting lasts until the program takes prompts.
	Starting State = "Starting"
	// AwaitingArgumentPrompt gives the program time to start on its last argument, which may be a prompt.
	AwaitingArgumentPrompt State = "AwaitingArgumentPrompt"
	// AwaitingFirstWork follows a prompt among the arguments, because a program reports itself idle before it
	// starts on one.
	AwaitingFirstWork State = "AwaitingFirstWork"
)

// Between turns, and the start of one.
const (
	// Idle is the time between turns.
	Idle State = "Idle"
	// AwaitingInputBox keeps a prompt from being typed into a panel.
	AwaitingInputBox State = "AwaitingInputBox"
	// Submitted waits for a sign that the program has taken the prompt.
	Submitted State = "Submitted"
	// Joined is the start of a turn for which there is nothing to type.
	Joined State = "Joined"
	// Working lasts while the program works on the turn.
	Working State = "Working"
)

// A dialog.
const (
	// AwaitingDialog waits for a dialog that the program has announced to be drawn.
	AwaitingDialog State = "AwaitingDialog"
	// AwaitingRepaint waits for the previous dialog to leave the screen, so that it is not taken for the next.
	AwaitingRepaint State = "AwaitingRepaint"
	// AwaitingCall waits for the transcript to have the tool call that the dialog is about, and for the hooks that
	// may answer it.
	AwaitingCall State = "AwaitingCall"
	// Asking offers the dialog to the callers. A person may also answer it at the keyboard.
	Asking State = "Asking"
	// Answering picks the next key for the answer.
	Answering State = "Answering"
	// MovingMark waits for an arrow key to move the dialog's mark.
	MovingMark State = "MovingMark"
	// Confirming waits for the dialog to close after the answer's last key.
	Confirming State = "Confirming"
	// Filled follows the checking of a question's options and the typing of its text.
	Filled State = "Filled"
	// AwaitingNextPage waits for such a question to go. No key is repeated, since it could answer the next one.
	AwaitingNextPage State = "AwaitingNextPage"
	// DialogClosed goes back to what the dialog has held up.
	DialogClosed State = "DialogClosed"
	// AwaitingPlanDialog waits for the dialog that follows a turn with a plan.
	AwaitingPlanDialog State = "AwaitingPlanDialog"
	// AwaitingPlanWork waits for the work on a plan that was approved.
	AwaitingPlanWork State = "AwaitingPlanWork"
	// UnknownDialog gives a dialog of no known kind a moment to go away by itself.
	UnknownDialog State = "UnknownDialog"
)

// An interrupt.
const (
	// PreparingInterrupt waits for the program to record the prompt, because it may drop a key that comes earlier.
	PreparingInterrupt State = "PreparingInterrupt"
	// Interrupting waits for the interrupt key to stop the work.
	Interrupting State = "Interrupting"
	// ClosingPanel waits for the interrupt key to close a panel.
	ClosingPanel State = "ClosingPanel"
)

// The end of a turn.
const (
	// AwaitingTranscript waits for the transcript to catch up with a turn that has run to its end.
	AwaitingTranscript State = "AwaitingTranscript"
	// AwaitingSubagents does the same for the subagents' transcripts.
	AwaitingSubagents State = "AwaitingSubagents"
	// AwaitingStoppedPrompt waits for the transcript to have the prompt of a turn that was denied or interrupted.
	AwaitingStoppedPrompt State = "AwaitingStoppedPrompt"
	// AwaitingAbort waits briefly for the record of that turn's end, which may never come.
	AwaitingAbort State = "AwaitingAbort"
	// Deciding works out the turn's outcome.
	Deciding State = "Deciding"
	// Checking looks for a failure, and for a prompt that was put back into the input box.
	Checking State = "Checking"
	// Clearing takes a prompt out of the input box, where the next one would be added to it.
	Clearing State = "Clearing"
	// AwaitingClear sees whether the clear key has still found something to delete.
	AwaitingClear State = "AwaitingClear"
	// Ending hands the turn back to the callers.
	Ending State = "Ending"
)

// Phase is the part of the state that an adapter needs to know.
type Phase int

// The phases.
const (
	Launching Phase = iota
	BetweenTurns
	InTurn
)

// Phase returns the current phase.
func (m *Machine) Phase() Phase {
	switch {
	case !m.ready:
		return Launching
	case m.state == Idle:
		return BetweenTurns
	default:
		return InTurn
	}
}
