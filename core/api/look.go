package api

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// LookParams are the parameters of look.
type LookParams struct {
	Target
	// Format is lines (the default), full, structured or diff.
	Format     string `json:"format"`
	Scrollback Rows   `json:"scrollback"`
}

// Look is a screen for a reader who pays for each word.
type Look struct {
	Rows     int               `json:"rows"`
	Cols     int               `json:"cols"`
	Hash     string            `json:"hash"`
	Cursor   screen.Cursor     `json:"cursor"`
	Exit     *screen.Exit      `json:"exit"`
	Lines    []string          `json:"lines,omitzero"`
	History  []string          `json:"history,omitzero"`
	Elements []element.Element `json:"elements,omitzero"`
	// Changes are the rows that differ from the session's previous diff, whose hash is BaseHash.
	Changes  []Change `json:"changes,omitzero"`
	BaseHash string   `json:"base_hash,omitzero"`
	// State is a guess from the text before the cursor: waiting_for_input, active or idle.
	State string `json:"state,omitzero"`
}

// Change is a run of neighbouring rows.
type Change struct {
	Row   int      `json:"row"`
	Lines []string `json:"lines"`
}

type lookParts struct{ lines, elements, changes bool }

var lookFormats = map[string]lookParts{
	"lines": {lines: true}, "full": {lines: true, elements: true}, "structured": {elements: true}, "diff": {changes: true},
}

func look(c *call, p *LookParams) (*Look, error) {
	parts, err := fault.LookUp(lookFormats, "format", cmp.Or(p.Format, "lines"))
	if err != nil {
		return nil, err
	}
	view, err := c.session.View(int(p.Scrollback))
	if err != nil {
		return nil, err
	}
	whole := view.Screen()
	result := &Look{Rows: whole.Rows, Cols: whole.Cols, Hash: whole.Hash, Cursor: whole.Cursor, Exit: whole.Exit, History: whole.Scrollback}
	if parts.lines {
		result.Lines = whole.Lines
	}
	if parts.elements {
		result.Elements = element.Detect(view.Frame)
	}
	if parts.changes {
		var before []string
		if base := c.looked.Swap(view.Frame); base != nil {
			before, result.BaseHash = base.Lines(), base.Hash()
		}
		result.Changes = ChangesBetween(before, whole.Lines)
	}
	if parts.elements || parts.changes {
		result.State = stateOf(view.Frame)
	}
	return result, nil
}

// ChangesBetween returns the rows of after that differ from before.
func ChangesBetween(before, after []string) []Change {
	changes := []Change{}
	for row, line := range after {
		switch last := len(changes) - 1; {
		case row < len(before) && before[row] == line:
		case last >= 0 && changes[last].Row+len(changes[last].Lines) == row:
			changes[last].Lines = append(changes[last].Lines, line)
		default:
			changes = append(changes, Change{row, []string{line}})
		}
	}
	return changes
}

func stateOf(frame *screen.Frame) string {
	text := strings.TrimSpace(frame.BeforeCursor())
	switch {
	case text == "":
		return "idle"
	case slices.ContainsFunc([]string{"$", "#", ">", "%", "...", ":"}, func(end string) bool { return strings.HasSuffix(text, end) }):
		return "waiting_for_input"
	}
	return "active"
}
