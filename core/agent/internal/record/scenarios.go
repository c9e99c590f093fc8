package main

import "strings"

type object = map[string]any

// scenario is one launch and the calls that follow it.
type scenario struct {
	name string
	// only has the agents that the scenario is for, with spaces between them. It is "" for all.
	only string
	// launch has more parameters of agent_launch.
	launch object
	calls  []call
}

type call struct {
	method string
	params object
}

func ask(prompt string) call { return call{method: "agent_ask", params: object{"prompt": prompt}} }

func start(prompt string) call {
	return call{method: "agent_ask", params: object{"prompt": prompt, "wait": false}}
}

func answer(label string) call { return call{method: "agent_answer", params: object{"option": label}} }

func waitFor(text string) call { return call{method: "wait", params: object{"text": text}} }

var (
	approve   = call{method: "agent_answer", params: object{"approve": true}}
	deny      = call{method: "agent_answer", params: object{"approve": false}}
	interrupt = call{method: "agent_interrupt", params: object{}}
	waitIdle  = call{method: "agent_wait", params: object{}}
)

func rule(prompt string, replies ...any) object { return object{"prompt": prompt, "replies": replies} }

func source(name string) object { return object{"profile": object{"sources": []string{name}}} }

var question = object{
	"question": "Which?", "header": "Colour", "multiSelect": false,
	"options": []object{{"label": "Red", "description": "Warm"}, {"label": "Blue", "description": "Cold"}},
}

// script serves every scenario.
var script = []object{
	rule("hello", "Hi"),
	rule("make a file", object{"text": "On it.", "command": "touch made.txt"}, "It is there."),
	rule("story", object{"text": "Once\nupon\n", "hold": true}),
	rule("think", object{"hold": true}),
	rule("fail", object{"error": "Out of cheese", "status": 400}),
	rule("plan", object{"todos": []any{object{"content": "Read", "status": "completed"}, "Write"}}),
	rule("design", "<proposed_plan>\nDo it.\n</proposed_plan>"),
	rule("Implement the plan", "It is done."),
	// The call is too long for the screen. Codex records it as one text, which must be short enough not to be cut.
	rule("long", object{"command": "rm -rf precious" + strings.Repeat("\necho", 28)}),
	rule("delegate", object{"subagent": "make a file"}, "It says so."),
	rule("colour", object{"tool": "AskUserQuestion", "input": object{"questions": []object{question}}},
		object{"tool": "Write", "input": object{"file_path": "list.txt", "content": "a\nb\n"}}),
}

var (
	approvals  = []call{ask("make a file"), deny, ask("make a file"), approve}
	interrupts = []call{start("a story"), waitFor("upon"), interrupt, ask("fail"), ask("hello")}

	distrust = object{".claude.json": object{
		"projects": object{"{workspace}": object{"hasTrustDialogAccepted": false}},
	}}
	refusingHook = object{"hooks": object{"UserPromptSubmit": []object{{"hooks": []object{{
		"type": "command", "command": "grep -q secret && { echo 'Not that' >&2; exit 2; } || exit 0",
	}}}}}}
)

func denials(label string) []call {
	return []call{ask("make a file"), deny, ask("make a file"), answer(label)}
}

// firstTwo are the agents on which the parts that all agents share are tried in depth.
const firstTwo = "claude codex"

var scenarios = []scenario{
	{name: "reply", calls: []call{ask("hello"), ask("hello again")}},
	{name: "todos", only: "claude codex opencode", calls: []call{ask("plan")}},
	{name: "approve", calls: []call{ask("make a file"), approve}},
	{name: "deny", only: "claude codex copilot gemini pi", calls: denials("No")},
	{name: "deny", only: "opencode", calls: denials("Reject")},
	{name: "interrupt", calls: []call{start("a story"), waitFor("upon"), interrupt, ask("hello")}},
	{name: "early-interrupt", calls: []call{start("think"), interrupt, ask("hello")}},
	{name: "api-error", calls: []call{ask("fail"), ask("hello")}},
	{name: "subagent", only: "claude codex copilot opencode gemini", calls: []call{ask("delegate"), approve}},
	{name: "unknown-command", only: "opencode", calls: []call{ask("/nosuch"), ask("hello")}},
	{name: "commands", only: firstTwo, calls: []call{ask("hello"), ask("/clear"), ask("/nosuch"), ask("hello")}},
	{name: "panel", calls: []call{ask("/model"), ask("hello"), interrupt, ask("hello")}},
	{name: "argument", only: firstTwo, launch: object{"args": []string{"hello"}}, calls: []call{waitIdle}},
	{name: "hooks-approvals", only: firstTwo, launch: source("hooks"), calls: approvals},
	{name: "hooks-interrupt", only: firstTwo, launch: source("hooks"), calls: interrupts},
	{name: "screen-approvals", only: firstTwo, launch: source("screen"), calls: approvals},
	{name: "screen-interrupt", only: firstTwo, launch: source("screen"), calls: interrupts},
	{
		name:   "refused-prompt",
		only:   firstTwo,
		launch: object{"files": object{".claude/settings.json": refusingHook, ".codex/hooks.json": refusingHook}},
		calls:  []call{ask("a secret"), ask("hello")},
	},
	{name: "long-call", only: firstTwo, calls: []call{ask("long"), deny}},
	{name: "shell-escape", only: firstTwo, calls: []call{ask("!echo out"), ask("hello")}},
	{name: "plan", only: "codex", calls: []call{ask("/plan"), ask("design"), deny, ask("design"), approve}},
	{name: "question", only: "claude", calls: []call{ask("a colour"), answer("blue"), approve}},
	{name: "checkboxes", only: "claude", launch: asksToppings("claude"), calls: toppings},
	{name: "checkboxes", only: "copilot", launch: asksToppings("copilot"), calls: toppings},
	{name: "checkboxes", only: "gemini", launch: asksToppings("gemini"), calls: toppings},
	{name: "checkboxes", only: "opencode", launch: asksToppings("opencode"), calls: toppings},
	{
		name: "startup-dialog", only: "claude",
		launch: object{"allow_dialog": true, "profile": object{"config": distrust}},
		calls:  []call{waitIdle, answer("Yes"), ask("hello")},
	},
	{
		name: "startup-dialog", only: "codex",
		launch: object{"allow_dialog": true, "profile": object{"base_args": []string{}}},
		calls:  []call{waitIdle, answer("Trust all"), ask("hello")},
	},
}
