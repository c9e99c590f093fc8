package model

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	// CompactPrompt is the prompt of the rule that gives the summary, whenever an agent compacts its conversation.
	CompactPrompt = "/compact"
	// maxListedRules bounds the rules that an error lists.
	maxListedRules = 20
)

// player chooses the script's replies. It remembers only what a request cannot show.
type player struct {
	rules []*Rule
	// summary is the newest rule for CompactPrompt.
	summary *Rule
	// failures counts the failures that a request has had since it last succeeded.
	failures      map[attempt]int
	conversations map[string]*conversation
}

// attempt stands for a request and its repetitions.
type attempt struct {
	rule         *Rule
	step         int
	conversation *conversation
}

type conversation struct {
	hadTools bool
	// compacted is where it was when it was last summarised, or nil.
	compacted *position
}

// answer is what to do with one request.
type answer struct {
	reply Reply
	calls []wire.Call
	// entry is for the list of requests. It is nil for one that the agent has made for itself.
	entry *Request
	// failure says why the script has no reply.
	failure *fault.Error
}

func newPlayer() *player {
	return &player{failures: map[attempt]int{}, conversations: map[string]*conversation{}}
}

func (p *player) add(rules []Rule) {
	for _, rule := range rules {
		if rule.Prompt.String() == strconv.Quote(CompactPrompt) {
			p.summary = &rule
		}
		p.rules = append(p.rules, &rule)
	}
}

func (p *player) answer(request *wire.Request) answer {
	current := p.conversationOf(request)
	at := locate(request, current.compacted)
	if at.compacting {
		return p.summarise(request, at, current)
	}
	if text := sideReply(request, at.prompt(), current.hadTools); text != "" {
		return answer{reply: Reply{Text: text}}
	}
	current.hadTools = current.hadTools || len(request.Tools) > 0
	chosen := p.follow(request, at, current)
	chosen.entry = newEntry(request, at.prompt(), at.results)
	return chosen
}

func (p *player) conversationOf(request *wire.Request) *conversation {
	id := strings.Clone(conversationOf(request))
	if p.conversations[id] == nil {
		p.conversations[id] = &conversation{}
	}
	return p.conversations[id]
}

func (p *player) summarise(request *wire.Request, at position, current *conversation) answer {
	compacted := at.clone()
	current.compacted = &compacted
	if p.summary == nil {
		return answer{reply: Reply{Text: defaultSummary}}
	}
	reply := p.next(attempt{rule: p.summary, conversation: current})
	chosen := prepare(reply, request, at)
	chosen.entry = newEntry(request, CompactPrompt, nil)
	return chosen
}

func (p *player) follow(request *wire.Request, at position, current *conversation) answer {
	rule := p.ruleFor(at)
	if rule == nil {
		return answer{failure: p.describeUnscripted(at.prompt())}
	}
	if waits := (toolbox{request}).awaitSubagents(); waits != nil {
		return answer{calls: withIDs(waits, scriptedMark, at.step)}
	}
	return prepare(p.next(attempt{rule, at.step, current}), request, at)
}

// ruleFor tries the prompt's last block first, because an agent may put a prompt that got no reply before it.
func (p *player) ruleFor(at position) *Rule {
	for _, block := range slices.Backward(at.blocks) {
		if rule := match(p.rules, block, at.earlier); rule != nil {
			return rule
		}
	}
	return match(p.rules, at.prompt(), at.earlier)
}

// next returns the reply to an attempt. After a success, the same request meets the same failures again.
func (p *player) next(key attempt) Reply {
	attempts := key.rule.attemptsAt(key.step)
	reply := attempts[min(p.failures[key], len(attempts)-1)]
	if reply.Fails() {
		p.failures[key]++
	} else {
		delete(p.failures, key)
	}
	return reply
}

// prepare fills in a reply's placeholders, and turns its actions into calls.
func prepare(reply Reply, request *wire.Request, at position) answer {
	fill := filler{captures: reply.Captures, results: at.scriptedResults}
	reply = fill.reply(reply)
	if fill.failure != nil {
		return answer{failure: fill.failure}
	}
	var calls []wire.Call
	for _, action := range reply.Actions {
		call, failure := toolbox{request}.call(action)
		if failure != nil {
			return answer{failure: failure}
		}
		calls = append(calls, call)
	}
	return answer{reply: reply, calls: withIDs(calls, scriptedMark, at.step+1)}
}

func withIDs(calls []wire.Call, mark string, nextStep int) []wire.Call {
	for index := range calls {
		calls[index].ID = newCallID(mark, nextStep)
	}
	return calls
}

func (p *player) describeUnscripted(prompt string) *fault.Error {
	var known []string
	unlisted := max(0, len(p.rules)-maxListedRules)
	if unlisted > 0 {
		known = append(known, fmt.Sprintf("%d earlier rules", unlisted))
	}
	for _, rule := range p.rules[unlisted:] {
		known = append(known, rule.Prompt.String())
	}
	return fault.New(fault.Unscripted, "the script has no reply to the prompt %s", fault.Quote(prompt)).
		Suggest("Add a rule for it. The script has: [%s]", strings.Join(known, ", ")).
		With("prompt", prompt)
}
