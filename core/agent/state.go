package agent

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Clients receive and upload the whole state with each request, so it is kept to a size that they can hold.
// A turn's own result has everything.
const (
	maxStateTextBytes = 256 << 10
	maxStateBytes     = 4 << 20
	cutMark           = "\n[the middle is left out]\n"
	// partOverheadBytes is about what a part's ids and keys take.
	partOverheadBytes = 150
)

// ThreadState is the thread's state, with the number of its change.
type ThreadState struct {
	Revision int64        `json:"revision"`
	State    thread.State `json:"state"`
}

// Extras is what the thread's state has of its terminal. The screen stays out, for its size.
type Extras struct {
	Session    int64  `json:"session"`
	ScreenHash string `json:"screenHash"`
}

// Watch returns the state once its revision is not after, or the program has gone. Without after, it returns at once.
func (a *Agent) Watch(ctx context.Context, after *int64) (ThreadState, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	err := a.await(ctx, forever, "the thread to change", func() bool { return after == nil || a.revision != *after || a.over })
	return a.threadState(), err
}

func (a *Agent) threadState() ThreadState {
	c := a.main.conversation
	state := thread.State{
		Messages: a.main.recentMessages(), Queue: []thread.Queued{}, Files: c.files, Todos: c.todos, Title: c.title,
		Status: thread.Status{Phase: thread.Idle}, Interrupt: a.pending, Error: threadError(a.failure), Extras: Extras{a.handle, a.view.Hash()},
	}
	for _, t := range a.queue {
		state.Queue = append(state.Queue, thread.Queued{ID: t.id, Parts: thread.Text(cut(t.prompt))})
	}
	if a.isRunning() {
		state.Status.Phase = thread.Running
	}
	return ThreadState{a.revision, state}
}

func threadError(failure *fault.Error) *thread.Error {
	if failure == nil {
		return nil
	}
	return &thread.Error{Message: failure.Headline(), Code: string(failure.Code)}
}

// recentMessages returns the latest turn, and as many before it as fit.
func (c *chain) recentMessages() (recent thread.Messages) {
	size, end := 0, len(c.messages)
	for _, start := range slices.Backward(c.prompts) {
		var turn thread.Messages
		for _, message := range slices.Backward(c.messages[start:end]) {
			message.Parts = slices.Clone(message.Parts)
			for index := range message.Parts {
				size += shorten(&message.Parts[index])
			}
			turn = append(turn, message)
		}
		if size > maxStateBytes && len(recent) > 0 {
			break
		}
		recent, end = append(recent, turn...), start
	}
	if slices.Reverse(recent); len(recent) > 0 {
		recent[0].ParentID = nil
	}
	return recent
}

// shorten returns about how many bytes the part has then.
func shorten(part *thread.Part) (size int) {
	if part.Text != nil {
		part.Text = new(cut(*part.Text))
		size += len(*part.Text)
	}
	if output, ok := part.Output.(string); ok {
		output = cut(output)
		part.Output, size = output, size+len(output)
	}
	if len(part.Input) > maxStateTextBytes {
		part.Input, _ = json.Marshal(cut(string(part.Input))) // any string can be encoded
	}
	return size + len(part.Input) + partOverheadBytes
}

func cut(text string) string {
	if len(text) <= maxStateTextBytes {
		return text
	}
	const half = maxStateTextBytes / 2 // the end has the result, or the error
	return strings.ToValidUTF8(text[:half]+cutMark+text[len(text)-half:], "")
}
