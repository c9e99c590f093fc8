package api

import (
	"cmp"
	"encoding/json"
	"net/http"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// FileContent is a text or, for a .json file, any other value.
type FileContent struct {
	text   string
	isJSON bool
}

func (f *FileContent) decode(value gjson.Result, path string) error {
	if f.isJSON = value.Type != gjson.String; f.isJSON {
		f.text = value.Get("@pretty").Raw
		return nil
	}
	return decodeInto(value, &f.text, path)
}

// RuleFields give the replies to the prompts that contain a text or a pattern.
type RuleFields struct {
	Prompt      *string    `json:"prompt"`
	PromptRegex *string    `json:"prompt_regex"`
	Replies     []Scripted `json:"replies"`
}

// Rule is RuleFields, checked.
type Rule struct{ rule model.Rule }

func (r *Rule) decode(value gjson.Result, path string) (err error) {
	var fields RuleFields
	if err := decodeInto(value, &fields, path); err != nil {
		return err
	}
	if r.rule.Prompt, err = patternOf(fields.Prompt, fields.PromptRegex); err != nil {
		return err
	}
	if r.rule.Prompt == nil || len(fields.Replies) == 0 {
		return fault.New(fault.Validation, "%s needs a prompt and at least one reply", path)
	}
	for index, each := range fields.Replies {
		if index < len(fields.Replies)-1 && !each.reply.CallsTool() {
			return fault.New(fault.Validation, "reply %d to %s calls no tool, so it ends the turn and the next would never be sent", index+1, r.rule.Prompt)
		}
		r.rule.Replies = append(r.rule.Replies, each.reply)
	}
	return nil
}

func rulesOf(script []Rule) (rules []model.Rule) {
	for _, each := range script {
		rules = append(rules, each.rule)
	}
	return rules
}

// ScriptedFields are one response of the model: a text, at most one tool call, or an error.
type ScriptedFields struct {
	Text     string `json:"text"`
	Command  string `json:"command"`
	Todos    []Todo `json:"todos"`
	Subagent string `json:"subagent"`
	// Tool is the name of any tool, and Input its arguments.
	Tool      string `json:"tool"`
	Input     JSON   `json:"input"`
	Namespace string `json:"namespace"`
	// Error is the message of an HTTP error with Status, 500 by default.
	Error   string  `json:"error"`
	Status  *int    `json:"status"`
	DelayMs *Millis `json:"delay_ms"`
	Hold    bool    `json:"hold"`
}

// Scripted is ScriptedFields, checked. A string stands for a text alone.
type Scripted struct{ reply model.Reply }

func (s *Scripted) decode(value gjson.Result, path string) error {
	if value.Type == gjson.String {
		return decodeInto(value, &s.reply.Text, path)
	}
	var f ScriptedFields
	if err := decodeInto(value, &f, path); err != nil {
		return err
	}
	s.reply = model.Reply{Text: f.Text, Command: f.Command, Subagent: f.Subagent, Delay: f.DelayMs.or(0), Hold: f.Hold}
	if f.Todos != nil {
		s.reply.Todos = []thread.Todo{}
	}
	for _, todo := range f.Todos {
		s.reply.Todos = append(s.reply.Todos, thread.Todo(todo))
	}
	if f.Tool != "" {
		s.reply.Tool = &model.Tool{Name: f.Tool, Namespace: f.Namespace, Input: json.RawMessage(cmp.Or(string(f.Input), "{}"))}
	} else if f.Input != nil || f.Namespace != "" {
		return fault.New(fault.Validation, "in %s, input and namespace go only with tool", path)
	}
	if f.Error != "" || f.Status != nil {
		s.reply.Error = &model.Error{Status: valueOr(f.Status, http.StatusInternalServerError), Message: cmp.Or(f.Error, "a scripted error")}
		if f.Text != "" || f.Hold {
			return fault.New(fault.Validation, "in %s, an error cannot go with text or hold", path)
		}
	}
	_, err := exactlyOne(path, choice{"text", !s.reply.CallsTool() && (f.Text != "" || f.Hold)}, choice{"command", f.Command != ""},
		choice{"todos", f.Todos != nil}, choice{"subagent", f.Subagent != ""}, choice{"tool", f.Tool != ""}, choice{"error", s.reply.Error != nil})
	return cmp.Or(err, inRange("status", valueOr(f.Status, http.StatusBadRequest), http.StatusBadRequest, 599))
}

// Todo is an item of a plan. A string stands for one that is pending.
type Todo thread.Todo

func (t *Todo) decode(value gjson.Result, path string) error {
	t.Status = "pending"
	if value.Type == gjson.String {
		return decodeInto(value, &t.Content, path)
	}
	if err := decodeInto(value, (*thread.Todo)(t), path); err != nil {
		return err
	}
	_, err := fault.LookUp(map[string]bool{"pending": true, "in_progress": true, "completed": true}, "status", t.Status)
	return err
}

// ScriptParams are the parameters of agent_script.
type ScriptParams struct {
	Target
	Script []Rule `json:"script"`
}

func addScript(c *call, p *ScriptParams) (struct{}, error) {
	if c.agent.Model == nil {
		return struct{}{}, notScripted()
	}
	c.agent.Model.Add(rulesOf(p.Script))
	return struct{}{}, nil
}

// RequestsResult is the result of agent_requests.
type RequestsResult struct {
	Requests []model.Request `json:"requests"`
}

func requests(c *call, _ *Target) (*RequestsResult, error) {
	if c.agent.Model == nil {
		return nil, notScripted()
	}
	return &RequestsResult{c.agent.Model.Requests()}, nil
}

func notScripted() error {
	return fault.New(fault.Validation, "the agent was launched without a script, so it uses the real service").Suggest("Launch it with a script, even an empty one.")
}
