package adapter

import (
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/screen"
)

var reportedKinds = map[string]event.DialogKind{"permission": event.Permission, "question": event.Question}

// readStatus sums up a program's OSC 7501 records. Subagents and some dialogs have records with an id of their
// own, which count only when they are blocked.
func readStatus(records []screen.Status) event.StatusReported {
	var status event.StatusReported
	for _, record := range records {
		isMain := record.ID == ""
		if isMain {
			status.Starts = record.Starts
		}
		switch {
		case record.State == "blocked" && record.Kind == "auth":
			status.Activity = event.Failed
			status.Failure = record.Message
		case record.State == "blocked":
			status.Activity = event.Blocked
			status.Kind = reportedKinds[record.Kind]
		case !isMain || status.Activity == event.Blocked:
			continue
		case record.State == "working":
			status.Activity = event.Working
		case record.State == "error":
			status.Activity = event.Failed
			status.Failure = record.Message
		default:
			status.Activity = event.Idle
		}
	}
	return status
}
