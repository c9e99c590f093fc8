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
	// Command, Todos and Subagent each become a call of the tool that the agent has for them.
	Command  string
	Todos    []thread.Todo
	Subagent string
	// Tool is a call of any tool.
	Tool  *Tool
	Error *Error
	// Delay is the pause before each line of the text.
	Delay time.Duration
	// Hold keeps the stream open after the text, until the agent hangs up.
	Hold bool
}

// Tool is a call of a tool.
type Tool struct {
	Name      string
	Namespace string
	Input     json.RawMessage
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

// The replies that no script has to give.
const (
	// closingReply follows a rule that ends in a tool call.
	closingReply = "Done."
	// titleReply and summaryReply answer an agent's own requests for a title, and for a summary to compact its
	// context with.
	titleReply   = `{"title":"Scripted conversation"}`
	summaryReply = "A scripted conversation."
)

// match returns the rule with the longest match in a prompt, and of those the newest.
func match(rules []Rule, prompt string) *Rule {
	var best *Rule
	longest := 0
	for index, rule := range rules {
		if found := rule.Prompt.Groups(prompt); found != nil && len(found[0]) >= longest {
			best = &rules[index]
			longest = len(found[0])
		}
	}
	return best
}

// replyAt returns the rule's reply after a number of earlier ones.
func (r *Rule) replyAt(step int) Reply {
	if step < len(r.Replies) {
		return r.Replies[step]
	}
	return Reply{Text: closingReply}
}
