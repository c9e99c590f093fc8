package mcp

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

var screenshotTool = tool{
	name:  "tui_screenshot",
	title: "Take Screenshot",
	hints: destructive,
	description: "Draw the screen. Use png to see colours, highlights and layout as a person would. " +
		"It changes nothing, unless savePath replaces a file.",
	help: []argumentHelp{sessionHelp, {
		"format":   "text (default, with numbered rows), png (an image) or svg",
		"theme":    agentcore.Theme + " (default) or light",
		"savePath": "A file to write it to as well",
	}},
	enums: []argumentValues{{"format": {"text", "svg", "png"}, "theme": {"dark", "light"}}},
}

type screenshotArgs struct {
	sessionArgs
	Format   string `json:"format,omitempty"`
	Theme    string `json:"theme,omitempty"`
	SavePath string `json:"savePath,omitempty"`
}

type screenshotResult struct {
	Format     string `json:"format"`
	Screenshot string `json:"screenshot,omitzero"`
	SVG        string `json:"svg,omitzero"`
	// Missing has the characters of a PNG that no font has.
	Missing  []string           `json:"missing,omitzero"`
	SavePath string             `json:"savePath,omitzero"`
	Metadata screenshotMetadata `json:"metadata"`
}

type screenshotMetadata struct {
	screenState
	Timestamp string `json:"timestamp"`
}

// windowsByFormat has the formats, each with the window that the table draws around it, if any.
var windowsByFormat = map[string]object{
	"text": nil,
	"png":  nil,
	"svg":  {"title_bar": agentcore.TitleBar},
}

func (r request) screenshot(args *screenshotArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	format := cmp.Or(args.Format, "text")
	window, err := fault.LookUp(windowsByFormat, "format", format)
	if err != nil {
		return nil, err
	}
	var picture api.Picture
	params := object{"format": format, "theme": cmp.Or(args.Theme, agentcore.Theme), "window": window}
	if err := r.call(t, "screenshot", params, &picture); err != nil {
		return nil, err
	}
	var screen api.ReadResult
	if err := r.call(t, "read", object{}, &screen); err != nil {
		return nil, err
	}

	result := screenshotResult{
		Format:   format,
		Missing:  picture.Missing,
		Metadata: screenshotMetadata{screenState: stateWithoutLines(screen), Timestamp: timestamp(time.Now())},
	}
	switch format {
	case "text":
		picture.Text = textScreenshot(screen)
		result.Screenshot = picture.Text
	case "svg":
		result.SVG = picture.Text
	}
	if args.SavePath != "" {
		if err := picture.Save(args.SavePath); err != nil {
			return nil, err
		}
		result.SavePath = files.Absolute(args.SavePath)
	}
	if format == "png" {
		return withImage{result: result, png: picture.Base64}, nil
	}
	return result, nil
}

// textScreenshot draws the numbered rows between two borders. Their lengths differ, as they do in AgentCore.
func textScreenshot(screen api.ReadResult) string {
	title := fmt.Sprintf("TUI Screenshot (%dx%d)", screen.Cols, screen.Rows)
	top := "┌─ " + title + " " + strings.Repeat("─", max(0, screen.Cols-len(title)-4)) + "┐"
	rows := " " + strings.Join(numbered(screen.Lines), "\n ")
	bottom := "└" + strings.Repeat("─", screen.Cols+2) + "┘"
	return top + "\n" + rows + "\n" + bottom
}
