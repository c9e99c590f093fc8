package api

import (
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/shell"
)

func init() { register("look", "Return the screen with its elements, or only what has changed.", look) }

// LookParams are the parameters of look.
type LookParams struct {
	Target
	// Format chooses the parts: the lines, the lines and the elements, the elements alone, or the changes.
	Format string `json:"format" enum:"lines,full,structured,diff" default:"lines"`
	// Scrollback is the number of scrolled-away rows to add, or true for all.
	Scrollback param.Rows `json:"scrollback"`
}

// Look is a screen with only the parts that were asked for, which saves an AI agent tokens.
type Look struct {
	// Rows is the height of the terminal.
	Rows int `json:"rows"`
	// Cols is the width of the terminal.
	Cols int `json:"cols"`
	// Hash is the SHA-256 of the lines, joined by line feeds.
	Hash string `json:"hash"`
	// Cursor is where the cursor is, and whether it is shown.
	Cursor screen.Cursor `json:"cursor"`
	// Exit is how the program ended, or null while it runs.
	Exit *screen.Exit `json:"exit"`
	// Lines are the rows of the screen, without trailing spaces.
	Lines []string `json:"lines,omitzero"`
	// History has the rows that have scrolled off the top, oldest first, if they were asked for.
	History []string `json:"history,omitzero"`
	// Elements are the menus, buttons and fields on the screen.
	Elements []element.Element `json:"elements,omitzero"`
	// Changes are the rows that differ from the session's previous diff.
	Changes []Change `json:"changes,omitzero"`
	// BaseHash is the hash of the screen of that previous diff.
	BaseHash string `json:"base_hash,omitzero"`
	// State is a guess from the text before the cursor. It comes with Elements and Changes.
	State string `json:"state,omitzero" enum:"waiting_for_input,active,idle"`
	// HistoryTruncated is true if older rows have scrolled away than those in History.
	HistoryTruncated bool `json:"history_truncated,omitzero"`
}

// Change is a run of neighbouring rows that have changed.
type Change struct {
	// Row is the first of the rows, counted from 0.
	Row int `json:"row"`
	// Lines are the rows as they are now.
	Lines []string `json:"lines"`
}

type lookParts struct{ lines, elements, changes bool }

var lookFormats = map[string]lookParts{
	"lines":      {lines: true},
	"full":       {lines: true, elements: true},
	"structured": {elements: true},
	"diff":       {changes: true},
}

func look(c *call, p *LookParams) (*Look, error) {
	parts, err := fault.LookUp(lookFormats, "format", p.Format)
	if err != nil {
		return nil, err
	}
	view, err := c.Session.View(int(p.Scrollback))
	if err != nil {
		return nil, err
	}
	whole := view.Screen()
	result := &Look{
		Rows:             whole.Rows,
		Cols:             whole.Cols,
		Hash:             whole.Hash,
		Cursor:           whole.Cursor,
		Exit:             whole.Exit,
		History:          whole.Scrollback,
		HistoryTruncated: whole.ScrollbackTruncated,
	}
	if parts.lines {
		result.Lines = whole.Lines
	}
	if parts.elements {
		result.Elements = element.Detect(view.Frame)
	}
	if parts.changes {
		var before []string
		base := c.DiffBase.Swap(view.Frame)
		if base != nil {
			before = base.Lines()
			result.BaseHash = base.Hash()
		}
		result.Changes = ChangesBetween(before, whole.Lines)
	}
	if parts.elements || parts.changes {
		result.State = shell.GuessState(view.Frame)
	}
	return result, nil
}

// ChangesBetween returns the rows of after that differ from before.
func ChangesBetween(before, after []string) []Change {
	changes := []Change{}
	inRun := false
	for row, line := range after {
		if row < len(before) && before[row] == line {
			inRun = false
			continue
		}
		if !inRun {
			changes = append(changes, Change{Row: row})
			inRun = true
		}
		run := &changes[len(changes)-1]
		run.Lines = append(run.Lines, line)
	}
	return changes
}
