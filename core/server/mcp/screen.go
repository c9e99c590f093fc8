package mcp

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/tuiharness/tuiharness/core/api"
)

// briefArgs make a screen cheaper to read. Most tools that return a screen take them.
type briefArgs struct {
	compactArgs
	ChangesOnly bool `json:"changesOnly,omitempty"`
	Elements    bool `json:"elements,omitempty"`
}

var briefHelp = argumentHelp{
	"compact": compactHelp["compact"],
	"changesOnly": "Return screen.changes, the runs of rows (from 0) that differ from the last screen you were " +
		"given, instead of screen.lines",
	"elements": "Add the menu items, buttons and fields found on the screen, and which is focused or checked",
}

// readArgs are all the arguments that say how to return a screen.
type readArgs struct {
	briefArgs
	Numbered          bool `json:"numbered,omitempty"`
	IncludeScrollback bool `json:"includeScrollback,omitempty"`
}

var readHelp = argumentHelp{
	"numbered": "Put a number, from 1, before each line",
	"includeScrollback": "Put the rows that have scrolled away before the lines. There can be 10,000, and " +
		"truncated: true says that there were more",
}

func (a readArgs) check() error {
	if a.ChangesOnly && (a.Numbered || a.IncludeScrollback) {
		return toolError("changesOnly cannot go with numbered or includeScrollback. Each change already has its row.")
	}
	if a.Numbered && a.compactOr(false) {
		return toolError("compact cannot go with numbered. Each row of a compact screen already has its number.")
	}
	return nil
}

// screenResult is the part of a tool's result that shows the terminal.
type screenResult struct {
	Screen   screenState `json:"screen"`
	Elements []string    `json:"elements,omitzero"`
	// Exit is there once the program has ended.
	Exit *exitStatus `json:"exit,omitzero"`
	layout
}

// screenState is AgentCore's ScreenState. Instead of Lines, it has Text with compact and Changes with changesOnly.
type screenState struct {
	Lines      []string     `json:"lines,omitzero"`
	Text       *string      `json:"text,omitzero"`
	Changes    []api.Change `json:"changes,omitzero"`
	Cursor     cursor       `json:"cursor"`
	Dimensions dimensions   `json:"dimensions"`
	BufferType string       `json:"bufferType"`
	// Truncated says that the scrollback lacks its start.
	Truncated bool `json:"truncated,omitzero"`
}

type cursor struct {
	X int `json:"x"`
	Y int `json:"y"`
}

type dimensions struct {
	Cols int `json:"cols"`
	Rows int `json:"rows"`
}

type exitStatus struct {
	ExitCode *int    `json:"exitCode"`
	Signal   *string `json:"signal"`
}

// read returns the screen as it is now.
func (r request) read(t *terminal, args readArgs) (*screenResult, error) {
	var current api.ReadResult
	if err := r.call(t, "read", object{"scrollback": args.IncludeScrollback}, &current); err != nil {
		return nil, err
	}
	return r.show(t, current, args)
}

// show puts a screen into the form that args ask for, and remembers that this client has been given it.
func (r request) show(t *terminal, screen api.ReadResult, args readArgs) (*screenResult, error) {
	result := &screenResult{Screen: stateWithoutLines(screen), Exit: exitOf(screen)}
	result.compact = args.compactOr(t.compact) && !args.Numbered
	lines := slices.Concat(screen.Scrollback, screen.Lines)
	previous, hasPrevious := t.lastShown.Swap(r.client, screen.Lines)
	switch {
	case args.ChangesOnly && hasPrevious:
		result.Screen.Changes = api.ChangesBetween(previous.([]string), screen.Lines)
	case args.Numbered:
		result.Screen.Lines = numbered(lines)
	case result.compact:
		result.Screen.Text = new(compactText(lines, -len(screen.Scrollback)))
	default:
		result.Screen.Lines = lines
	}
	if args.Elements {
		elements, err := r.describeElements(t)
		if err != nil {
			return nil, err
		}
		result.Elements = elements
	}
	return result, nil
}

// describeElements returns one line for each element on the screen.
func (r request) describeElements(t *terminal) ([]string, error) {
	var detected api.DetectResult
	if err := r.call(t, "detect", object{}, &detected); err != nil {
		return nil, err
	}
	descriptions := []string{}
	for _, element := range detected.Elements {
		descriptions = append(descriptions, element.String())
	}
	return descriptions, nil
}

func stateWithoutLines(screen api.ReadResult) screenState {
	return screenState{
		Cursor:     cursor{X: screen.Cursor.Col, Y: screen.Cursor.Row},
		Dimensions: dimensions{Cols: screen.Cols, Rows: screen.Rows},
		BufferType: bufferType(screen.Alternate),
		Truncated:  screen.ScrollbackTruncated,
	}
}

func bufferType(alternate bool) string {
	if alternate {
		return "alternate"
	}
	return "normal"
}

// exitOf returns nil while the program is running.
func exitOf(screen api.ReadResult) *exitStatus {
	if screen.Exit == nil {
		return nil
	}
	return &exitStatus{ExitCode: screen.Exit.Code, Signal: screen.Exit.Signal}
}

// numbered counts from 1 at the first line given, as AgentCore does. The table's own numbers count from 0 at the
// top of the screen.
func numbered(lines []string) []string {
	digits := len(strconv.Itoa(len(lines)))
	result := make([]string, len(lines))
	for index, line := range lines {
		result[index] = fmt.Sprintf("%*d | %s", digits, index+1, line)
	}
	return result
}
