package param

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

// Script is a list of rules. It may also be given as an object of replies by prompt, or as the path of a JSON file
// that has either.
type Script []Rule

// DecodeJSON implements decode.Decoder.
func (s *Script) DecodeJSON(value gjson.Result, path string) error {
	if value.Type != gjson.String {
		return s.decodeRules(value, path)
	}
	content, err := files.ReadJSON("the script", value.Str)
	if err != nil {
		return err
	}
	if err := s.decodeRules(gjson.ParseBytes(content), path); err != nil {
		return fault.From(err).NamingNone()
	}
	return nil
}

func (s *Script) decodeRules(value gjson.Result, path string) error {
	if !value.IsObject() {
		return decode.Into(value, (*[]Rule)(s), path)
	}
	*s = Script{}
	for prompt, replies := range value.ForEach {
		var rule Rule
		fields := gjson.Parse(fmt.Sprintf(`{"prompt": %s, "replies": %s}`, prompt.Raw, asList(replies)))
		if err := rule.DecodeJSON(fields, path+"["+fault.Quote(prompt.Str)+"]"); err != nil {
			return err
		}
		*s = append(*s, rule)
	}
	return nil
}

func asList(value gjson.Result) string {
	if value.IsArray() {
		return value.Raw
	}
	return "[" + value.Raw + "]"
}

// RuleFields give the scripted model's replies to the prompts that contain a text or a pattern.
type RuleFields struct {
	// Prompt is a text that the prompt contains. The rule for "/compact" gives the summary of a conversation.
	Prompt *string `json:"prompt"`
	// PromptRegex is a regular expression that the prompt contains. It takes the place of Prompt.
	PromptRegex *string `json:"prompt_regex"`
	// Occurrence limits the rule to one of a conversation's prompts that match it, counted from 1.
	Occurrence *int `json:"occurrence" otherwise:"all of them"`
	// Replies are sent in turn, each after the tool calls or the failure in the one before it.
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
	if Or(fields.Occurrence, 1) < 1 {
		return fault.New(fault.Validation, "in %s, occurrence counts from 1", path)
	}
	*r = Rule{Prompt: prompt, Occurrence: Or(fields.Occurrence, 0)}
	for _, scripted := range fields.Replies {
		r.Replies = append(r.Replies, model.Reply(scripted))
	}
	endsTurn := func(reply model.Reply) bool { return reply.Actions == nil && !reply.Fails() }
	last := slices.IndexFunc(r.Replies, endsTurn)
	if last >= 0 && last < len(r.Replies)-1 {
		return fault.New(fault.Validation,
			"reply %d to %s calls no tool, so it ends the turn and the next would never be sent", last+1, prompt)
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
