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

// conversation is what a client's requests have shown so far. Its history may show less, because agents drop turns.
type conversation struct {
	hadTools bool
	// asked has the prompts. failed says that the latest response has failed, so that its request may come again.
	asked  []string
	failed bool
	// latest is the position after the latest response, and compaction is the latest or nil.
	latest     position
	compaction *compaction
}

// note adds a request that the script is to answer.
func (c *conversation) note(entry *Request, at position) {
	isRepeated := c.failed && entry.Prompt == c.latest.prompt()
	if at.step == 0 && !at.prepared && !isRepeated {
		c.asked = append(c.asked, entry.Prompt)
	}
	c.hadTools = c.hadTools || len(entry.Tools) > 0
	c.latest = position{blocks: cloneTexts(at.blocks), step: at.step + 1}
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
	reader := historyReader{
		compaction:    current.compaction,
		separateTexts: isClaudeCode(request),
		continuesPlan: match(p.rules, planApproval, nil) == nil,
	}
	reader.read(request.History)
	at := reader.position
	switch {
	case reader.compacting:
		return p.summarise(request, at, current)
	case hasAnyPrefix(request.Instructions, compactionInstructions...):
		return p.summarise(request, current.latest, current)
	}
	if text, isSide := sideReply(request, at.prompt(), current.hadTools); isSide {
		return answer{reply: Reply{Text: text}}
	}
	entry := newEntry(request, at.prompt(), at.results)
	current.note(entry, at)
	chosen := p.follow(request, at, current)
	chosen.entry = entry
	current.failed = chosen.failure != nil || chosen.reply.Fails()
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
	chosen := answer{reply: Reply{Text: defaultSummary}}
	if p.summary != nil {
		chosen = play(p.next(attempt{rule: p.summary, conversation: current}), request, at)
		chosen.entry = newEntry(request, CompactPrompt, nil)
	}
	chosen.reply.Text = inSummaryTag(request, chosen.reply.Text)
	current.compaction = &compaction{summary: strings.TrimSpace(chosen.reply.Text), at: at.clone()}
	return chosen
}

func (p *player) follow(request *wire.Request, at position, current *conversation) answer {
	rule := p.ruleFor(at, current.asked)
	if rule == nil {
		return answer{failure: p.describeUnscripted(at.prompt())}
	}
	if waits := awaitSubagents(request); waits != nil {
		return answer{calls: withIDs(waits, scriptedMark, at.step)}
	}
	if at.prepared { // The step's failures came before its preparation.
		attempts := rule.attemptsAt(at.step)
		return play(attempts[len(attempts)-1], request, at)
	}
	return play(p.next(attempt{rule, at.step, current}), request, at)
}

// ruleFor tries the prompt's last block first, because an agent may put a prompt that got no reply before it.
func (p *player) ruleFor(at position, asked []string) *Rule {
	for _, block := range slices.Backward(at.blocks) {
		if rule := match(p.rules, block, asked); rule != nil {
			return rule
		}
	}
	return match(p.rules, at.prompt(), asked)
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

// play fills in a reply's placeholders, and turns its actions into calls.
func play(reply Reply, request *wire.Request, at position) answer {
	fill := filler{request: request, captures: reply.Captures, results: at.scriptedResults}
	reply = fill.reply(reply)
	if fill.failure != nil {
		return answer{failure: fill.failure}
	}
	tools := toolbox{request: request}
	for _, action := range reply.Actions {
		if failure := tools.add(action); failure != nil {
			return answer{failure: failure}
		}
	}
	if tools.preparations != nil && !at.prepared {
		return answer{calls: withIDs(tools.preparations, preparationMark, at.step)}
	}
	for _, text := range tools.texts {
		reply.Text = strings.TrimPrefix(reply.Text+"\n"+text, "\n")
	}
	if !reply.Fails() && !reply.Pace.Hold {
		tools.finishTask(reply.Text)
	}
	return answer{reply: reply, calls: withIDs(tools.calls, scriptedMark, at.step+1)}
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
