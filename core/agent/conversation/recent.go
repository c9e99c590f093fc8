package conversation

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/thread"
)

// Clients receive and upload the whole state with each request, so it is kept to a size that they can hold.
// A turn's own result has everything.
const (
	maxTextBytes   = 256 << 10
	maxRecentBytes = 4 << 20
	cutMark        = "\n[the middle is left out]\n"
	// partOverheadBytes is about what a part's ids and keys take.
	partOverheadBytes = 150
)

// Recent returns a copy of the latest turn and of as many before it as fit in a state, with long texts cut.
func (c *Conversation) Recent() thread.Messages {
	var newestFirst thread.Messages
	size := 0
	end := len(c.Messages)
	for _, start := range slices.Backward(c.main.turnStarts) {
		var turn thread.Messages
		for _, message := range slices.Backward(c.Messages[start:end]) {
			message.Parts = slices.Clone(message.Parts)
			for index := range message.Parts {
				size += shorten(&message.Parts[index])
			}
			turn = append(turn, message)
		}
		if size > maxRecentBytes && len(newestFirst) > 0 {
			break
		}
		newestFirst = append(newestFirst, turn...)
		end = start
	}
	if len(newestFirst) > 0 {
		newestFirst[len(newestFirst)-1].ParentID = nil
	}
	slices.Reverse(newestFirst)
	return c.withDraft(newestFirst)
}

// shorten cuts a part's texts, and returns about how many bytes the part then has.
func shorten(part *thread.Part) int {
	size := partOverheadBytes
	if part.Text != nil {
		part.Text = new(Cut(*part.Text))
		size += len(*part.Text)
	}
	if output, ok := part.Output.(string); ok {
		output = Cut(output)
		part.Output = output
		size += len(output)
	}
	if len(part.Input) > maxTextBytes {
		part.Input, _ = json.Marshal(Cut(string(part.Input))) // Any string can be encoded.
	}
	return size + len(part.Input)
}

// Cut leaves out the middle of a text that is too long for a state. The end stays, because it has the result or
// the error.
func Cut(text string) string {
	if len(text) <= maxTextBytes {
		return text
	}
	const half = maxTextBytes / 2
	return strings.ToValidUTF8(text[:half]+cutMark+text[len(text)-half:], "")
}
