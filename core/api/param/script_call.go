package param

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
)

// CallFields are one tool call of the scripted model.
type CallFields struct {
	// Command is a shell command, for the tool that the agent has for that.
	Command string `json:"command"`
	// Read is the path of a file to read.
	Read string `json:"read"`
	// Write gives a file its whole content.
	Write *FileWrite `json:"write"`
	// Edit replaces a text in a file.
	Edit *FileEdit `json:"edit"`
	// Todos are a list of steps, for the tool that the agent has for that.
	Todos []Todo `json:"todos"`
	// Plan is the text of a plan, which an agent in plan mode offers for approval.
	Plan string `json:"plan"`
	// Subagent is the prompt for a subagent, which needs a rule of its own.
	Subagent string `json:"subagent"`
	// Tool is the name of any tool to call.
	Tool string `json:"tool"`
	// Input has the arguments for Tool.
	Input JSON `json:"input" otherwise:"an empty object"`
	// Namespace is the one that Tool is in, for an agent that groups its tools so.
	Namespace string `json:"namespace"`
	// Force calls Tool even if the agent does not offer it.
	Force bool `json:"force"`
}

const callNames = "command, read, write, edit, todos, plan, subagent, tool"

// FileWrite is a file that the scripted model writes.
type FileWrite struct {
	// Path is absolute, or starts at the agent's directory.
	Path string `json:"path" required:"true"`
	// Content is the whole text.
	Content *string `json:"content" required:"true"`
}

// FileEdit is a change that the scripted model makes to a file.
type FileEdit struct {
	// Path is absolute, or starts at the agent's directory.
	Path string `json:"path" required:"true"`
	// Old is a text that the file has exactly once.
	Old string `json:"old" required:"true"`
	// New takes its place.
	New *string `json:"new" required:"true"`
}

func (f *CallFields) isGiven() bool { return !reflect.ValueOf(*f).IsZero() }

func (f *CallFields) check(path string) error {
	hasToolFields := f.Input != nil || f.Namespace != "" || f.Force
	if hasToolFields && f.Tool == "" {
		return fault.New(fault.Validation, "in %s, input, namespace and force go only with tool", path)
	}
	_, err := decode.ExactlyOne(path,
		decode.Given("command", f.Command != ""),
		decode.Given("read", f.Read != ""),
		decode.Given("write", f.Write != nil),
		decode.Given("edit", f.Edit != nil),
		decode.Given("todos", f.Todos != nil),
		decode.Given("plan", f.Plan != ""),
		decode.Given("subagent", f.Subagent != ""),
		decode.Given("tool", f.Tool != ""),
	)
	switch {
	case err != nil:
		return err
	case f.Write != nil:
		return cmp.Or(decode.CheckRequired(path+".write", f.Write), checkFilePath(f.Write.Path))
	case f.Edit != nil:
		return cmp.Or(decode.CheckRequired(path+".edit", f.Edit), checkFilePath(f.Edit.Path))
	default:
		return nil
	}
}

// checkFilePath refuses what a patch, which gives a path one line, cannot name.
func checkFilePath(path string) error {
	if strings.ContainsAny(path, "\r\n") {
		return fault.New(fault.Validation, "the path %s has a line break", fault.Quote(path))
	}
	return nil
}

func (f *CallFields) action() model.Action {
	action := model.Action{Command: f.Command, Read: f.Read, Plan: f.Plan, Subagent: f.Subagent}
	switch {
	case f.Write != nil:
		action.Write = &model.Write{Path: f.Write.Path, Content: *f.Write.Content}
	case f.Edit != nil:
		action.Edit = &model.Edit{Path: f.Edit.Path, Old: f.Edit.Old, New: *f.Edit.New}
	case f.Tool != "":
		input := json.RawMessage(cmp.Or(string(f.Input), "{}"))
		action.Tool = &model.Tool{Name: f.Tool, Namespace: f.Namespace, Input: input, Force: f.Force}
	case f.Todos != nil:
		action.Todos = []thread.Todo{} // An empty list clears the agent's, so it differs from none.
		for _, todo := range f.Todos {
			action.Todos = append(action.Todos, thread.Todo(todo))
		}
	}
	return action
}

// Todo is an item of a plan. A string stands for one that is pending.
type Todo thread.Todo

var todoStatuses = []string{"pending", "in_progress", "completed"}

// DecodeJSON implements decode.Decoder.
func (t *Todo) DecodeJSON(value gjson.Result, path string) error {
	t.Status = "pending"
	if value.Type == gjson.String {
		return decode.Into(value, &t.Content, path)
	}
	if err := decode.Into(value, (*thread.Todo)(t), path); err != nil {
		return err
	}
	if !slices.Contains(todoStatuses, t.Status) {
		return fault.Unknown(fault.Validation, "status", t.Status, todoStatuses)
	}
	return nil
}
