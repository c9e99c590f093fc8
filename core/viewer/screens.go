package viewer

import (
	"cmp"
	"encoding/json"
	"strings"

	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

// noFrame stands for the index of a frame that does not exist.
const noFrame = -1

// table stores each value once, in the order in which they come.
type table[T comparable] struct {
	values  []T
	indexes map[T]int
}

func (t *table[T]) add(value T) int {
	if index, known := t.indexes[value]; known {
		return index
	}
	if t.indexes == nil {
		t.indexes = map[T]int{}
	}
	t.indexes[value] = len(t.values)
	t.values = append(t.values, value)
	return len(t.values) - 1
}

// MarshalJSON writes the values as a list, which is never null.
func (t table[T]) MarshalJSON() ([]byte, error) { return json.Marshal(append([]T{}, t.values...)) }

// screens is a set of frames as the app reads them. Each style and each row is stored once, and a frame names only the
// rows in which it differs from an earlier one.
type screens struct {
	Styles   table[styleData]          `json:"styles"`
	Rows     table[rowData]            `json:"rows"`
	Elements table[elementData]        `json:"elements"`
	Shapes   map[string][]render.Patch `json:"shapes"`
	Frames   []*frameData              `json:"frames"`

	frameIndexes map[*screen.Frame]int
	rowIndexes   map[drawnRow]int
	styleIndexes map[drawnStyle]int
}

func newScreens() *screens {
	return &screens{
		Shapes:       map[string][]render.Patch{},
		Frames:       []*frameData{},
		frameIndexes: map[*screen.Frame]int{},
		rowIndexes:   map[drawnRow]int{},
		styleIndexes: map[drawnStyle]int{},
	}
}

// colors is all that decides which RGB values a style has.
type colors struct {
	theme   *screen.Theme
	palette *screen.Palette
}

func (c colors) resolved() *screen.Theme { return c.theme.With(c.palette) }

type drawnRow struct {
	row *screen.Row
	colors
}

type drawnStyle struct {
	style screen.Style
	colors
}

type frameData struct {
	Cols   int `json:"cols"`
	Height int `json:"height"`
	// Base is the index of the frame from which this one has the rows that Changes does not name, or noFrame.
	Base int `json:"base"`
	// Changes has the index in Rows of each changed row, by the row's number.
	Changes     map[int]int   `json:"changes"`
	Plain       int           `json:"plain"`
	Cursor      screen.Cursor `json:"cursor"`
	CursorColor screen.Color  `json:"cursorColor"`
	Title       string        `json:"title,omitzero"`
	Scrollback  string        `json:"scrollback,omitzero"`
	Elements    []int         `json:"elements,omitzero"`

	source *screen.Frame
	rows   []int
}

// add stores a frame as its changes to the frame with the index base, and returns its own index. frame may be nil.
func (s *screens) add(frame *screen.Frame, theme *screen.Theme, base int) int {
	if frame == nil {
		return noFrame
	}
	if index, known := s.frameIndexes[frame]; known {
		return index
	}
	drawnIn := colors{theme: theme, palette: frame.Palette}
	data := &frameData{
		Cols:        frame.Cols,
		Height:      len(frame.Rows),
		Base:        base,
		Changes:     map[int]int{},
		Plain:       s.addStyle(screen.Style{}, drawnIn),
		Cursor:      frame.Cursor,
		CursorColor: cmp.Or(drawnIn.resolved().Cursor, drawnIn.resolved().Foreground),
		Title:       frame.Title,
		Scrollback:  scrollbackOf(frame),
		source:      frame,
	}
	var inherited []int
	if base != noFrame {
		inherited = s.Frames[base].rows
	}
	for number, row := range frame.Rows {
		index := s.addRow(row, drawnIn)
		data.rows = append(data.rows, index)
		if number >= len(inherited) || inherited[number] != index {
			data.Changes[number] = index
		}
	}
	s.frameIndexes[frame] = len(s.Frames)
	s.Frames = append(s.Frames, data)
	return len(s.Frames) - 1
}

func scrollbackOf(frame *screen.Frame) string {
	// The history belongs to the main screen, and does not continue into the alternate one.
	if len(frame.History) == 0 || frame.Alternate {
		return ""
	}
	text := frame.Between(screen.Position{Row: -len(frame.History)}, screen.Position{})
	if frame.HistoryTruncated {
		text = "(Earlier rows are left out.)\n" + text
	}
	return strings.TrimRight(text, "\n")
}

type styleData struct {
	// Words are those of a snapshot and of a failure's message, as in "bold fg=green".
	Words     string       `json:"words"`
	FG        screen.Color `json:"fg"`
	BG        screen.Color `json:"bg"`
	Bold      bool         `json:"bold,omitzero"`
	Italic    bool         `json:"italic,omitzero"`
	Hidden    bool         `json:"hidden,omitzero"`
	Strike    bool         `json:"strike,omitzero"`
	Underline int          `json:"underline,omitzero"`
}

func (s *screens) addStyle(style screen.Style, drawnIn colors) int {
	key := drawnStyle{style: style, colors: drawnIn}
	if index, known := s.styleIndexes[key]; known {
		return index
	}
	fg, bg := render.ColorsOf(style, drawnIn.resolved())
	s.styleIndexes[key] = s.Styles.add(styleData{
		Words:     style.String(),
		FG:        fg,
		BG:        bg,
		Bold:      style.Has(screen.Bold),
		Italic:    style.Has(screen.Italic),
		Hidden:    style.Has(screen.Hidden),
		Strike:    style.Has(screen.Strike),
		Underline: style.Attrs.UnderlineStyle(),
	})
	return s.styleIndexes[key]
}

// Drawing returns one frame in the form that the live page draws.
func Drawing(frame *screen.Frame, theme *screen.Theme) (json.RawMessage, error) {
	drawn := newScreens()
	drawn.add(frame, theme, noFrame)
	drawn.detectElements()
	return json.Marshal(drawn)
}
