package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/internal/fixture"
	"github.com/tuiharness/tuiharness/core/cast"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// The size of an agent's terminal.
const cols, rows = 100, 30

// keyNames are the keys that the harness presses for the built-in profiles.
var keyNames = strings.Fields("Enter Escape Up Down Left Right Tab Space Ctrl+C Ctrl+E Ctrl+U")

// timeline merges the casts and the files' writes.
func (r *recording) timeline(writes []write) ([]fixture.Step, error) {
	terminal := xterm.New(term.Options{Cols: cols, Rows: rows, Theme: screen.Themes["dark"]})
	reader := castReader{recording: r, terminal: terminal, lines: make([]string, rows)}
	for index := range 2 {
		if err := reader.read(r.castPath(index)); err != nil {
			return nil, err
		}
	}
	steps := reader.steps
	for _, each := range writes {
		step, err := each.step(r.root)
		if err != nil {
			return nil, err
		}
		step.AtMs = each.at.Sub(r.clock).Milliseconds()
		steps = append(steps, step)
	}
	slices.SortStableFunc(steps, func(a, b fixture.Step) int { return cmp.Compare(a.AtMs, b.AtMs) })
	for steps[len(steps)-1].Result == nil {
		steps = steps[:len(steps)-1]
	}
	return steps, nil
}

// castReader turns output into the changes of the screen and of the status that it causes.
type castReader struct {
	*recording
	terminal term.Emulator
	lines    []string
	title    string
	status   []fixture.Status
	steps    []fixture.Step
}

func (c *castReader) read(path string) error {
	events, err := readEvents(path)
	if err != nil {
		return err
	}
	start := c.startOf(events)
	for _, event := range events {
		steps, err := c.stepsOf(event)
		if err != nil {
			return err
		}
		for _, step := range steps {
			step.AtMs = start.Add(event.At).Sub(c.clock).Milliseconds()
			c.steps = append(c.steps, step)
		}
	}
	return nil
}

func readEvents(path string) ([]cast.Event, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	reader, err := cast.NewReader(file)
	if err != nil {
		return nil, err
	}
	var events []cast.Event
	for {
		event, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return events, nil
		}
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
}

// startOf returns when a cast began. Each marker was written a little after its step's time, so the latest
// estimate is the best one.
func (c *castReader) startOf(events []cast.Event) time.Time {
	var estimates []time.Time
	for _, event := range events {
		if event.Code == cast.Marker {
			estimates = append(estimates, c.marked[len(estimates)].at.Add(-event.At))
		}
	}
	return slices.MaxFunc(estimates, time.Time.Compare)
}

func (c *castReader) stepsOf(event cast.Event) ([]fixture.Step, error) {
	switch event.Code {
	case cast.Marker:
		step := c.marked[0].step
		c.marked = c.marked[1:]
		return []fixture.Step{step}, nil
	case cast.Input:
		step, err := inputStep(event.Data, c.terminal.Modes())
		return []fixture.Step{step}, err
	default:
		// The second cast starts by drawing the screen again. Its reset would make the terminal forget the status.
		output := strings.Replace(event.Data, "\x1bc", "\x1b[H\x1b[2J", 1)
		c.terminal.Write([]byte(output))
		return slices.Concat(c.screenChange(), c.titleChange(), c.statusChange()), nil
	}
}

func inputStep(data string, modes screen.Modes) (fixture.Step, error) {
	if pasted, ok := strings.CutPrefix(data, "\x1b[200~"); ok {
		text, after, _ := strings.Cut(pasted, "\x1b[201~")
		if after == "" {
			return fixture.Step{Paste: text}, nil
		}
		return fixture.Step{Submit: text}, nil
	}
	for _, name := range keyNames {
		if key, err := input.ParseKey(name); err == nil && key.Encode(modes) == data {
			return fixture.Step{Key: name}, nil
		}
	}
	return fixture.Step{}, fmt.Errorf("the input %q is none of keyNames", data)
}

func (c *castReader) screenChange() []fixture.Step {
	changed := map[int]string{}
	for index, row := range c.terminal.Frame().Rows {
		line := row.Text()
		if adapter.MayBeHighlighted(c.profile, line) {
			line = row.ANSI()
		}
		if line != c.lines[index] {
			c.lines[index] = line
			changed[index] = strings.ReplaceAll(line, c.root, fixture.RootInRows(c.root))
		}
	}
	if len(changed) == 0 {
		return nil
	}
	return []fixture.Step{{Rows: changed}}
}

func (c *castReader) titleChange() []fixture.Step {
	title := c.terminal.Frame().Title
	if title == c.title || title == "" {
		return nil
	}
	c.title = title
	return []fixture.Step{{Title: title}}
}

func (c *castReader) statusChange() []fixture.Step {
	status := []fixture.Status{}
	for _, each := range c.terminal.Details().Status {
		message := strings.ReplaceAll(each.Message, c.root, fixture.Root)
		status = append(status,
			fixture.Status{ID: each.ID, State: each.State, Kind: each.Kind, Message: message, Starts: each.Starts})
	}
	if slices.Equal(status, c.status) {
		return nil
	}
	c.status = status
	return []fixture.Step{{Status: status}}
}
