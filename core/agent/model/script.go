// Package model is a scripted stand-in for a model's service, on loopback. It speaks the Anthropic
// Messages and OpenAI Responses streams, and chooses each reply by what the request holds, never by
// the order in which requests come.
package model

import (
	"encoding/json"
	"time"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Rule gives the replies to the prompts that match it: the first to the prompt itself, and each
// further one to the result of the tool call before it.
type Rule struct {
	Prompt  *screen.Pattern
	Replies []Reply
}

// Reply is one response: a text, a tool call or both, or else an error.
type Reply struct {
	Text string
	// Command, Todos and Subagent become a call of the tool that the agent has for them. Tool is any call.
	Command  string
	Todos    []thread.Todo
	Subagent string
	Tool     *Tool
	Error    *Error
	// Delay is the pause before each line of the text. With Hold, the stream never ends.
	Delay time.Duration
	Hold  bool
}

// Tool is a call of a tool.
type Tool struct {
	Name, Namespace string
	Input           json.RawMessage
}

// Error is an HTTP error.
type Error struct {
	Status  int
	Message string
}

// CallsTool reports whether the agent will come back for another reply.
func (r Reply) CallsTool() bool {
	return r.Command != "" || r.Todos != nil || r.Subagent != "" || r.Tool != nil
}

// closingReply follows a rule that ends in a tool call.
const closingReply = "Done."

// match returns the rule with the longest match in a prompt, and of those the newest.
func match(rules []Rule, prompt string) (best *Rule) {
	longest := 0
	for index, rule := range rules {
		if found := rule.Prompt.Groups(prompt); found != nil && len(found[0]) >= longest {
			best, longest = &rules[index], len(found[0])
		}
	}
	return best
}

type object = map[string]any

func tool(name string, input object) *Tool {
	encoded, _ := json.Marshal(input) // it holds only texts and lists of them
	return &Tool{Name: name, Input: encoded}
}
