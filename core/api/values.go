package api

import (
	"cmp"
	"encoding/json"
	"math"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// The bounds on what a request may ask for.
const (
	MaxSize       = 1000
	MaxScrollback = 1_000_000
	MaxDuration   = session.MaxDuration
)

// Millis is a duration, given as a number of milliseconds.
type Millis time.Duration

func (m *Millis) decode(value gjson.Result, path string) error {
	if value.Type != gjson.Number || value.Num < 0 || value.Num > float64(MaxDuration.Milliseconds()) {
		return wrongType(value, path, "a number of milliseconds from 0 to a week")
	}
	*m = Millis(math.Round(value.Num * float64(time.Millisecond)))
	return nil
}

// MarshalJSON lets a front end pass on a duration that it has decoded.
func (m Millis) MarshalJSON() ([]byte, error) { return json.Marshal(milliseconds(time.Duration(m))) }

func (m *Millis) or(fallback time.Duration) time.Duration {
	if m == nil {
		return fallback
	}
	return time.Duration(*m)
}

// JSON is any value, left as it was given.
type JSON json.RawMessage

func (j *JSON) decode(value gjson.Result, _ string) error {
	*j = JSON(value.Raw)
	return nil
}

// MarshalJSON implements json.Marshaler.
func (j JSON) MarshalJSON() ([]byte, error) { return json.RawMessage(j).MarshalJSON() }

// Rows is an amount of history, given as a count or as true for all of it.
type Rows int

func (r *Rows) decode(value gjson.Result, path string) error {
	switch {
	case value.IsBool():
		*r = Rows(value.Int() * MaxScrollback)
	case value.Type == gjson.Number && value.Num >= 0 && value.Num == math.Trunc(value.Num):
		*r = Rows(min(value.Num, MaxScrollback))
	default:
		return wrongType(value, path, "true or a number of rows")
	}
	return nil
}

// Region is a rectangle. What is left out reaches to the edge of the screen.
type Region struct {
	Row    int  `json:"row"`
	Col    int  `json:"col"`
	Width  *int `json:"width"`
	Height *int `json:"height"`
}

// resolve returns nil for nil.
func (r *Region) resolve() (*screen.Region, error) {
	if r == nil {
		return nil, nil
	}
	region := &screen.Region{Row: r.Row, Col: r.Col, Width: valueOr(r.Width, MaxSize), Height: valueOr(r.Height, MaxSize)}
	return region, cmp.Or(
		inRange("a region's row", region.Row, 0, MaxSize-1), inRange("a region's col", region.Col, 0, MaxSize-1),
		inRange("a region's width", region.Width, 1, MaxSize), inRange("a region's height", region.Height, 1, MaxSize),
	)
}

// Area is a part of the screen, given as a regular expression, as {"text": ...} or as a Region.
type Area struct {
	pattern *screen.Pattern
	region  *screen.Region
}

func (a *Area) decode(value gjson.Result, path string) (err error) {
	switch {
	case value.Type == gjson.String:
		a.pattern, err = screen.Regex(value.Str)
	case value.Get("text").Exists():
		var literal struct {
			Text string `json:"text"`
		}
		if err = decodeInto(value, &literal, path); err == nil {
			a.pattern, err = screen.Literal(literal.Text)
		}
	case value.IsObject():
		var region Region
		if err = decodeInto(value, &region, path); err == nil {
			a.region, err = region.resolve()
		}
	default:
		err = wrongType(value, path, "a pattern or a region")
	}
	return err
}

func maskOf(areas []Area) (mask screen.Mask) {
	for _, area := range areas {
		if area.pattern != nil {
			mask.Patterns = append(mask.Patterns, area.pattern)
		} else {
			mask.Regions = append(mask.Regions, *area.region)
		}
	}
	return mask
}

func valueOr[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

func inRange(name string, value, least, most int) error {
	if value < least || value > most {
		return fault.New(fault.Validation, "%s must be from %d to %d, not %d", name, least, most, value)
	}
	return nil
}

func checkSize(cols, rows int) error {
	// A wide character needs two columns.
	return cmp.Or(inRange("cols", cols, 2, MaxSize), inRange("rows", rows, 1, MaxSize))
}

// choice is one of several fields that exclude each other.
type choice struct {
	name  string
	given bool
}

// exactlyOne returns the name of the one field that is given.
func exactlyOne(what string, choices ...choice) (string, error) {
	var all, given []string
	for _, c := range choices {
		if all = append(all, c.name); c.given {
			given = append(given, c.name)
		}
	}
	switch len(given) {
	case 0:
		return "", fault.New(fault.Validation, "%s needs one of: %s", what, strings.Join(all, ", "))
	case 1:
		return given[0], nil
	}
	return "", fault.New(fault.Validation, "%s takes only one of %s", what, strings.Join(given, " and "))
}
