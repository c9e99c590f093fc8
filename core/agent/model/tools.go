package model

import (
	"encoding/json"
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
	todoTools     = []string{"todowrite", "update_plan", "write_todos", "todo_write", "update_todo"}
	subagentTools = []string{"agent", "spawn_agent", "task", "invoke_agent"}
)

// toolbox turns a script's actions into calls of the tools that one request offers.
type toolbox struct {
	request *wire.Request
}

func (t toolbox) call(action Action) (wire.Call, *fault.Error) {
	switch {
	case action.Command != "":
		return t.command(action.Command)
	case action.Todos != nil:
		return t.todos(action.Todos)
	case action.Subagent != "":
		return t.subagent(action.Subagent)
	default:
		return t.named(*action.Tool)
	}
}

// find returns the offered tool with the first of the names that any has.
func (t toolbox) find(names ...string) (wire.Tool, bool) {
	for _, name := range names {
		for _, tool := range t.request.Tools {
			if strings.EqualFold(tool.Name, name) {
				return tool, true
			}
		}
	}
	return wire.Tool{}, false
}

func (t toolbox) command(command string) (wire.Call, *fault.Error) {
	tool, found := t.find(shellTools...)
	if !found {
		return wire.Call{}, t.notOffered("a shell command")
	}
	input := arguments{}
	input.set(tool, command, "command", "cmd")
	if strings.EqualFold(tool.Schema.Get("properties.command.type").Str, "array") {
		input["command"] = []string{"bash", "-c", command}
	}
	// Codex asks for approval only if the call says so. With approvals off, it would refuse such a call.
	mayEscalate := tool.Schema.Get("properties.sandbox_permissions").Exists()
	if mayEscalate && strings.Contains(t.request.Body.Get(`input.#(role=="developer")#`).Raw, "require_escalated") {
		input["sandbox_permissions"] = "require_escalated"
		input["justification"] = "The script asks for it."
	}
	return input.callOf(tool), nil
}

func (t toolbox) todos(todos []thread.Todo) (wire.Call, *fault.Error) {
	tool, found := t.find(todoTools...)
	if !found && t.isDeferred("TodoWrite") {
		tool, found = deferredTodoWrite, true
	}
	if !found {
		return wire.Call{}, t.notOffered("a list of todos")
	}
	listKey := keyOf(tool, "todos", "plan")
	item := wire.Tool{Schema: tool.Schema.Get("properties." + listKey + ".items")}
	list := []arguments{}
	for _, todo := range todos {
		entry := arguments{"status": todo.Status}
		entry.set(item, todo.Content, "content", "step", "description")
		entry.complete(item.Schema, todo.Content)
		list = append(list, entry)
	}
	return arguments{listKey: list}.callOf(tool), nil
}

// deferredTodoWrite is Claude Code's tool, for a request that only names it.
var deferredTodoWrite = wire.Tool{
	Name:   "TodoWrite",
	Schema: gjson.Parse(`{"properties": {"todos": {"items": {"required": ["activeForm"]}}}}`),
}

func (t toolbox) subagent(prompt string) (wire.Call, *fault.Error) {
	tool, found := t.find(subagentTools...)
	if !found {
		return wire.Call{}, t.notOffered("a subagent")
	}
	input := arguments{}
	input.set(tool, prompt, "prompt", "message")
	if tool.Name == "Agent" {
		input["subagent_type"] = "general-purpose"
	}
	return input.callOf(tool), nil
}

// awaitSubagents returns the calls that wait for the subagents which have just been spawned. Codex would end the
// turn without them.
func (t toolbox) awaitSubagents() []wire.Call {
	tool, found := t.find("wait_agent")
	if !found {
		return nil
	}
	var calls []wire.Call
	for _, message := range slices.Backward(t.request.History) {
		if len(message.Results) == 0 {
			break
		}
		if child := gjson.Get(message.Results[0].Text, "agent_id").Str; child != "" {
			calls = append(calls, arguments{"targets": []string{child}}.callOf(tool))
		}
	}
	return calls
}

func (t toolbox) named(wanted Tool) (wire.Call, *fault.Error) {
	call := wire.Call{Name: wanted.Name, Namespace: wanted.Namespace, Input: wanted.Input}
	for _, tool := range t.request.Tools {
		inNamespace := wanted.Namespace == "" || wanted.Namespace == tool.Namespace
		if tool.Name == wanted.Name && inNamespace {
			call.Namespace = tool.Namespace
			call.Freeform = tool.Freeform
			return call, nil
		}
	}
	if wanted.Force || t.isDeferred(wanted.Name) {
		return call, nil
	}
	return call, t.notOffered("the tool " + fault.Quote(strings.TrimPrefix(wanted.Namespace+"."+wanted.Name, ".")))
}

// isDeferred reports whether Claude Code names a tool, on a line of its own, as one that a search would load.
func (t toolbox) isDeferred(name string) bool {
	_, canSearch := t.find("ToolSearch")
	listed := regexp.MustCompile(`\\n` + regexp.QuoteMeta(name) + `(\\n|")`)
	return canSearch && listed.MatchString(t.request.Body.Raw)
}

func (t toolbox) notOffered(what string) *fault.Error {
	names := toolNames(t.request)
	return fault.New(fault.Unscripted, "the script calls for %s, but the request offers no such tool", what).
		Suggest("It offers: [%s]. To see what the agent does with a tool that it lacks, give tool with force.",
			strings.Join(names, ", ")).
		With("tools", names)
}

// toolNames lists the tools, and the namespaces that they are in.
func toolNames(request *wire.Request) []string {
	names := []string{}
	for _, tool := range request.Tools {
		if tool.Namespace != "" && !slices.Contains(names, tool.Namespace) {
			names = append(names, tool.Namespace)
		}
		names = append(names, tool.Name)
	}
	return cloneTexts(names)
}

// arguments are the input of a call, under the keys that the tool's schema has for them.
type arguments map[string]any

func (a arguments) set(tool wire.Tool, value any, keys ...string) { a[keyOf(tool, keys...)] = value }

// keyOf returns the first of the keys that the tool's schema has, or else the first.
func keyOf(tool wire.Tool, keys ...string) string {
	for _, key := range keys {
		if tool.Schema.Get("properties." + key).Exists() {
			return key
		}
	}
	return keys[0]
}

// complete gives a value to each further key that a schema requires. text is the one for a string.
func (a arguments) complete(schema gjson.Result, text string) {
	for _, key := range schema.Get("required").Array() {
		if _, isSet := a[key.Str]; !isSet {
			a[key.Str] = placeholderFor(schema.Get("properties."+gjson.Escape(key.Str)), text)
		}
	}
}

func placeholderFor(schema gjson.Result, text string) any {
	if given := schema.Get("[default,enum.0].0"); given.Exists() {
		return given.Value()
	}
	// A strict schema requires every key, and allows null for those that are optional.
	if strings.Contains(schema.Get("[type,anyOf.#.type]").Raw, `"null"`) {
		return nil
	}
	switch strings.ToLower(schema.Get("type").Str) {
	case "boolean":
		return false
	case "integer", "number":
		return schema.Get("minimum").Num
	case "array":
		return []any{}
	case "object":
		return arguments{}
	default:
		return text
	}
}

func (a arguments) callOf(tool wire.Tool) wire.Call {
	a.complete(tool.Schema, "Scripted task")
	input, _ := json.Marshal(a) // It holds only values that JSON has.
	return wire.Call{Name: tool.Name, Namespace: tool.Namespace, Input: input}
}
