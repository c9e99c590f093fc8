package param

import (
	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Color is a colour as a Screen's runs give it: a name, a palette number or "#rrggbb".
type Color screen.Color

// DecodeJSON implements decode.Decoder.
func (c *Color) DecodeJSON(value gjson.Result, path string) error {
	if value.Type != gjson.String && value.Type != gjson.Number {
		return decode.WrongType(value, path, "a colour")
	}
	parsed, err := screen.ParseColor(value.String())
	*c = Color(parsed)
	return err
}

// Style is a condition on a style. What is left out may be anything.
type Style struct {
	// FG is the colour of the text.
	FG *Color `json:"fg" otherwise:"any"`
	// BG is the colour of the background.
	BG *Color `json:"bg" otherwise:"any"`
	// Bold says whether the text must be bold or must not be.
	Bold *bool `json:"bold" otherwise:"either"`
	// Dim says whether the text must be dim or must not be.
	Dim *bool `json:"dim" otherwise:"either"`
	// Italic says whether the text must be italic or must not be.
	Italic *bool `json:"italic" otherwise:"either"`
	// Underline says whether the text must have an underline of any kind or must have none.
	Underline *bool `json:"underline" otherwise:"either"`
	// Blink says whether the text must blink or must not.
	Blink *bool `json:"blink" otherwise:"either"`
	// Reverse says whether the text must be in reverse video or must not be.
	Reverse *bool `json:"reverse" otherwise:"either"`
	// Hidden says whether the text must be concealed or must not be.
	Hidden *bool `json:"hidden" otherwise:"either"`
	// Strike says whether the text must be struck through or must not be.
	Strike *bool `json:"strike" otherwise:"either"`
	// Link is the target of the text's OSC 8 hyperlink.
	Link *string `json:"link" otherwise:"any"`
}

// Filter returns the condition in the form that package screen takes.
func (s Style) Filter() screen.StyleFilter {
	filter := screen.StyleFilter{FG: (*screen.Color)(s.FG), BG: (*screen.Color)(s.BG), Link: s.Link}
	conditions := map[screen.Attrs]*bool{
		screen.Bold:      s.Bold,
		screen.Dim:       s.Dim,
		screen.Italic:    s.Italic,
		screen.Underline: s.Underline,
		screen.Blink:     s.Blink,
		screen.Reverse:   s.Reverse,
		screen.Hidden:    s.Hidden,
		screen.Strike:    s.Strike,
	}
	for attribute, wanted := range conditions {
		if wanted == nil {
			continue
		}
		if *wanted {
			filter.With |= attribute
		} else {
			filter.Without |= attribute
		}
	}
	return filter
}
