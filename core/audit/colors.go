package audit

import (
	"fmt"
	"math"
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/trial"
)

const (
	noColorFix  = "Write no colours when the variable NO_COLOR is set and not empty (no-color.org)."
	contrastFix = "Set the background wherever you set black or white text, use the default colour, " +
		"or choose colours by asking the terminal for its background (OSC 11)."

	// minContrast is a ratio as WCAG defines it. WCAG asks for 4.5, but this check is about text that is close to
	// invisible.
	minContrast = 1.5
	// greyTolerance is how far the channels of a grey may be apart.
	greyTolerance = 16
)

// firstFrame returns the screen with which a program starts.
func (a *auditor) firstFrame(program trial.Program) (*screen.Frame, error) {
	run, err := a.start(program)
	if err != nil {
		return nil, err
	}
	defer run.End()
	view, err := run.View(trial.Scrollback)
	return view.Frame, err
}

func (a *auditor) checkNoColor() (Check, error) {
	usual, err := a.firstFrame(a.program)
	if err != nil {
		return Check{}, err
	}
	if len(findRuns(usual, a.program.Theme, isColoured)) == 0 {
		return skipped("its first screen has no colours"), nil
	}
	plain, err := a.firstFrame(a.program.WithVariable("NO_COLOR", "1"))
	if err != nil {
		return Check{}, err
	}
	if coloured := findRuns(plain, a.program.Theme, isColoured); len(coloured) > 0 {
		return failed(noColorFix, "with NO_COLOR=1, %s", describeRuns(coloured)), nil
	}
	return passed("with NO_COLOR=1 it has no colours"), nil
}

func (a *auditor) checkContrast() (Check, error) {
	var findings []string
	for _, name := range []string{"dark", "light"} {
		program := a.program
		program.Theme = screen.Themes[name]
		frame, err := a.firstFrame(program)
		if err != nil {
			return Check{}, err
		}
		if faint := findRuns(frame, program.Theme, isFaint); len(faint) > 0 {
			const finding = "on a %s theme, %s, with a contrast of %.2f to 1"
			findings = append(findings, fmt.Sprintf(finding, name, describeRuns(faint), faint[0].contrast()))
		}
	}
	if len(findings) > 0 {
		return failed(contrastFix, "%s", strings.Join(findings, "; ")), nil
	}
	return passed("the text of its first screen can be read on a dark and on a light theme"), nil
}

// styledRun is a stretch of text in one style.
type styledRun struct {
	screen.Position
	text  string
	style screen.Style
	// theme includes palette, which has the colours that the program has changed.
	theme   *screen.Theme
	palette *screen.Palette
}

func findRuns(frame *screen.Frame, theme *screen.Theme, isWanted func(styledRun) bool) []styledRun {
	theme = theme.With(frame.Palette)
	var found []styledRun
	for index := -len(frame.History); index < len(frame.Rows); index++ {
		row := frame.Row(index)
		for _, span := range row.Spans {
			text := strings.TrimSpace(row.Slice(span.Col, span.Col+span.Width))
			at := screen.Position{Row: index, Col: span.Col}
			run := styledRun{Position: at, text: text, style: span.Style, theme: theme, palette: frame.Palette}
			if isWanted(run) {
				found = append(found, run)
			}
		}
	}
	return found
}

// describeRuns describes the first run, and counts the others.
func describeRuns(runs []styledRun) string {
	first := runs[0]
	fg, bg := render.ColorsOf(first.style, first.theme)
	const format = "%s at row %d, col %d is %v on %v"
	shown := "a blank"
	if first.text != "" {
		shown = fault.Quote(first.text)
	}
	description := fmt.Sprintf(format, shown, first.Row, first.Col, fg, bg)
	if len(runs) > 1 {
		description += fmt.Sprintf(" (one of %d places)", len(runs))
	}
	return description
}

// isColoured lets black, white and grey pass, which is how some toolkits honour NO_COLOR.
func isColoured(run styledRun) bool {
	fg, bg := render.ColorsOf(run.style, run.theme)
	hasColouredText := run.text != "" && !isGrey(fg)
	return hasColouredText || !isGrey(bg)
}

func isGrey(color screen.Color) bool {
	r, g, b := color.Channels()
	return max(r, g, b)-min(r, g, b) <= greyTolerance
}

// isFaint is about letters and digits only, since shadows and borders are meant to be faint.
func isFaint(run styledRun) bool {
	isText := func(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }
	if !strings.ContainsFunc(run.text, isText) || run.style.Has(screen.Hidden) || run.contrast() >= minContrast {
		return false
	}
	// Where a program has chosen both colours, a theme that makes them alike is at fault, unless all themes do.
	hasChosenBoth := run.style.FG != screen.DefaultColor && run.style.BG != screen.DefaultColor
	return !hasChosenBoth || isFaintOnAllThemes(run)
}

func isFaintOnAllThemes(run styledRun) bool {
	for _, theme := range screen.Themes {
		run.theme = theme.With(run.palette)
		if run.contrast() >= minContrast {
			return false
		}
	}
	return true
}

// contrast takes the better of the two ways in which terminals show bold text: in a brighter colour, or not.
func (r styledRun) contrast() float64 {
	notBold := r.style
	notBold.Attrs &^= screen.Bold
	return max(contrastOf(render.ColorsOf(r.style, r.theme)), contrastOf(render.ColorsOf(notBold, r.theme)))
}

// contrastOf returns the contrast ratio of WCAG 2, from 1 to 21.
func contrastOf(fg, bg screen.Color) float64 {
	const flare = 0.05
	first, second := luminance(fg)+flare, luminance(bg)+flare
	return max(first, second) / min(first, second)
}

// luminance is the relative luminance of an sRGB colour, as WCAG 2 defines it.
func luminance(color screen.Color) float64 {
	linear := func(channel uint8) float64 {
		value := float64(channel) / 0xff
		if value <= 0.04045 {
			return value / 12.92
		}
		return math.Pow((value+0.055)/1.055, 2.4)
	}
	r, g, b := color.Channels()
	return 0.2126*linear(r) + 0.7152*linear(g) + 0.0722*linear(b)
}
