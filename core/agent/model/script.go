// Package model is a scripted stand-in for a model's service, on loopback. It chooses each reply by what the request
// holds, not by the order in which requests come. Package wire has the services' formats.
package model

import (
	"encoding/json"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

// Rule gives the replies to the prompts that match it: the first to the prompt itself, and each
// further one to the result of the tool call before it, or to the request that repeats a failed one.
type Rule struct {
	Prompt *screen.Pattern
	// Occurrence limits the rule to the nth prompt of a conversation that matches it. With 0, it is for all of them.
	Occurrence int
	Replies    []Reply
}

// Reply is one response: thinking, a text and tool calls, or else an error.
type Reply struct {
	Thinking string
	Text     string
	// Actions are called in parallel.
	Actions []Action
	// Captures name parts of earlier tool results, for the reply's texts to use.
	Captures map[string]*screen.Pattern
	Usage    Usage
	Error    *Error
	Pace     wire.Pace
}

// Action is one tool call. All but Tool become a call of the tool that the agent has for the job.
type Action struct {
	Command  string
	Todos    []thread.Todo
	Subagent string
	// Read is the path of a file.
	Read  string
	Write *Write
	Edit  *Edit
	Plan  string
	Tool  *Tool
}

// Write gives a file its whole content.
type Write struct{ Path, Content string }

// Edit replaces the one place in a file that has the text Old.
type Edit struct{ Path, Old, New string }

// Tool is a call of a tool by its name.
type Tool struct {
	Name      string
	Namespace string
	Input     json.RawMessage
	// Force calls it even if the request does not offer it.
	Force bool
}

// Usage is the number of tokens that a response reports. A count that is nil is estimated.
type Usage struct {
	Input, Output *int
	Cached        int
}

// Error is an HTTP error.
type Error struct {
	Status  int
	Message string
	// RetryAfter is the pause that the response asks for before the next attempt, or nil.
	RetryAfter *time.Duration
}

// Fails reports whether the client gets no whole response, so that it may send the same request again.
func (r Reply) Fails() bool { return r.Error != nil || r.Pace.Disconnect }

// closingReply follows a rule that ends in a tool call.
const closingReply = "Done."

// match returns the rule with the longest match in a prompt. Of those, one for this very occurrence wins, and then
// the newest. asked has the conversation's prompts, up to this one.
func match(rules []*Rule, prompt string, asked []string) *Rule {
	var best *Rule
	bestScore := 0
	for _, rule := range rules {
		found := rule.Prompt.Groups(prompt)
		if found == nil || !rule.isDue(asked) {
			continue
		}
		// An occurrence adds less than one more byte of the match does, so it only breaks a tie.
		score := 2*len(found[0]) + min(rule.Occurrence, 1)
		if score >= bestScore {
			best = rule
			bestScore = score
		}
	}
	return best
}

func (r *Rule) isDue(asked []string) bool {
	if r.Occurrence == 0 {
		return true
	}
	occurrence := 0
	for _, prompt := range asked {
		if r.Prompt.Groups(prompt) != nil {
			occurrence++
		}
	}
	return occurrence == r.Occurrence
}

// attemptsAt returns the replies to the successive attempts at one request, after step responses that succeeded.
// All but the last are failures. If the rule ends in a failure, so is the last.
func (r *Rule) attemptsAt(step int) []Reply {
	var attempts []Reply
	for _, reply := range r.Replies {
		if step == 0 {
			attempts = append(attempts, reply)
		}
		if !reply.Fails() {
			step--
		}
	}
	if attempts == nil {
		return []Reply{{Text: closingReply}}
	}
	return attempts
}
