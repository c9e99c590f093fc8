package model

import (
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

// The names that agents have for their tools for files, and for the path in those tools' input.
var (
	readTools  = []string{"read", "read_file", "view"}
	writeTools = []string{"write", "write_file", "create"}
	editTools  = []string{"edit", "replace", "edit_file", "str_replace"}
	pathKeys   = []string{"file_path", "filePath", "path", "absolute_path"}
)

// patchTool is Codex's tool for changing files. Other agents offer it too, to OpenAI's models.
const patchTool = "apply_patch"

// absolute is for the tools that take no other kind of path.
func (t *toolbox) absolute(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(workspaceOf(t.request), path)
}

// content returns the text that a file has now. The agent is on this machine, as the model listens only on loopback.
func (t *toolbox) content(path string) (text string, exists bool) {
	content, err := files.Read("the file", t.absolute(path))
	return string(content), err == nil
}

func (t *toolbox) read(path string) *fault.Error {
	if call, found := t.readCall(path); found {
		t.calls = append(t.calls, call)
		return nil
	}
	return t.command("cat -- '"+strings.ReplaceAll(path, "'", `'\''`)+"'", false)
}

func (t *toolbox) readCall(path string) (wire.Call, bool) {
	tool, found := findTool(t.request, readTools...)
	return arguments{keyOf(tool, pathKeys...): t.absolute(path)}.callOf(tool), found
}

// readFirst is for agents that refuse to change a file which the model has not seen.
func (t *toolbox) readFirst(path string) {
	_, exists := t.content(path)
	if call, found := t.readCall(path); found && exists {
		t.preparations = append(t.preparations, call)
	}
}

func (t *toolbox) write(change Write) *fault.Error {
	tool, found := findTool(t.request, writeTools...)
	if !found {
		return t.patch(patchOf("Add File: "+change.Path, prefixLines("+", change.Content)))
	}
	// Copilot CLI's tool only makes new files.
	if old, _ := t.content(change.Path); tool.Name == "create" && old != "" {
		return t.edit(Edit{change.Path, old, change.Content})
	}
	t.readFirst(change.Path)
	t.calls = append(t.calls, writeCall(tool, Write{t.absolute(change.Path), change.Content}))
	return nil
}

func writeCall(tool wire.Tool, change Write) wire.Call {
	input := arguments{}
	input.set(tool, change.Path, pathKeys...)
	input.set(tool, change.Content, "content", "file_text")
	return input.callOf(tool)
}

func (t *toolbox) edit(change Edit) *fault.Error {
	tool, found := findTool(t.request, editTools...)
	if !found {
		return t.editByPatch(change)
	}
	input := arguments{}
	input.set(tool, t.absolute(change.Path), pathKeys...)
	if tool.Schema.Get("properties.edits").Exists() { // pi
		input["edits"] = []arguments{{"oldText": change.Old, "newText": change.New}}
	} else {
		input.set(tool, change.Old, "old_string", "oldString", "old_str", "oldText")
		input.set(tool, change.New, "new_string", "newString", "new_str", "newText")
	}
	t.readFirst(change.Path)
	t.calls = append(t.calls, input.callOf(tool))
	return nil
}

// editByPatch widens an edit to whole lines, which is all that a patch can replace.
func (t *toolbox) editByPatch(change Edit) *fault.Error {
	content, _ := t.content(change.Path)
	content = strings.ReplaceAll(content, "\r\n", "\n")
	// A patch would change the first of several places, where the other tools refuse.
	if count := strings.Count(content, change.Old); count > 1 {
		return fault.New(fault.Unscripted, "the script edits %s in %s, which has it %d times",
			fault.Quote(change.Old), fault.Quote(change.Path), count).
			Suggest("Give old enough of the text around it to be unique.")
	}
	before, after, found := strings.Cut(content, change.Old)
	lineStart, lineEnd := "", ""
	if found {
		lineStart = before[strings.LastIndex(before, "\n")+1:]
		lineEnd = after[:strings.IndexByte(after+"\n", '\n')] + "\n"
	}
	if after == "" && strings.HasSuffix(change.Old, "\n") {
		lineEnd = ""
	}
	hunk := prefixLines("-", lineStart+change.Old+lineEnd) + prefixLines("+", lineStart+change.New+lineEnd)
	return t.patch(patchOf("Update File: "+change.Path, "@@\n"+hunk))
}

func patchOf(header, body string) string {
	return "*** Begin Patch\n*** " + header + "\n" + body + "*** End Patch"
}

func prefixLines(prefix, text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(prefix + strings.TrimSuffix(line, "\n") + "\n")
	}
	return lines.String()
}

func (t *toolbox) patch(patch string) *fault.Error {
	tool, found := findTool(t.request, patchTool)
	_, hasCodexShell := findTool(t.request, "exec_command", "shell_command")
	switch {
	case found && tool.Freeform:
		t.calls = append(t.calls, freeformCall(tool, patch))
	case found:
		t.calls = append(t.calls, arguments{keyOf(tool, "input", "patchText", "patch"): patch}.callOf(tool))
	case hasCodexShell: // Codex does not run this command, but treats it as a call of the tool.
		return t.command(patchTool+" <<'END_OF_PATCH'\n"+strings.TrimSpace(patch)+"\nEND_OF_PATCH", false)
	default:
		return t.throughCode(patchTool, freeformCall(tool, patch).Input, "a change to a file")
	}
	return nil
}
