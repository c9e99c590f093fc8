package element

import (
	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// emptyMarks and fullMarks are the toggles that are one character.
	emptyMarks = "◯○◻□☐⬡"
	fullMarks  = "◉●◼■☑☒⬢"
	// dotMarks are radio buttons, unless their list has a pointer too.
	dotMarks = "○●"
	// ticks are what stands between the brackets of a toggle that is on.
	ticks = "xX*✓✔•●o▣■√"
	// toggleWidth is the width of a mark with its brackets.
	toggleWidth = 3
	// minContrast is how much brighter than its background a mark must be to count as lit, out of 765.
	minContrast = 120
	// minContrastOnLight is how much darker it must be on a light background, where a faded mark is darker too.
	minContrastOnLight = 200
	// namedColours is how many colours the terminal's theme chooses.
	namedColours = 16
)

// toggle is a check box or a radio button as drawn, without its label.
type toggle struct {
	radio, checked bool
	// oneChar says that it has no brackets, so that it could as well be a bullet.
	oneChar bool
	// end is the column after it.
	end int
}

// toggleAt reads a toggle such as ◉, [x], ( ) or Textual's ▐X▌.
func (d *detector) toggleAt(row, col int) (toggle, bool) {
	first := d.At(row, col)
	middle := d.At(row, col+1)
	if first.In(emptyMarks + fullMarks) {
		t := toggle{radio: first.In(dotMarks), checked: first.In(fullMarks), oneChar: true, end: col + 1}
		return t, middle.Blank()
	}
	end := col + toggleWidth
	brackets := [2]rune{first.Char, d.At(row, col+2).Char}
	switch brackets {
	case [2]rune{'▐', '▌'}:
		isOn := IsLit(screen.Style{FG: middle.FG, BG: middle.BG, Attrs: middle.Attrs})
		t := toggle{radio: middle.Char == '●', checked: isOn, end: end}
		return t, middle.In(ticks)
	case [2]rune{'[', ']'}, [2]rune{'(', ')'}:
		t := toggle{radio: first.Char == '(', checked: !middle.In(" □✗"), end: end}
		isSpacedMark := middle.In(ticks+" ✗") && d.At(row, end).Blank()
		return t, isSpacedMark || middle.In("▣□")
	}
	return toggle{}, false
}

func (d *detector) isToggle(row, col int) bool {
	_, ok := d.toggleAt(row, col)
	return ok
}

// IsLit reads the mark of Textual's ▐X▌, which is always drawn. One that is off is dim, or a shade darker than its
// background, whether that is dark or light.
func IsLit(mark screen.Style) bool {
	index, isIndexed := mark.FG.Index()
	switch {
	case mark.Attrs&screen.Dim != 0 || mark.FG == mark.BG:
		return false
	case isIndexed && index < namedColours && !layout.IsGrey(mark.FG):
		return true
	case layout.IsLight(mark.BG):
		return layout.Contrast(mark.FG, mark.BG) >= minContrastOnLight
	default:
		return layout.Contrast(mark.FG, mark.BG) >= minContrast
	}
}
