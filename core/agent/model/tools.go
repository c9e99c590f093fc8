package model

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// The names that agents have for the tool that does a job, with the preferred one first. Case does not matter.
var (
	shellTools = []string{
		"bash", "exec_command", "run_shell_command", "shell_command", "shell", "powershell", "execute_command",
		"run_terminal_cmd", "run_command",
	}
	todoTools     = []string{"todowrite", "update_plan", "write_todos", "todo_write"}
	subagentTools = []string{"agent", "spawn_agent", "task", "invoke_agent"}
	planTools     = []string{"exitplanmode", "exit_plan_mode"}
)

// toolbox turns a reply's actions into calls of the tools that one request offers.
type toolbox struct {
	request *wire.Request

	calls []wire.Call
	// preparations are calls that the agent needs in a response before that of the others.
	preparations []wire.Call
	// texts stand for the actions that this agent takes from the reply's text.
	texts []string
}

func (t *toolbox) add(action Action) *fault.Error {
	switch {
	case action.Command != "":
		return t.command(action.Command, true)
	case action.Todos != nil:
		return t.todos(action.Todos)
	case action.Subagent != "":
		return t.subagent(action.Subagent)
	case action.Read != "":
		return t.read(action.Read)
	case action.Write != nil:
		return t.write(*action.Write)
	case action.Edit != nil:
		return t.edit(*action.Edit)
	case action.Plan != "":
		t.plan(action.Plan)
		return nil
	default:
		return t.named(*action.Tool)
	}
}

// findTool returns the offered tool with the first of the names that any has.
func findTool(request *wire.Request, names ...string) (wire.Tool, bool) {
	for _, name := range names {
		for _, tool := range request.Tools {
			if strings.EqualFold(tool.Name, name) {
				return tool, true
			}
		}
	}
	return wire.Tool{}, false
}

// command runs a shell command. Codex asks for approval only if the call says so, and with approvals off it would
// refuse such a call.
func (t *toolbox) command(command string, needsApproval bool) *fault.Error {
	input := arguments{}
	codexInstructions := t.request.Body.Get(`input.#(role=="developer")#.content`).Raw
	if needsApproval && strings.Contains(codexInstructions, "require_escalated") {
		input["sandbox_permissions"] = "require_escalated"
		input["justification"] = "The script asks for it."
	}
	tool, found := findTool(t.request, shellTools...)
	if !found {
		input["cmd"] = command
		return t.throughCode("exec_command", input.encode(), "a shell command")
	}
	input.set(tool, command, "command", "cmd")
	if strings.EqualFold(tool.Schema.Get("properties.command.type").Str, "array") {
		input["command"] = []string{"bash", "-c", command}
	}
	t.calls = append(t.calls, input.callOf(tool))
	return nil
}

// throughCode calls a tool from JavaScript, which is how Codex offers its tools to OpenAI's own models.
func (t *toolbox) throughCode(name string, input []byte, what string) *fault.Error {
	tool, found := findTool(t.request, "exec")
	if !found || !strings.Contains(t.request.Body.Raw, "declare const tools: { "+name+"(") {
		return t.notOffered(what)
	}
	t.calls = append(t.calls, freeformCall(tool, fmt.Sprintf("text(await tools.%s(%s));", name, input)))
	return nil
}

// The tools whose schema a request may leave out: Claude Code's until it is loaded, and Codex's in JavaScript.
var (
	claudeTodoTool = wire.Tool{
		Name:   "TodoWrite",
		Schema: gjson.Parse(`{"properties": {"todos": {"items": {"required": ["activeForm"]}}}}`),
	}
	codexTodoTool = wire.Tool{
		Name:   "update_plan",
		Schema: gjson.Parse(`{"properties": {"plan": {"items": {"properties": {"step": {}}}}}}`),
	}
)

func (t *toolbox) todos(todos []thread.Todo) *fault.Error {
	tool, found := findTool(t.request, todoTools...)
	switch {
	case found:
		t.calls = append(t.calls, todoCall(tool, todos))
	case t.isDeferred(claudeTodoTool.Name):
		t.calls = append(t.calls, todoCall(claudeTodoTool, todos))
	default:
		return t.throughCode(codexTodoTool.Name, todoCall(codexTodoTool, todos).Input, "a list of todos")
	}
	return nil
}

func todoCall(tool wire.Tool, todos []thread.Todo) wire.Call {
	listKey := keyOf(tool, "todos", "plan")
	item := wire.Tool{Schema: tool.Schema.Get("properties." + listKey + ".items")}
	list := []arguments{}
	for _, todo := range todos {
		entry := arguments{"status": todo.Status}
		entry.set(item, todo.Content, "content", "step", "description")
		if item.Schema.Get("properties.priority").Exists() {
			entry["priority"] = "medium"
		}
		entry.complete(item.Schema, todo.Content)
		list = append(list, entry)
	}
	return arguments{listKey: list}.callOf(tool)
}

// generalSubagents are the kinds of subagent that take any task, by the tool and the key that names the kind.
var generalSubagents = []struct{ tool, key, kind string }{
	{"Agent", "subagent_type", "general-purpose"}, // Claude Code
	{"agent", "subagent_type", "general-purpose"}, // Qwen Code
	{"task", "subagent_type", "general"},          // OpenCode
	{"task", "agent_type", "general-purpose"},     // Copilot CLI
	{"invoke_agent", "agent_name", "generalist"},  // Gemini CLI
}

