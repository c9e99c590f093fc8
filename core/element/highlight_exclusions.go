package element

import (
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

// sourceText matches a line of a file or a diff, in which an editor or a pager also highlights a row.
var sourceText = regexp.MustCompile(`^(?:~|@@ .*|diff --.*|\+\+\+ .*|.*[;{}]|.*\):)$`)

// withoutDescriptions keeps only the bold lines if the highlight covers a bold line and a plain one under it.
func (d *detector) withoutDescriptions(lines []*layout.Line) []*layout.Line {
	isPlain := func(l *layout.Line) bool { return !d.wordStyle(l).Has(screen.Bold) }
	index := slices.IndexFunc(lines, d.isHighlighted)
	if index == none || index+1 == len(lines) {
		return lines
	}
	title, next := lines[index], lines[index+1]
	if d.textFill(title) != d.textFill(next) || isPlain(title) || !isPlain(next) {
		return lines
	}
	return slices.DeleteFunc(lines, isPlain)
}

// withoutHeaders drops a filled line near the top and what is over it, if a line further down is the highlighted one.
func (d *detector) withoutHeaders(lines []*layout.Line) []*layout.Line {
	for headers := 1; headers <= min(maxHeaderRows+1, len(lines)-2); headers++ {
		header, rest := lines[headers-1], lines[headers:]
		isSetApart := d.isHighlighted(header) && !d.IsAligned(header, down)
		isHeader := isSetApart || all(lines[:headers], d.isHighlighted)
		if isHeader && count(rest, d.isHighlighted) == 1 {
			return rest
		}
	}
	return lines
}

// withoutFooter drops a filled last line that does not line up with the items, if one of those is highlighted.
func (d *detector) withoutFooter(lines []*layout.Line) []*layout.Line {
	if len(lines) <= 2 {
		return lines
	}
	footer, rest := lines[len(lines)-1], lines[:len(lines)-1]
	if d.isHighlighted(footer) && !d.IsAligned(footer, up) && count(rest, d.isHighlighted) == 1 {
		return rest
	}
	return lines
}

// withoutCaptions drops a first or a last line that is set apart from the items, as a title or a hint is.
func (d *detector) withoutCaptions(lines []*layout.Line) []*layout.Line {
	if len(lines) > 2 && d.isCaption(lines[0], lines[1:]) {
		lines = lines[1:]
	}
	if last := len(lines) - 1; last > 1 && d.isCaption(lines[last], lines[:last]) {
		lines = lines[:last]
	}
	return lines
}

// isCaption reports whether a line starts left of items that line up, is the only one in bold over them, or
// names a key under them.
func (d *detector) isCaption(l *layout.Line, items []*layout.Line) bool {
	if d.isHighlighted(l) || !layout.HasWord(d.TextOf(l)) || unicode.IsDigit(d.At(l.Row, l.Start).Char) {
		return false
	}
	isBold := func(item *layout.Line) bool {
		return !d.isHighlighted(item) && d.wordStyle(item).Has(screen.Bold|screen.Underline)
	}
	startsLikeFirst := func(item *layout.Line) bool { return item.Start == items[0].Start }
	areAligned := len(items) > 2 && all(items, startsLikeFirst)
	isOutdented := areAligned && l.Start < items[0].Start && isWordCell(d.At(l.Row, l.Start+1))
	isTitle := l.Row < items[0].Row && isBold(l) && count(items, isBold) == 0 && !strings.Contains(d.TextOf(l), "/")
	isHint := l.Row > items[0].Row && strings.HasPrefix(d.TextOf(l), "Press ")
	return isOutdented || isTitle || isHint
}

// isSource reports whether some lines are source code or a diff.
func (d *detector) isSource(lines []*layout.Line) bool {
	texts := mapSlice(lines, d.TextOf)
	// An editor numbers its blank lines too.
	numbers := count(texts, func(text string) bool { return strings.Trim(text, "0123456789") == "" })
	hasNumberedBlanks := numbers > 0 && numbers < len(lines)
	return hasNumberedBlanks || 4*count(texts, sourceText.MatchString) >= len(lines)
}

// namedValue matches a line such as "Host: localhost".
var namedValue = regexp.MustCompile(`^\pL[\pL -]*: `)

// isTitleBar reports whether a highlighted line is a bar over or under some text. An item resembles the other items.
func (d *detector) isTitleBar(lines []*layout.Line, index int) bool {
	current := lines[index]
	others := slices.Delete(slices.Clone(lines), index, index+1)
	isOutermost := index == 0 || index == len(others)
	if !isOutermost || len(others) == 0 {
		return false
	}
	texts := mapSlice(others, d.TextOf)
	areValues := 2*count(texts, namedValue.MatchString) > len(texts) && !namedValue.MatchString(d.TextOf(current))
	hints := count(texts, listsKeys)
	areHints := 2*hints >= len(texts)
	if current.Pane.Boxed {
		areHints = hints == len(texts)
	}
	resembles := func(other *layout.Line) bool { return d.resembles(current, other) }
	return areValues || areHints || !slices.ContainsFunc(others, resembles)
}

// resembles reports whether two lines open with the same kind of character in much the same column.
func (d *detector) resembles(l, other *layout.Line) bool {
	kind := func(l *layout.Line) [2]bool {
		first := d.At(l.Row, d.afterTreeMarks(l))
		return [2]bool{isLabelCell(first) || first.In("*"), unicode.IsDigit(first.Char)}
	}
	return kind(l) == kind(other) && l.Start <= other.Start+maxMarkWidth
}

// isLabelledField reports whether two lines are a label over a filled field, which has the cursor and some text.
func (d *detector) isLabelledField(lines []*layout.Line, current int) bool {
	field := lines[current]
	return len(lines) == 2 && current == 1 && d.HasCursor(field.WholeRect()) && field.Start != lines[0].Start
}
