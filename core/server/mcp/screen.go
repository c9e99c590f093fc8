package mcp

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tuiharness/tuiharness/core/api"
)

type dimensions struct {
	Cols int `json:"cols"`
	Rows int `json:"rows"`
}

type cursor struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// screenState is AgentCore's ScreenState. It has Changes instead of Lines on request.
type screenState struct {
	Lines      []string     `json:"lines,omitzero"`
	Changes    []api.Change `json:"changes,omitzero"`
	Cursor     cursor       `json:"cursor"`
	Dimensions dimensions   `json:"dimensions"`
	BufferType string       `json:"bufferType"`
}

// reading is the part of a result that shows the terminal.
type reading struct {
	Screen   screenState `json:"screen"`
	Elements []string    `json:"elements,omitzero"`
	// Exit is there once the program has ended.
	Exit *exitStatus `json:"exit,omitzero"`
}

type briefArgs struct {
	ChangesOnly bool `json:"changesOnly,omitempty" jsonschema:"Return screen.changes, the runs of rows (from 0) that differ from the last screen you were given, instead of screen.lines"`
	Elements    bool `json:"elements,omitempty" jsonschema:"Add the menu items, buttons and fields found on the screen, and which is focused or checked"`
}

type readingArgs struct {
	briefArgs
	Numbered          bool `json:"numbered,omitempty" jsonschema:"Put a number, from 1, before each line"`
	IncludeScrollback bool `json:"includeScrollback,omitempty" jsonschema:"Put the rows that have scrolled away before the lines. There can be 10,000"`
}

func (a readingArgs) check() error {
	if a.ChangesOnly && (a.Numbered || a.IncludeScrollback) {
		return say("changesOnly cannot go with numbered or includeScrollback. Each change already has its row.")
	}
	return nil
}

func bufferType(alternate bool) string {
	if alternate {
		return "alternate"
	}
	return "normal"
}

func (r request) read(t *terminal, args readingArgs) (*reading, error) {
	var now api.ReadResult
	if err := r.call(t, "read", object{"scrollback": args.IncludeScrollback}, &now); err != nil {
		return nil, err
	}
	return r.show(t, now, args)
}

func (r request) show(t *terminal, now api.ReadResult, args readingArgs) (*reading, error) {
	result := &reading{Screen: withoutLines(now), Exit: exitOf(now)}
	before, _ := t.shown.Swap(r.client, now.Lines)
	switch lines := slices.Concat(now.Scrollback, now.Lines); {
	case args.ChangesOnly && before != nil:
		result.Screen.Changes = api.ChangesBetween(before.([]string), now.Lines)
	case args.Numbered:
		result.Screen.Lines = numbered(lines)
	default:
		result.Screen.Lines = lines
	}
	if !args.Elements {
		return result, nil
	}
	var found api.DetectResult
	err := r.call(t, "detect", object{}, &found)
	result.Elements = []string{}
	for _, element := range found.Elements {
		result.Elements = append(result.Elements, element.String())
	}
	return result, err
}

func withoutLines(now api.ReadResult) screenState {
	return screenState{Cursor: cursor{now.Cursor.Col, now.Cursor.Row}, Dimensions: dimensions{now.Cols, now.Rows}, BufferType: bufferType(now.Alternate)}
}

func exitOf(now api.ReadResult) *exitStatus {
	if now.Exit == nil {
		return nil
	}
	return &exitStatus{now.Exit.Code, now.Exit.Signal}
}

func numbered(lines []string) []string {
	digits := len(strconv.Itoa(len(lines)))
	result := make([]string, len(lines))
	for index, line := range lines {
		result[index] = fmt.Sprintf("%*d | %s", digits, index+1, line)
	}
	return result
}
