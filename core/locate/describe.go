package locate

import (
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// maxListed bounds the matches that a message lists.
const maxListed = 10

// describe says what a locator has matched. For no match, it shows what its source finds without the other
// conditions, which is usually the explanation.
func describe(view session.View, l Locator, matches []Match) string {
	switch len(matches) {
	case 0:
		return "no match" + explainNoMatch(view, l)
	case 1:
		return "1 match" + list(view, matches)
	default:
		return fmt.Sprintf("%d matches%s", len(matches), list(view, matches))
	}
}

func explainNoMatch(view session.View, l Locator) string {
	root := l
	for root.Within == nil && root.Of != nil {
		root = *root.Of
	}
	// The locator has just made these searches without an error.
	for _, needed := range []*Locator{root.Within, l.RightOf, l.LeftOf, l.Above, l.Below} {
		if needed == nil {
			continue
		}
		if found, _ := needed.Find(view.Frame); len(found) == 0 {
			return ", because there is none of " + needed.String() + explainNoMatch(view, *needed)
		}
	}
	alone := Locator{Pattern: root.Pattern}
	introduction := ". The text alone is at"
	if root.Element != nil {
		alone.Element = &ElementFilter{Role: root.Element.Role}
		introduction = ". The role alone is at"
	}
	if alone == (Locator{}) || alone == l {
		return ""
	}
	elsewhere, _ := alone.Find(view.Frame)
	if len(elsewhere) == 0 {
		return ""
	}
	rounding := explainRounding(view.Frame, l.Style, elsewhere[0])
	return strings.TrimSpace(introduction + list(view, elsewhere) + "\n" + rounding)
}

// explainRounding returns advice if a colour was given as #rrggbb and the match has one of the palette, or else "".
func explainRounding(frame *screen.Frame, wanted screen.StyleFilter, match Match) string {
	for _, style := range frame.StylesOf(match.Match) {
		if mayBeRounded(wanted.FG, style.FG) || mayBeRounded(wanted.BG, style.BG) {
			return "Many programs round a colour to the palette unless they are spawned with COLORTERM=truecolor."
		}
	}
	return ""
}

func mayBeRounded(wanted *screen.Color, actual screen.Color) bool {
	_, isInPalette := actual.Index()
	return wanted != nil && wanted.IsRGB() && isInPalette
}

// list returns a line for each match, with its place, its text and its styles or states.
func list(view session.View, matches []Match) string {
	redacted := view.Redacted().Frame
	var text strings.Builder
	for _, match := range matches[:min(len(matches), maxListed)] {
		var styles []string
		for _, style := range redacted.StylesOf(match.Match) {
			styles = append(styles, style.String())
		}
		fmt.Fprintf(&text, "\n  row %d, col %d: %s (%s)",
			match.Row, match.Col, quoteMatch(redacted, match), strings.Join(styles, "; "))
		if match.Element != nil {
			text.WriteString(match.Element.States())
		}
	}
	if len(matches) > maxListed {
		fmt.Fprintf(&text, "\n  and %d more", len(matches)-maxListed)
	}
	return screen.Redact(text.String(), view.Secrets())
}

// quoteMatch takes the text from the frame, which is a redacted copy of the one that the match was found in.
func quoteMatch(redacted *screen.Frame, match Match) string {
	if match.Element != nil {
		return fault.Quote(textOnOneLine(redacted, *match.Clip))
	}
	return fault.Quote(readMatch(redacted, match.Match).String())
}
