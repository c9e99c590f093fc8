package viewer

import (
	"cmp"
	"encoding/json"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// None stands for the index of a step or a terminal that does not exist.
const None = -1

// Trace is one test, with its secrets hidden already.
type Trace struct {
	Title string `json:"title"`
	// Failure is nil if the test has passed.
	Failure   *Failure   `json:"failure,omitzero"`
	Terminals []Terminal `json:"-"`
	Steps     []Step     `json:"-"`
	// Dropped counts the earlier steps that were not kept.
	Dropped int `json:"dropped"`
	// Sources has the lines around each Location, by file and number.
	Sources map[string]map[int]string `json:"sources"`
}

// Location is a line of the test's code.
type Location struct {
	File string `json:"file"`
	// Line counts from 1.
	Line int `json:"line"`
}

// Failure is why a test has failed.
type Failure struct {
	Message string `json:"message"`
	// Stack starts at the innermost line.
	Stack []Location `json:"stack,omitzero"`
	// Step is the index of the step whose error this is, or None.
	Step int `json:"step"`
}

// Terminal is one of the test's sessions, as it was at the end.
type Terminal struct {
	Name    string `json:"name"`
	Command string `json:"command"`
	Pid     int    `json:"pid"`
	// State completes a sentence about the program, as "exited with code 1" does.
	State string `json:"state"`
	// Closed says that the session has been closed, and Crashed that its program had failed by itself.
	Closed       bool          `json:"closed"`
	Crashed      bool          `json:"crashed"`
	Conversation *Conversation `json:"conversation,omitzero"`
	Final        *screen.Frame `json:"-"`
	Theme        *screen.Theme `json:"-"`
}

// Step is one call of a test.
type Step struct {
	Label string `json:"label"`
	// Terminal is an index, or None for a spawn that has started nothing.
	Terminal int `json:"terminal"`
	// StartMs counts from the start of the first step.
	StartMs    float64 `json:"start"`
	DurationMs float64 `json:"duration"`
	// Result says in a word or two how the call ended.
	Result string `json:"result"`
	// Error is the message of a call that has failed, without the screen.
	Error string `json:"error,omitzero"`
	// Exit says how the program ended, in the first step that has seen it.
	Exit   string   `json:"exit,omitzero"`
	Source Location `json:"source,omitzero"`
	// Before and After are the screens around the call. Either may be nil.
	Before *screen.Frame `json:"-"`
	After  *screen.Frame `json:"-"`
	// Matches are the cells that the call has found: on Before if Aimed says that it then sent input there, and
	// otherwise on After.
	Matches    []screen.Region `json:"-"`
	Aimed      bool            `json:"aimed,omitzero"`
	Comparison *Comparison     `json:"-"`
	// Prompt is the id of the message that has started an agent's latest turn, and Question is what that waited for.
	Prompt   string    `json:"prompt,omitzero"`
	Question *Question `json:"question,omitzero"`
}

// Comparison is a snapshot and the screen that differs from it.
type Comparison struct {
	Expected, Actual *screen.Frame
	Different        []screen.Region
}

// The types below are those above as the app reads them, with an index in place of each frame.
type traceData struct {
	*Trace
	Terminals []terminalData `json:"terminals"`
	Steps     []stepData     `json:"steps"`
	Screens   *screens       `json:"screens"`
}

type terminalData struct {
	*Terminal
	Final int `json:"final"`
}

type stepData struct {
	*Step
	Before     int              `json:"before"`
	After      int              `json:"after"`
	Matches    []element.Bounds `json:"matches,omitzero"`
	Comparison *comparisonData  `json:"comparison,omitzero"`
}

type comparisonData struct {
	Expected  int              `json:"expected"`
	Actual    int              `json:"actual"`
	Different []element.Bounds `json:"different,omitzero"`
}

// HTML returns the trace as a page that needs nothing else.
func (t *Trace) HTML() ([]byte, error) {
	data := traceData{Trace: t, Terminals: []terminalData{}, Steps: []stepData{}, Screens: newScreens()}
	// latest has the index of each terminal's last frame, on which its next one is based.
	latest := map[int]int{}
	addFrame := func(terminal int, frame *screen.Frame) int {
		if frame == nil {
			return noFrame
		}
		base, ok := latest[terminal]
		if !ok {
			base = noFrame
		}
		latest[terminal] = data.Screens.add(frame, t.Terminals[terminal].Theme, base)
		return latest[terminal]
	}
	for index := range t.Steps {
		step := &t.Steps[index]
		shown := stepData{Step: step, Matches: boundsOf(step.Matches)}
		shown.Before = addFrame(step.Terminal, step.Before)
		shown.After = addFrame(step.Terminal, step.After)
		if compared := step.Comparison; compared != nil {
			shown.Comparison = &comparisonData{Different: boundsOf(compared.Different)}
			shown.Comparison.Expected = addFrame(step.Terminal, compared.Expected)
			shown.Comparison.Actual = addFrame(step.Terminal, compared.Actual)
		}
		data.Steps = append(data.Steps, shown)
	}
	for index := range t.Terminals {
		terminal := &t.Terminals[index]
		shown := terminalData{Terminal: terminal, Final: addFrame(index, terminal.Final)}
		data.Terminals = append(data.Terminals, shown)
	}
	data.Screens.detectElements()

	encoded, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	return traceApp().page(cmp.Or(t.Title, "Trace"), traceApp().policy("'none'"), encoded), nil
}

func boundsOf(regions []screen.Region) []element.Bounds {
	var bounds []element.Bounds
	for _, region := range regions {
		bounds = append(bounds, element.Bounds(region))
	}
	return bounds
}