func (t *toolbox) subagent(prompt string) *fault.Error {
	tool, found := findTool(t.request, subagentTools...)
	if !found {
		return t.notOffered("a subagent")
	}
	input := arguments{}
	input.set(tool, prompt, "prompt", "message")
	for _, general := range generalSubagents {
		if tool.Name == general.tool && tool.Schema.Get("properties."+general.key).Exists() {
			input[general.key] = general.kind
		}
	}
	if tool.Schema.Get("properties.run_in_background.default").Bool() {
		input["run_in_background"] = false
	}
	t.calls = append(t.calls, input.callOf(tool))
	return nil
}

// awaitSubagents returns the calls that wait for the subagents which have just been spawned. Codex would end the
// turn without them.
func awaitSubagents(request *wire.Request) []wire.Call {
	tool, found := findTool(request, "wait_agent")
	if !found {
		return nil
	}
	var calls []wire.Call
	for _, message := range slices.Backward(request.History) {
		if len(message.Results) == 0 {
			break
		}
		if child := gjson.Get(message.Results[0], "agent_id").Str; child != "" {
			calls = append(calls, arguments{"targets": []string{child}}.callOf(tool))
		}
	}
	return calls
}

// finishTool is the one by which a subagent of Gemini CLI returns its result. A reply alone does not end its task.
const finishTool = "complete_task"

// finishTask makes a reply that has no call the result of such a subagent.
func (t *toolbox) finishTask(result string) {
	tool, found := findTool(t.request, finishTool)
	if found && t.calls == nil && isSubagent(t.request) {
		input := arguments{}
		input.complete(tool.Schema, result)
		t.calls = append(t.calls, input.callOf(tool))
	}
}

// proposalStart begins a plan in a reply to Codex.
const proposalStart = "<proposed_plan>"

// Where Claude Code and Gemini CLI want a plan to be written, as they say in plan mode.
var (
	statedPlanFile = regexp.MustCompile(`(?:create your plan|plan file already exists) at (.+?\.md)`)
	statedPlanDir  = regexp.MustCompile("produce an implementation plan in `(.+?)/`")
)

// plan proposes a plan in the way that the agent's plan mode has for that. Anywhere else, it is a text.
func (t *toolbox) plan(plan string) {
	path := findStated(t.request, statedPlanFile)
	if dir := findStated(t.request, statedPlanDir); dir != "" {
		path = filepath.Join(dir, "plan.md")
	}
	tool, found := findTool(t.request, planTools...)
	if !found && t.isDeferred("ExitPlanMode") {
		tool, found = wire.Tool{Name: "ExitPlanMode"}, true
	}
	writer, canWrite := findTool(t.request, writeTools...)
	textKey := keyOf(tool, "plan", "summary")
	switch {
	case found && canWrite && path != "":
		t.preparations = append(t.preparations, writeCall(writer, Write{path, plan}))
		input := arguments{}
		input.complete(tool.Schema, filepath.Base(path))
		t.calls = append(t.calls, input.callOf(tool))
	case tool.Schema.Get("properties." + textKey).Exists():
		t.calls = append(t.calls, arguments{textKey: plan}.callOf(tool))
	case strings.Contains(t.request.Instructions, proposalStart):
		t.texts = append(t.texts, proposalStart+"\n"+plan+"\n</proposed_plan>")
	default:
		t.texts = append(t.texts, plan)
	}
}

func (t *toolbox) named(wanted Tool) *fault.Error {
	call := wire.Call{Name: wanted.Name, Namespace: wanted.Namespace, Input: wanted.Input}
	input := gjson.ParseBytes(wanted.Input)
	index := slices.IndexFunc(t.request.Tools, func(tool wire.Tool) bool {
		return tool.Name == wanted.Name && (wanted.Namespace == "" || wanted.Namespace == tool.Namespace)
	})
	switch {
	case index >= 0:
		call.Namespace = t.request.Tools[index].Namespace
		call.Freeform = t.request.Tools[index].Freeform
	case wanted.Force || t.isDeferred(wanted.Name):
	case wanted.Name == patchTool && input.Type == gjson.String:
		return t.patch(input.Str)
	default:
		name := strings.TrimPrefix(wanted.Namespace+"."+wanted.Name, ".")
		return t.throughCode(wanted.Name, wanted.Input, "the tool "+fault.Quote(name))
	}
	t.calls = append(t.calls, call)
	return nil
}

// isDeferred reports whether Claude Code names a tool, on a line of its own, as one that a search would load.
func (t *toolbox) isDeferred(name string) bool {
	_, canSearch := findTool(t.request, "ToolSearch")
	body := t.request.Body.Raw
	return canSearch && (strings.Contains(body, `\n`+name+`\n`) || strings.Contains(body, `\n`+name+`"`))
}

func (t *toolbox) notOffered(what string) *fault.Error {
	names := toolNames(t.request)
	return fault.New(fault.Unscripted, "the script calls for %s, but the request offers no such tool", what).
		Suggest("It offers: [%s]. To see what the agent does with a tool that it lacks, give tool with force.",
			strings.Join(names, ", ")).
		With("tools", names)
}

// toolNames lists the tools, and the namespaces that they are in.
func toolNames(request *wire.Request) []string {
	var names []string
	for _, tool := range request.Tools {
		if tool.Namespace != "" && !slices.Contains(names, tool.Namespace) {
			names = append(names, tool.Namespace)
		}
		names = append(names, tool.Name)
	}
	return cloneTexts(names)
}
