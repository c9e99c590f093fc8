package thread

import "slices"

// Transcript is one chain of messages, with those of the subagents that its tool calls have started.
type Transcript[M any] struct {
	Messages  []M                      `json:"messages"`
	Subagents map[string]Transcript[M] `json:"subagents"`
}

// link is what a view needs to know of a message.
type link struct {
	id string
	// parent is nil at the main root.
	parent    *string
	toolCalls []string
}

// maxSubagentDepth bounds the nesting of a view.
const maxSubagentDepth = 32

// View returns the conversation as it is shown.
func (m Messages) View() Transcript[Message] {
	return view(m, func(message Message) link {
		l := link{id: message.ID, parent: message.ParentID}
		for _, part := range message.Parts {
			if part.Type == ToolPart {
				l.toolCalls = append(l.toolCalls, part.ToolCallID)
			}
		}
		return l
	})
}

// LatestPrompt returns the id of the last user message that is shown, or "".
func (m Messages) LatestPrompt() (id string) {
	for _, message := range m.View().Messages {
		if message.Role == User {
			id = message.ID
		}
	}
	return id
}

// Turn returns the messages from a prompt to the next, and whether there is a next.
func (m Messages) Turn(prompt string) (turn Transcript[Message], over bool) {
	turn = m.View()
	start := slices.IndexFunc(turn.Messages, func(message Message) bool { return message.ID == prompt })
	if start < 0 {
		return Transcript[Message]{}, false
	}
	turn.Messages = turn.Messages[start:]
	if next := slices.IndexFunc(turn.Messages[1:], func(message Message) bool { return message.Role == User }); next >= 0 {
		turn.Messages, over = turn.Messages[:next+1], true
	}
	return turn, over
}

// view starts at the root and takes each message's last child. No message is taken twice, so a cycle ends it.
func view[M any](messages []M, linkOf func(M) link) Transcript[M] {
	const none = -1
	links, root, lastChild, isMessage := make([]link, len(messages)), none, map[string]int{}, map[string]bool{}
	for index, message := range messages {
		l := linkOf(message)
		if links[index], isMessage[l.id] = l, true; l.parent == nil {
			root = index
		} else {
			lastChild[*l.parent] = index
		}
	}
	takeChild := func(parent string) int {
		index, ok := lastChild[parent]
		if delete(lastChild, parent); !ok {
			return none
		}
		return index
	}
	var chain func(first, depth int) Transcript[M]
	chain = func(first, depth int) Transcript[M] {
		transcript := Transcript[M]{[]M{}, map[string]Transcript[M]{}}
		for index := first; index != none; index = takeChild(links[index].id) {
			transcript.Messages = append(transcript.Messages, messages[index])
			for _, call := range links[index].toolCalls {
				if isMessage[call] || depth == maxSubagentDepth {
					continue
				}
				if child := takeChild(call); child != none {
					transcript.Subagents[call] = chain(child, depth+1)
				}
			}
		}
		return transcript
	}
	return chain(root, 0)
}
