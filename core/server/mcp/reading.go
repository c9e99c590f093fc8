package mcp

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

func (s *Server) addReadingTools() {
	addTool(s, "tui_read_screen", "Read Screen", readOnly,
		"Return the screen as it is now, also after the program has exited. The other tools already return it, "+
			"so use this for scrollback, for elements, or to look again later.", request.readScreen)
	addTool(s, "tui_wait_for", "Wait For Pattern", readOnly,
		"Wait until a text is on the screen, or until something else holds, and return the screen. It returns as soon as that happens. "+
			"A timeout, or an exit before it, is found: false and not an error: read the screen to see what the program did instead.", request.waitFor)
	addTool(s, "tui_screenshot", "Take Screenshot", destructive,
		"Draw the screen. Use png to see colours, highlights and layout as a person would. It changes nothing, unless savePath replaces a file.",
		request.screenshot)
}

type readScreenArgs struct {
	sessionArgs
	readingArgs
}

func (r request) readScreen(args *readScreenArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err = cmp.Or(err, args.check()); err != nil {
		return nil, err
	}
	return r.read(t, args.readingArgs)
}

type waitArgs struct {
	Pattern   string      `json:"pattern,omitempty" jsonschema:"A text to wait for on the screen"`
	IsRegex   bool        `json:"isRegex,omitempty" jsonschema:"The pattern is a JavaScript regular expression, without slashes. ^ and $ match at each row"`
	Until     string      `json:"until,omitempty" jsonschema:"shown (default) or gone, about the pattern. Or, without a pattern: stable (no change for 300 ms) or exit"`
	TimeoutMs *api.Millis `json:"timeoutMs,omitempty" jsonschema:"Default 10000"`
}

func (a waitArgs) given() bool { return a.Pattern != "" || a.Until != "" }

// condition checks the pattern too, so that a bad one is refused before any input is sent.
func (a waitArgs) condition() (object, error) {
	fields, err := fault.LookUp(map[string][2]string{
		"shown": {"text", "regex"}, "gone": {"gone", "gone_regex"}, "stable": {}, "exit": {},
	}, "value of until", cmp.Or(a.Until, "shown"))
	switch {
	case err != nil:
		return nil, err
	case fields[0] == "" && a.Pattern == "":
		return object{a.Until: true}, nil
	case fields[0] == "":
		return nil, say("until: %s takes no pattern.", a.Until)
	case a.Pattern == "":
		return nil, say("pattern must be provided, unless until is stable or exit.")
	case !a.IsRegex:
		return object{fields[0]: a.Pattern}, nil
	}
	return object{fields[1]: a.Pattern}, explain(fmt.Sprintf(`Invalid regex pattern "%.200s": `, a.Pattern), api.CheckRegex(a.Pattern))
}

type waited struct {
	Found   bool  `json:"found"`
	Elapsed int64 `json:"elapsed"`
}

// wait returns the screen on which the condition held, unless the caller wants more of it than a wait gives.
func (r request) wait(t *terminal, condition object, timeout *api.Millis, args readingArgs) (*waited, *reading, error) {
	started := time.Now()
	var met api.WaitResult
	condition["timeout_ms"] = timeout
	err := r.call(t, "wait", condition, &met)
	outcome := &waited{err == nil, time.Since(started).Milliseconds()}
	var shown *reading
	if err == nil && !args.IncludeScrollback {
		shown, err = r.show(t, api.ReadResult{Screen: met.Screen}, args)
	} else if err == nil || fault.From(err).Code == fault.Timeout || fault.From(err).Code == fault.SessionExited {
		shown, err = r.read(t, args)
	}
	return outcome, shown, err
}

type waitForArgs struct {
	sessionArgs
	waitArgs
	briefArgs
}

func (r request) waitFor(args *waitForArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	condition, conditionErr := args.condition()
	if err = cmp.Or(err, conditionErr); err != nil {
		return nil, err
	}
	var result acted
	result.waited, result.reading, err = r.wait(t, condition, args.TimeoutMs, readingArgs{briefArgs: args.briefArgs})
	return result, explain("Error waiting for pattern in session "+t.id+": ", err)
}

type screenshotArgs struct {
	sessionArgs
	Format   string `json:"format,omitempty" jsonschema:"text (default, with numbered rows), png (an image) or svg"`
	Theme    string `json:"theme,omitempty" jsonschema:"dark (default) or light"`
	SavePath string `json:"savePath,omitempty" jsonschema:"A file to write it to as well"`
}

type screenshotResult struct {
	Format     string `json:"format"`
	Screenshot string `json:"screenshot,omitzero"`
	SVG        string `json:"svg,omitzero"`
	// Missing is the characters of a PNG that no font has.
	Missing  []string `json:"missing,omitzero"`
	SavePath string   `json:"savePath,omitzero"`
	Metadata struct {
		screenState
		Timestamp string `json:"timestamp"`
	} `json:"metadata"`
}

func (r request) screenshot(args *screenshotArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	result := screenshotResult{Format: cmp.Or(args.Format, "text")}
	params, err := fault.LookUp(map[string]object{"text": {}, "png": {}, "svg": {"window": object{"title_bar": true}}}, "format", result.Format)
	if err != nil {
		return nil, err
	}
	var picture api.Picture
	params["format"], params["theme"] = result.Format, args.Theme
	if err := r.call(t, "screenshot", params, &picture); err != nil {
		return nil, err
	}
	var now api.ReadResult
	if err := r.call(t, "read", object{}, &now); err != nil {
		return nil, err
	}
	if result.Format == "text" {
		picture.Text = boxed(now)
		result.Screenshot = picture.Text
	} else {
		result.SVG, result.Missing = picture.Text, picture.Missing
	}
	result.Metadata.screenState, result.Metadata.Timestamp = withoutLines(now), timestamp(time.Now())
	if args.SavePath != "" {
		result.SavePath, _ = filepath.Abs(args.SavePath) // if that fails, so does saving
		err = picture.Save(args.SavePath)
	}
	if result.Format == "png" {
		return pictured{result, picture.Base64}, err
	}
	return result, err
}

// boxed draws AgentCore's text screenshot, whose borders are not of one length.
func boxed(now api.ReadResult) string {
	header := fmt.Sprintf("TUI Screenshot (%dx%d)", now.Cols, now.Rows)
	return fmt.Sprintf("┌─ %s %s┐\n %s\n└%s┘",
		header, strings.Repeat("─", max(0, now.Cols-len(header)-4)), strings.Join(numbered(now.Lines), "\n "), strings.Repeat("─", now.Cols+2))
}
