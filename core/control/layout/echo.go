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
	// CutEcho means that the field shows the text's end or too few mask characters, but no edge that explains it.
	CutEcho
	// LeftoverEcho means that the text has pushed along something that the field held before.
	LeftoverEcho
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

// HasTextAt reports whether there is text under a caret, or so close after it that it may be in the same field.
func (s *Scene) HasTextAt(caret screen.Position) bool {
	const reach = 3
	if !s.Cursor.Visible && s.at(caret.Row, caret.Col).isInk() {
		return true // A caret that the program draws is on a blank at the text's end, so this is no filler.
	}
	for col := caret.Col; col < caret.Col+reach; col++ {
		here := s.at(caret.Row, col)
		if here.kind != blank {
			return here.isContent() || here.isOneOf("_") && s.at(caret.Row, col+1).kind == letter
		}
	}
	return false
}

// BlankRowsInBox counts the blank rows between a caret and a border below it. It is 0 if anything else comes first.
func (s *Scene) BlankRowsInBox(caret screen.Position) int {
	row := caret.Row + 1
	for row < len(s.cells) && s.RowText(row) == "" && s.at(row, caret.Col).kind == blank {
		row++
	}
	if !s.at(row, caret.Col).isOneOf(horizontalLines) {
		return 0
	}
	return row - caret.Row - 1
}

// isContent is false for what fields are drawn with: filler, a closing bracket, and a bar as the caret.
func (c cell) isContent() bool { return c.isInk() && !c.isOneOf("_]|") }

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
	if f.hasPushedLeftover(scene, row, text) {
		return LeftoverEcho
	}
	// A prompt may drop a hint before its field once there is text, so the text may begin further left.
	best := WrongEcho
	for col := f.Start.Col; col >= 0 && !best.IsShown(); col-- {
		if scene.text(row, 0, col) == f.Scene.text(f.Start.Row, 0, col) {
			best = max(best, scene.echoAt(row, col, text))
		}
	}
	if !best.IsShown() {
		best = max(best, f.echoAfterNewPrompt(scene, row, text))
	}
	return best
}

// hasPushedLeftover reports whether what stood at the field's start now follows the text. A placeholder would have
// gone, a suggestion would be new, and a hint has a style of its own and is not under the caret.
func (f Field) hasPushedLeftover(scene *Scene, row int, text string) bool {
	if !strings.HasPrefix(scene.text(row, f.Start.Col, scene.Cols), text) {
		return false
	}
	end := scene.columnAfter(row, f.Start.Col, len(text))
	first := end
	for first < scene.Cols && scene.at(row, first).kind == blank {
		first++
	}
	old, _ := f.Scene.valueAt(f.Start.Row, f.Start.Col+first-end)
	now, _ := scene.valueAt(row, first)
	wasAtStart := strings.TrimSpace(f.Scene.text(f.Start.Row, f.Start.Col, f.Start.Col+first-end)) == ""
	next := scene.at(row, first)
	isUnderCaret := first == end && scene.isDrawnCaret(row, first)
	isStyledAsText := next.style == scene.at(row, end-1).style
	return next.isContent() && now == old && wasAtStart && (isUnderCaret || isStyledAsText)
}

// HasScrolledToStart reports whether a field that showed a text's end in one scene shows its start in the next.
func (f Field) HasScrolledToStart(atEnd, scene *Scene, text string) bool {
	last, _ := atEnd.valueAt(f.rowIn(atEnd), f.Start.Col)
	first, _ := scene.valueAt(f.rowIn(scene), f.Start.Col)
	if isMask(first) {
		return len(first) > len(last) // One more fits, since the caret needs no cell of its own.
	}
	return first != "" && first != last && strings.HasPrefix(text, first)
}

// isMask reports whether a text is one mask character, repeated.
func isMask(shown string) bool {
	glyph, _ := utf8.DecodeRuneInString(shown)
	return strings.ContainsRune(maskGlyphs, glyph) && strings.Trim(shown, string(glyph)) == ""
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
	count := utf8.RuneCountInString(shown)
	isShortMask := isMask(shown) && count < utf8.RuneCountInString(text)
	isCut := isShortMask || strings.HasSuffix(wanted, strings.TrimLeft(shown, "…<$ "))
	switch {
	case s.showsAt(row, col, wanted):
		return TextEcho
	case isMask(shown) && count == utf8.RuneCountInString(text):
		return MaskEcho
	case shown == "":
		return WrongEcho
	case s.isNearEdge(row, end) && s.wrapsFrom(row, shown, wanted):
		return TextEcho
	case s.isNearEdge(row, end) && isCut:
		return PartEcho
	case isCut:
		return CutEcho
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
	isLeftOver := func(next cell) bool { return next.isContent() && next.style == style }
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
