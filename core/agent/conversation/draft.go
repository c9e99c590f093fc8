package conversation

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/google/uuid"

	"github.com/tuiharness/tuiharness/core/thread"
)

// comparedLetters is how many of a draft's letters tell whether it is a text that has been recorded already.
const comparedLetters = 24

// draft is the text that an agent is still writing. It may come from the screen, so it is kept out of Messages, where
// the record that follows it is the only truth.
type draft struct {
	text string
	// messageID is reserved for the turn's assistant message, so that clients see one message grow.
	messageID string
}

// Draft shows a text that the main agent is still writing.
func (c *Conversation) Draft(text string) {
	if !c.main.progress.Open || text == c.main.draft.text || c.hasRecorded(text) {
		return
	}
	c.main.draft = draft{text: text, messageID: cmp.Or(c.main.draft.messageID, uuid.NewString())}
	c.Changes++
}

// hasRecorded finds a draft that comes after its own record. Only letters count, because the screen renders Markdown.
func (c *Conversation) hasRecorded(text string) bool {
	start := firstLetters(text)
	return slices.ContainsFunc(c.replyParts(c.main), func(part thread.Part) bool {
		return part.Type == thread.TextPart && strings.HasPrefix(firstLetters(*part.Text), start)
	})
}

func firstLetters(text string) string {
	var letters []rune
	for _, char := range text {
		if len(letters) == comparedLetters {
			break
		}
		if unicode.IsLetter(char) {
			letters = append(letters, char)
		}
	}
	return string(letters)
}

// closeDraft keeps what was written of a reply that was cut short, of which an agent may leave no record.
func (c *Conversation) closeDraft() {
	unfinished := c.main.draft.text
	if unfinished == "" {
		return
	}
	progress := c.main.progress
	if progress.Open || progress.Aborted || progress.Failure != "" {
		c.addText(c.main, thread.TextPart, unfinished)
	}
	c.main.draft = draft{}
	c.Changes++
}

// withDraft adds the draft to a copy of the latest messages.
func (c *Conversation) withDraft(messages thread.Messages) thread.Messages {
	if c.main.draft.text == "" {
		return messages
	}
	part := thread.Part{Type: thread.TextPart, Text: new(Cut(c.main.draft.text)), State: thread.Streaming}
	if c.main.reply == noReply {
		reply := thread.Message{ID: c.main.draft.messageID, ParentID: c.main.leaf, Role: thread.Assistant}
		reply.Parts = []thread.Part{part}
		return append(messages, reply)
	}
	reply := &messages[len(messages)-len(c.Messages)+c.main.reply]
	reply.Parts = append(reply.Parts, part)
	return messages
}
