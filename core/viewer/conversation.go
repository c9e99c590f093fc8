package viewer

import (
	"bytes"
	"encoding/json"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/plainjson"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Conversation is a thread's state as it is shown: the current branch of its messages, with every value as text.
type Conversation struct {
	Messages []Message     `json:"messages"`
	Queue    []string      `json:"queue,omitzero"`
	Todos    []thread.Todo `json:"todos,omitzero"`
	Running  bool          `json:"running"`
	Question *Question     `json:"question,omitzero"`
}

// Message is a prompt or a reply.
type Message struct {
	ID    string `json:"id"`
	Role  string `json:"role"`
	Parts []Part `json:"parts"`
	Error string `json:"error,omitzero"`
}

// Part is a text, a piece of reasoning or a tool call.
type Part struct {
	Type string `json:"type"`
	// Text is the tool's name in a tool call.
	Text     string     `json:"text"`
	State    string     `json:"state,omitzero"`
	Input    []Argument `json:"input,omitzero"`
	Output   string     `json:"output,omitzero"`
	Subagent []Message  `json:"subagent,omitzero"`
}

// Argument is one argument of a tool call. Its name is "" if the call's input is not an object.
type Argument struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// Question is a dialog that waits for its answer.
type Question struct {
	ID      string   `json:"id"`
	Kind    string   `json:"kind"`
	Text    string   `json:"text"`
	Options []string `json:"options,omitzero"`
	// Multiple says that any number of the options can be chosen, and TakesText that the answer can be a text.
	Multiple  bool  `json:"multiple,omitzero"`
	TakesText bool  `json:"takesText,omitzero"`
	Tool      *Part `json:"tool,omitzero"`
}

// Filter is applied to each text of a conversation, to hide secrets.
type Filter func(text string) string

// ConversationOf returns what is shown of a thread.
func ConversationOf(state thread.State, filter Filter) *Conversation {
	shown := &Conversation{
		Messages: filter.messages(state.Messages.View()),
		Running:  state.Status.Phase == thread.Running,
		Question: QuestionOf(state.Interrupt, filter),
	}
	for _, queued := range state.Queue {
		shown.Queue = append(shown.Queue, filter(thread.TextOf(queued.Parts)))
	}
	for _, todo := range state.Todos {
		shown.Todos = append(shown.Todos, thread.Todo{Content: filter(todo.Content), Status: todo.Status})
	}
	return shown
}

// QuestionOf returns what is shown of the interrupt of a terminal's thread, or nil if that is nil.
func QuestionOf(interrupt *thread.Interrupt, filter Filter) *Question {
	if interrupt == nil {
		return nil
	}
	dialog := jsonOf(interrupt.Value)
	question := &Question{
		ID:        interrupt.ID,
		Kind:      dialog.Get("kind").Str,
		Text:      filter(dialog.Get("text").Str),
		Multiple:  dialog.Get("multiple").Bool(),
		TakesText: dialog.Get("takes_text").Bool(),
	}
	for _, option := range dialog.Get("options").Array() {
		question.Options = append(question.Options, filter(option.Str))
	}
	var call thread.Part
	if err := json.Unmarshal([]byte(dialog.Get("tool").Raw), &call); err == nil && call.Type == thread.ToolPart {
		question.Tool = new(filter.part(call))
	}
	return question
}

func (filter Filter) messages(transcript thread.Transcript[thread.Message]) []Message {
	messages := []Message{}
	for _, message := range transcript.Messages {
		shown := Message{ID: message.ID, Role: message.Role, Parts: []Part{}}
		if message.Error != nil {
			shown.Error = filter(message.Error.Message)
		}
		for _, part := range message.Parts {
			shownPart := filter.part(part)
			if subagent, ok := transcript.Subagents[part.ToolCallID]; ok {
				shownPart.Subagent = filter.messages(subagent)
			}
			shown.Parts = append(shown.Parts, shownPart)
		}
		messages = append(messages, shown)
	}
	return messages
}

func (filter Filter) part(part thread.Part) Part {
	shown := Part{Type: part.Type, State: part.State}
	if part.Text != nil {
		shown.Text = filter(*part.Text)
	}
	if part.Type != thread.ToolPart {
		return shown
	}
	shown.Text = filter(part.ToolName)
	shown.Output = filter(textOf(jsonOf(part.Output)))
	input := gjson.ParseBytes(part.Input)
	for name, value := range input.ForEach {
		shown.Input = append(shown.Input, Argument{Name: filter(name.Str), Value: filter(textOf(value))})
	}
	return shown
}

// jsonOf returns null for nil.
func jsonOf(value any) gjson.Result {
	encoded, _ := plainjson.Marshal(value) // A thread's state has only JSON values.
	return gjson.ParseBytes(encoded)
}

// textOf returns a string as it is, so that a command or a file keeps its lines, and any other value as JSON.
func textOf(value gjson.Result) string {
	if !value.IsObject() && !value.IsArray() {
		return value.String()
	}
	var indented bytes.Buffer
	if err := json.Indent(&indented, []byte(value.Raw), "", "  "); err != nil {
		return value.Raw
	}
	return indented.String()
}
