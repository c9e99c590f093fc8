package mcp

import (
	"strconv"
	"strings"
)

// compactArgs choose between AgentCore's form of a screen and one that takes fewer tokens.
type compactArgs struct {
	Compact *bool `json:"compact,omitempty"`
}

const compactForm = `Return screen.text instead of screen.lines: only the rows that are not blank, ` +
	`each as "ROW|text", counted from 0 as the cursor and the mouse are`

var compactHelp = argumentHelp{"compact": "As in tui_launch, for this call"}

func (a compactArgs) compactOr(fallback bool) bool {
	if a.Compact == nil {
		return fallback
	}
	return *a.Compact
}

// layout is part of each result that has a screen. A compact result's JSON is not indented.
type layout struct{ compact bool }

func (l layout) isCompact() bool { return l.compact }

// hasCompactLayout reports whether a tool's result embeds a layout that is compact.
func hasCompactLayout(result any) bool {
	withLayout, ok := result.(interface{ isCompact() bool })
	return ok && withLayout.isCompact()
}

// compactText returns the lines that are not blank, each after its row's number. The first line is in firstRow.
func compactText(lines []string, firstRow int) string {
	var rows []string
	for index, line := range lines {
		if line != "" {
			rows = append(rows, strconv.Itoa(firstRow+index)+"|"+line)
		}
	}
	return strings.Join(rows, "\n")
}
