package api

import (
	"encoding/json"
	"slices"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/plainjson"
	"github.com/tuiharness/tuiharness/core/screen"
)

func init() { register("read", "Return the screen as it is now.", read) }

// ReadParams are the parameters of read.
type ReadParams struct {
	Target
	// Scrollback is the number of scrolled-away rows to add, or true for all.
	Scrollback param.Rows `json:"scrollback"`
	// Styles adds the runs, which have the colours and attributes.
	Styles bool `json:"styles"`
	// Numbered adds the lines with their row numbers.
	Numbered bool `json:"numbered"`
	// Details adds what the program has told its terminal besides what to draw.
	Details bool `json:"details"`
	// SkipDim blanks dim text, such as a prompt's suggestion.
	SkipDim bool `json:"skip_dim"`
	// AsWritten keeps the spaces that the program wrote at the ends of rows, and puts the cursor one past the last
	// column when a character has just filled its row, as xterm.js does. The hash stays the same.
	AsWritten bool `json:"as_written"`
	// Select is a gjson path into the screen, such as "cursor.row". The result is then that value alone.
	Select *param.Selection `json:"select"`
}

// ReadResult is a Screen, or the part of it that was selected.
type ReadResult struct {
	*screen.Screen
	selected json.RawMessage
}

// MarshalJSON implements json.Marshaler.
func (r ReadResult) MarshalJSON() ([]byte, error) {
	if r.selected != nil {
		return r.selected, nil
	}
	return plainjson.Marshal(r.Screen)
}

func read(c *call, p *ReadParams) (ReadResult, error) {
	if err := p.includeSelected(); err != nil {
		return ReadResult{}, err
	}
	view, err := c.Session.View(int(p.Scrollback))
	if err != nil {
		return ReadResult{}, err
	}
	c.Crashes.Saw(view)
	if p.SkipDim {
		view.Frame = view.WithoutDim()
	}
	whole := view.Screen()
	if p.AsWritten {
		view.KeepAsWritten(whole)
	}
	if p.Styles {
		whole.Runs = view.Runs()
	}
	if p.Numbered {
		whole.Numbered = view.Numbered()
	}
	if p.Details {
		whole.Details = new(c.Session.Details())
	}
	if p.Select == nil {
		return ReadResult{Screen: whole}, nil
	}
	encoded, err := plainjson.Marshal(whole)
	if err != nil {
		return ReadResult{}, err
	}
	selected, err := p.Select.From(encoded)
	return ReadResult{Screen: whole, selected: selected}, err
}

var screenFields = decode.FieldNames[screen.Screen]()

// includeSelected checks the field that a selection starts with, and asks for it if it is optional.
func (p *ReadParams) includeSelected() error {
	if p.Select == nil {
		return nil
	}
	field, ok := p.Select.FirstField()
	if !ok {
		return nil
	}
	if !slices.Contains(screenFields, field) {
		return fault.Unknown(fault.Validation, "screen field", field, screenFields)
	}
	switch field {
	case "runs":
		p.Styles = true
	case "numbered":
		p.Numbered = true
	case "details":
		p.Details = true
	case "scrollback":
		if p.Scrollback == 0 {
			p.Scrollback = param.MaxScrollback
		}
	}
	return nil
}
