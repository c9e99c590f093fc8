package adapter

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/thread"
)

// FileChanged looks at a file that a tool has written or deleted.
func (s Setup) FileChanged(path string) event.FileChanged {
	if !filepath.IsAbs(path) {
		path = filepath.Join(s.Dir, path)
	}
	change := event.FileChanged{Name: strings.TrimPrefix(path, s.Dir+"/")}
	if info, err := os.Stat(path); err == nil {
		change.File = &thread.File{Size: info.Size(), ModifiedAt: info.ModTime().Unix()}
	}
	return change
}

// PendingEdits has the file of each call without a result that writes one, by the call's id.
type PendingEdits map[string]string

// Finish forgets a call. It returns the call's result, and the change of its file if it has written one.
func (e PendingEdits) Finish(result event.ToolReturned, setup Setup) []event.Record {
	path, isEdit := e[result.CallID]
	delete(e, result.CallID)
	if !isEdit || result.IsError {
		return []event.Record{result}
	}
	return []event.Record{result, setup.FileChanged(path)}
}

// ReadTodos reads a list of objects that have a status, and their text under textKey.
func ReadTodos(list gjson.Result, textKey string) []thread.Todo {
	todos := []thread.Todo{}
	for _, item := range list.Array() {
		todos = append(todos, thread.Todo{Content: item.Get(textKey).Str, Status: item.Get("status").Str})
	}
	return todos
}

// OfSubagent wraps the records of a call's subagent, for an agent that writes them among its own. It drops them if
// the call is not known.
func OfSubagent(callID string, records ...event.Record) []event.Record {
	if callID == "" {
		return nil
	}
	var wrapped []event.Record
	for _, record := range records {
		wrapped = append(wrapped, event.FromSubagent{CallID: callID, Record: record})
	}
	return wrapped
}
