package param

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
)

// Region is a rectangle of cells. A side that is left out reaches to the edge of the screen.
type Region struct {
	// Row is the top row, counted from 0.
	Row int `json:"row" default:"0"`
	// Col is the leftmost column, counted from 0.
	Col int `json:"col" default:"0"`
	// Width is the number of columns.
	Width *int `json:"width" otherwise:"up to the right edge"`
	// Height is the number of rows.
	Height *int `json:"height" otherwise:"down to the bottom"`
}

// Resolve checks the region and fills in its sides. It returns nil for an absent region.
func (r *Region) Resolve() (*screen.Region, error) {
	if r == nil {
		return nil, nil
	}
	region := &screen.Region{
		Row:    r.Row,
		Col:    r.Col,
		Width:  Or(r.Width, term.MaxSize),
		Height: Or(r.Height, term.MaxSize),
	}
	return region, cmp.Or(
		decode.InRange("a region's row", region.Row, 0, term.MaxSize-1),
		decode.InRange("a region's col", region.Col, 0, term.MaxSize-1),
		decode.InRange("a region's width", region.Width, 1, term.MaxSize),
		decode.InRange("a region's height", region.Height, 1, term.MaxSize),
	)
}

// Area is a part of the screen, given as a regular expression, as {"text": ...} or as a Region.
type Area struct {
	pattern *screen.Pattern
	region  *screen.Region
}

// DecodeJSON implements decode.Decoder.
func (a *Area) DecodeJSON(value gjson.Result, path string) error {
	var err error
	switch {
	case value.Type == gjson.String:
		a.pattern, err = screen.Regex(value.Str)
	case value.Get("text").Exists():
		a.pattern, err = decodeLiteral(value, path)
	case value.IsObject():
		a.region, err = decodeRegion(value, path)
	default:
		err = decode.WrongType(value, path, "a pattern or a region")
	}
	return err
}

func decodeLiteral(value gjson.Result, path string) (*screen.Pattern, error) {
	var literal struct {
		Text string `json:"text"`
	}
	if err := decode.Into(value, &literal, path); err != nil {
		return nil, err
	}
	return screen.Literal(literal.Text)
}

func decodeRegion(value gjson.Result, path string) (*screen.Region, error) {
	var region Region
	if err := decode.Into(value, &region, path); err != nil {
		return nil, err
	}
	return region.Resolve()
}

// Mask returns the mask that covers the areas.
func Mask(areas []Area) screen.Mask {
	var mask screen.Mask
	for _, area := range areas {
		if area.pattern != nil {
			mask.Patterns = append(mask.Patterns, area.pattern)
		} else {
			mask.Regions = append(mask.Regions, *area.region)
		}
	}
	return mask
}
