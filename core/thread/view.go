package thread

import "slices"

// Transcript is one chain of messages, with those of the subagents that its tool calls have started.
type Transcript[M any] struct {
	// Messages holds the messages that are shown, the oldest first.
	Messages []M `json:"messages"`
	// Subagents holds the transcript of each subagent, by the id of the tool call that has started it.
	Subagents map[string]Transcript[M] `json:"subagents"`
}

// View returns the conversation as it is shown.
func (m Messages) View() Transcript[Message] {
	links := make([]Link, len(m))
	for index, message := range m {
		links[index] = message.link()
	}
	return ViewOf(m, links)
}

func (m Message) link() Link {
	link := Link{ID: m.ID, ParentID: m.ParentID}
	for _, part := range m.Parts {
		if part.Type == ToolPart {
			link.ToolCalls = append(link.ToolCalls, part.ToolCallID)
		}
	}
	return link
}

// LatestPrompt returns the id of the last user message that is shown, or "".
func (m Messages) LatestPrompt() string {
	for _, message := range slices.Backward(m.View().Messages) {
		if message.isPrompt() {
			return message.ID
		}
	}
	return ""
}

func (m Message) isPrompt() bool { return m.Role == User }

// Turn returns the messages from the prompt with the given id up to the next prompt, and whether there is a next.
func (m Messages) Turn(promptID string) (turn Transcript[Message], over bool) {
	shown := m.View()
	start := slices.IndexFunc(shown.Messages, func(message Message) bool { return message.ID == promptID })
	if start < 0 {
		return Transcript[Message]{}, false
	}
	shown.Messages = shown.Messages[start:]
	replies := slices.IndexFunc(shown.Messages[1:], Message.isPrompt)
	if replies < 0 {
		return shown, false
	}
	shown.Messages = shown.Messages[:1+replies]
	return shown, true
}

// Link is the place of a message in the tree.
type Link struct {
	ID string
	// ParentID is nil at the root of the main transcript.
	ParentID *string
	// ToolCalls has the ids of the message's tool calls, each of which may have started a subagent.
	ToolCalls []string
}

const (
	maxSubagentDepth = 32
	// noMessage stands for the index of a message that does not exist.
	noMessage = -1
)

// ViewOf is Messages.View for messages of any type, each with its link at the same index. It starts at the root
// and follows each message's last child.
func ViewOf[M any](messages []M, links []Link) Transcript[M] {
	walk := treeWalk[M]{messages: messages, links: links, lastChild: map[string]int{}, isMessage: map[string]bool{}}
	root := noMessage
	for index, link := range links {
		walk.isMessage[link.ID] = true
		if link.ParentID == nil {
			root = index
		} else {
			walk.lastChild[*link.ParentID] = index
		}
	}
	return walk.transcript(root, 0)
}

type treeWalk[M any] struct {
	messages []M
	links    []Link
	// lastChild has the index of each parent's last child, until the walk has taken it.
	lastChild map[string]int
	isMessage map[string]bool
}

// takeChild gives each child only once, so that a cycle of parents cannot make the walk endless.
func (w *treeWalk[M]) takeChild(parentID string) int {
	index, ok := w.lastChild[parentID]
	if !ok {
		return noMessage
	}
	delete(w.lastChild, parentID)
	return index
}

func (w *treeWalk[M]) transcript(first, depth int) Transcript[M] {
	transcript := Transcript[M]{Messages: []M{}, Subagents: map[string]Transcript[M]{}}
	for index := first; index != noMessage; index = w.takeChild(w.links[index].ID) {
		transcript.Messages = append(transcript.Messages, w.messages[index])
		for _, call := range w.links[index].ToolCalls {
			// If a message has the same id as a tool call, its children are the message's.
			if w.isMessage[call] || depth == maxSubagentDepth {
				continue
			}
			if child := w.takeChild(call); child != noMessage {
				transcript.Subagents[call] = w.transcript(child, depth+1)
			}
		}
	}
	return transcript
}
