package param

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// FileContent is a text or, for a .json file, any other value.
type FileContent struct {
	Text string
	// IsJSON says that the value was not a string, so that Text is its encoding.
	IsJSON bool
}

// DecodeJSON implements decode.Decoder.
func (f *FileContent) DecodeJSON(value gjson.Result, path string) error {
	if value.Type == gjson.String {
		return decode.Into(value, &f.Text, path)
	}
	*f = FileContent{Text: value.Get("@pretty").Raw, IsJSON: true}
	return nil
}

// RuleFields give the scripted model's replies to the prompts that contain a text or a pattern.
type RuleFields struct {
	// Prompt is a text that the prompt contains.
	Prompt *string `json:"prompt"`
	// PromptRegex is a regular expression that the prompt contains. It takes the place of Prompt.
	PromptRegex *string `json:"prompt_regex"`
	// Replies are sent in turn, each after the result of the tool call in the one before it.
	Replies []Scripted `json:"replies" required:"true"`
}

// Rule is RuleFields, checked.
type Rule model.Rule

// DecodeJSON implements decode.Decoder.
func (r *Rule) DecodeJSON(value gjson.Result, path string) error {
	var fields RuleFields
	if err := decode.Into(value, &fields, path); err != nil {
		return err
	}
	prompt, err := Pattern(fields.Prompt, fields.PromptRegex)
	if err != nil {
		return err
	}
	if prompt == nil || len(fields.Replies) == 0 {
		return fault.New(fault.Validation, "%s needs a prompt and at least one reply", path)
	}
	r.Prompt = prompt
	for index, scripted := range fields.Replies {
		reply := model.Reply(scripted)
		isLast := index == len(fields.Replies)-1
		if !isLast && reply.Actions == nil && !reply.Fails() {
			return fault.New(fault.Validation,
				"reply %d to %s calls no tool, so it ends the turn and the next would never be sent", index+1, prompt)
		}
		r.Replies = append(r.Replies, reply)
	}
	return nil
}

// Rules returns a script in the form that package model takes.
func Rules(script []Rule) []model.Rule {
	var rules []model.Rule
	for _, rule := range script {
		rules = append(rules, model.Rule(rule))
	}
	return rules
}

// ScriptedFields are one response of the scripted model: a text, at most one tool call, or an error.
type ScriptedFields struct {
	// Text is what the assistant says.
	Text string `json:"text"`
	// Command is a shell command, for the tool that the agent has for that.
	Command string `json:"command"`
	// Todos are a plan, for the tool that the agent has for that.
	Todos []Todo `json:"todos"`
	// Subagent is the prompt for a subagent, which needs a rule of its own.
	Subagent string `json:"subagent"`
	// Tool is the name of any tool to call.
	Tool string `json:"tool"`
	// Input has the arguments for Tool.
	Input JSON `json:"input" otherwise:"an empty object"`
	// Namespace is the one that Tool is in, for an agent that groups its tools so.
	Namespace string `json:"namespace"`
	// Error is the message of an HTTP error to answer with.
	Error string `json:"error"`
	// Status is the status of that error, from 400 to 599.
	Status *int `json:"status" otherwise:"500"`
	// DelayMs is the pause before each line of the text.
	DelayMs *Millis `json:"delay_ms"`
	// Hold keeps the response's stream open for ever.
	Hold bool `json:"hold"`
}

// Scripted is ScriptedFields, checked. A string stands for a text alone.
type Scripted model.Reply

// DecodeJSON implements decode.Decoder.
func (s *Scripted) DecodeJSON(value gjson.Result, path string) error {
	if value.Type == gjson.String {
		return decode.Into(value, &s.Text, path)
	}
	var fields ScriptedFields
	if err := decode.Into(value, &fields, path); err != nil {
		return err
	}
	reply := fields.reply()
	*s = Scripted(reply)
	return fields.check(reply, path)
}

func (f *ScriptedFields) reply() model.Reply {
	reply := model.Reply{Text: f.Text, Pace: wire.Pace{Delay: f.DelayMs.Or(0), Hold: f.Hold}}
	action := model.Action{Command: f.Command, Subagent: f.Subagent}
	if f.Todos != nil {
		action.Todos = []thread.Todo{} // An empty list clears the plan, so it differs from none.
	}
	for _, todo := range f.Todos {
		action.Todos = append(action.Todos, thread.Todo(todo))
	}
	if f.Tool != "" {
		input := cmp.Or(string(f.Input), "{}")
		action.Tool = &model.Tool{Name: f.Tool, Namespace: f.Namespace, Input: json.RawMessage(input)}
	}
	if f.Command != "" || f.Todos != nil || f.Subagent != "" || f.Tool != "" {
		reply.Actions = []model.Action{action}
	}
	if f.Error != "" || f.Status != nil {
		reply.Error = &model.Error{
			Status:  Or(f.Status, http.StatusInternalServerError),
			Message: cmp.Or(f.Error, "a scripted error"),
		}
	}
	return reply
}

func (f *ScriptedFields) check(reply model.Reply, path string) error {
	const lastErrorStatus = 599
	hasToolFields := f.Input != nil || f.Namespace != ""
	if hasToolFields && f.Tool == "" {
		return fault.New(fault.Validation, "in %s, input and namespace go only with tool", path)
	}
	streamsText := f.Text != "" || f.Hold
	if reply.Error != nil && streamsText {
		return fault.New(fault.Validation, "in %s, an error cannot go with text or hold", path)
	}
	_, err := decode.ExactlyOne(path,
		decode.Given("text", streamsText && reply.Actions == nil),
		decode.Given("command", f.Command != ""),
		decode.Given("todos", f.Todos != nil),
		decode.Given("subagent", f.Subagent != ""),
		decode.Given("tool", f.Tool != ""),
		decode.Given("error", reply.Error != nil),
	)
	if err != nil || reply.Error == nil {
		return err
	}
	return decode.InRange("status", reply.Error.Status, http.StatusBadRequest, lastErrorStatus)
}

// Todo is an item of a plan. A string stands for one that is pending.
type Todo thread.Todo

var todoStatuses = []string{"pending", "in_progress", "completed"}

// DecodeJSON implements decode.Decoder.
func (t *Todo) DecodeJSON(value gjson.Result, path string) error {
	t.Status = "pending"
	if value.Type == gjson.String {
		return decode.Into(value, &t.Content, path)
	}
	if err := decode.Into(value, (*thread.Todo)(t), path); err != nil {
		return err
	}
	if !slices.Contains(todoStatuses, t.Status) {
		return fault.Unknown(fault.Validation, "status", t.Status, todoStatuses)
	}
	return nil
}
