package layout

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Echo is what a field shows of a text that was typed into it.
type Echo int

// The echoes, from the worst to the best.
const (
	// WrongEcho means that the field shows something else.
	WrongEcho Echo = iota
	// NoEcho means that the field looks as it did when it was empty.
	NoEcho
	// PartEcho means that the field is too narrow, and is full of the text's end or of mask characters.
	PartEcho
	// MaskEcho means that the field shows one mask character for each of the text's.
	MaskEcho
	// TextEcho means that the field shows the text, and nothing else.
	TextEcho
)

// IsShown reports whether the field shows the text in some form.
func (e Echo) IsShown() bool { return e > NoEcho }

const maskGlyphs = "*•●▪·∙◦■#"

// Field is a text field while it is empty.
type Field struct {
	Scene *Scene
	// Start is where its text begins.
	Start screen.Position
}

// RowText returns a row's characters, without its borders and without a block that is drawn as a cursor.
func (s *Scene) RowText(row int) string {
	return strings.TrimRight(s.text(row, 0, s.Cols), " ")
}

// IsScrolledField reports whether a caret follows a row of equal characters that fills its field. Backspace may then
// erase one without a change on the screen.
func (s *Scene) IsScrolledField(caret screen.Position) bool {
	const shortest = 4
	last := s.at(caret.Row, caret.Col-1)
	isRepeated := s.text(caret.Row, caret.Col-shortest, caret.Col) == strings.Repeat(last.text, shortest)
	return isRepeated && (last.kind == letter || last.isOneOf(maskGlyphs)) && s.isNearEdge(caret.Row, caret.Col)
}

// rowIn returns the field's row in a later scene. The screen may have scrolled, and the text above the field with it.
func (f Field) rowIn(scene *Scene) int {
	for _, then := range slices.Backward(f.Scene.Segments) {
		now := scene.Find(then)
		if now != nil && then.Row <= f.Start.Row {
			return f.Start.Row + now.Row - then.Row
		}
	}
	return f.Start.Row
}

// Echo says what the next scene shows of a text.
func (f Field) Echo(scene *Scene, text string) Echo {
	row := f.rowIn(scene)
	if scene.RowText(row) == f.Scene.RowText(f.Start.Row) && !f.hasTypedOverPlaceholder(scene, row) {
		return NoEcho
	}
	// A prompt may drop a hint before its field once there is text, so the text may begin further left.
	best := WrongEcho
	for col := f.Start.Col; col >= 0 && best == WrongEcho; col-- {
		if scene.text(row, 0, col) == f.Scene.text(f.Start.Row, 0, col) {
			best = scene.echoAt(row, col, text)
		}
	}
	if best == WrongEcho {
		best = f.echoAfterNewPrompt(scene, row, text)
	}
	return best
}

// hasTypedOverPlaceholder covers a text that equals the placeholder, and so changes only styles and the cursor.
func (f Field) hasTypedOverPlaceholder(scene *Scene, row int) bool {
	const second = 1 // The first cell may be a cursor that blinks.
	then, now := f.Scene.at(f.Start.Row, f.Start.Col+second), scene.at(row, f.Start.Col+second)
	return then.kind != blank && then.style != now.style
}

// echoAfterNewPrompt covers a prompt whose own symbols change with the first key.
func (f Field) echoAfterNewPrompt(scene *Scene, row int, text string) Echo {
	if scene.at(row, f.Start.Col-1).kind != blank {
		return WrongEcho
	}
	if echo := scene.echoAt(row, f.Start.Col, text); echo >= MaskEcho {
		return echo
	}
	return WrongEcho
}

// echoAt judges a field whose content begins at a column.
func (s *Scene) echoAt(row, col int, text string) Echo {
	shown, end := s.valueAt(row, col)
	wanted := strings.TrimRight(text, " ")
	isMask := shown != "" && s.at(row, col).isOneOf(maskGlyphs) && strings.Trim(shown, s.at(row, col).text) == ""
	count := utf8.RuneCountInString(shown)
	switch {
	case s.showsAt(row, col, wanted):
		return TextEcho
	case isMask && count == utf8.RuneCountInString(text):
		return MaskEcho
	case shown == "" || !s.isNearEdge(row, end):
		return WrongEcho
	case s.wrapsFrom(row, shown, wanted):
		return TextEcho
	case isMask && count < utf8.RuneCountInString(text), strings.HasSuffix(wanted, strings.TrimLeft(shown, "…<$ ")):
		return PartEcho
	default:
		return WrongEcho
	}
}

// showsAt reports whether a text stands at a column, with nothing after it but filler or a faint suggestion.
func (s *Scene) showsAt(row, col int, text string) bool {
	if !strings.HasPrefix(s.text(row, col, s.Cols), text) {
		return false
	}
	end := s.columnAfter(row, col, len(text))
	style := s.at(row, col).style
	isLeftOver := func(next cell) bool {
		return next.kind != blank && next.kind != border && !next.isOneOf("_]|") && next.style == style
	}
	return !isLeftOver(s.at(row, end)) && !isLeftOver(s.at(row, end+1))
}

// valueAt returns the text from a column up to a border, filler or a wide gap, and the column after it.
func (s *Scene) valueAt(row, col int) (value string, end int) {
	end = col
	for next := col; next < s.Cols && next <= end+1; next++ {
		here := s.at(row, next)
		isFiller := here.isOneOf("_") && s.at(row, next+1).kind != letter
		if here.kind == border || isFiller {
			break
		}
		if here.kind != blank {
			end = next + 1
		}
	}
	return s.text(row, col, end), end
}

// isNearEdge reports whether a field ends just after a column, or has wrapped a word there.
func (s *Scene) isNearEdge(row, col int) bool {
	const padding = 5
	own := s.at(row, col-1).fill()
	for next := col; next < col+padding; next++ {
		isNewFill := next > col && s.at(row, next).fill() != own
		isBorder := next > col && s.at(row, next).kind == border
		if next >= s.Cols-1 || isBorder || isNewFill {
			return true
		}
	}
	return s.at(row+1, col/2).kind != blank && col > s.Cols*2/3
}

// wrapsFrom reports whether a text begins with what one row shows, and goes on in the rows below.
func (s *Scene) wrapsFrom(row int, first, text string) bool {
	rest, ok := strings.CutPrefix(text, first)
	for ok && strings.TrimSpace(rest) != "" {
		row++
		line := strings.TrimSpace(s.RowText(row))
		rest, ok = strings.CutPrefix(strings.TrimSpace(rest), line)
		ok = ok && line != ""
	}
	return ok
}
