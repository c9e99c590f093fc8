package element

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// maxGreyChroma is how much hue a grey can have, out of 255. Themes tint their greys.
	maxGreyChroma = 48
	// minFade is how much nearer to its background greyed text is than ordinary text, out of 765.
	minFade = 30
)

// dropPlaceholders takes out of each field's value what was not typed: a placeholder, or a suggested ending.
func (d *detector) dropPlaceholders(nodes []*node) {
	for _, n := range nodes {
		if n.Role == roleTextbox && n.Value != "" {
			n.Value = d.typedValue(n)
		}
		// A choice can have a greyed remark, so only a text that is all grey is a drop-down's placeholder.
		if n.Role == roleCombobox && n.Value != "" && d.typedValue(n) == "" {
			n.Value = ""
		}
		d.dropPlaceholders(n.children)
	}
}

// typedValue returns a text box's value without the dim or greyed text at its end.
func (d *detector) typedValue(field *node) string {
	value := d.valueRect(field)
	ordinary := d.inkAround(field)
	end := value.Right()
	for end > value.Col {
		c := d.At(value.Row, end-1)
		if !c.Blank() && !isGreyed(c, ordinary) {
			break
		}
		end--
	}
	if end == value.Right() {
		return field.Value
	}
	// A drawn caret lies on the first character that was not typed, and hides its colour.
	if end > value.Col && d.FillAt(value.Row, end-1) != d.FillAt(value.Row, end) {
		isOneCell := end-1 == value.Col || d.FillAt(value.Row, end-2) != d.FillAt(value.Row, end-1)
		if isOneCell {
			end--
		}
	}
	return d.Text(value.Row, value.Col, end)
}

// valueRect returns the last place where a text box shows its value. It has no width if there is none.
func (d *detector) valueRect(field *node) layout.Rect {
	row := field.rect.Row + field.rect.Height/2
	for start := field.rect.Right() - 1; start >= field.rect.Col; start-- {
		if !strings.HasPrefix(d.Text(row, start, field.rect.Right()), field.Value) {
			continue
		}
		end := start
		for len(d.Text(row, start, end)) < len(field.Value) {
			end++
		}
		return layout.RowRect(row, start, end)
	}
	return layout.Rect{}
}

// inkAround returns the commonest colour of the words in the pane that holds a text box.
func (d *detector) inkAround(field *node) screen.Color {
	pane := d.At(field.rect.Row, field.rect.Col).Pane
	if d.boxes[pane] == field {
		pane = pane.Parent
	}
	counts := map[screen.Color]int{}
	commonest := screen.DefaultColor
	for row := pane.Row; row < pane.Bottom(); row++ {
		for col := pane.Col; col < pane.Right(); col++ {
			c := d.At(row, col)
			isInField := field.rect.Contains(layout.RowRect(row, col, col+1))
			if c.Pane != pane || c.Fill() != pane.Fill || !isWordCell(c) || isInField {
				continue
			}
			counts[c.FG]++
			if counts[c.FG] > counts[commonest] {
				commonest = c.FG
			}
		}
	}
	return commonest
}

// isGreyed reports whether a character is dim, or is a grey that is fainter than ordinary text and at most halfway
// from its background to white or black.
func isGreyed(c layout.Cell, ordinary screen.Color) bool {
	if c.Has(screen.Dim) {
		return true
	}
	if c.FG == screen.DefaultColor || c.Has(screen.Reverse) || layout.Chroma(c.FG) > maxGreyChroma {
		return false
	}
	if c.BG == screen.DefaultColor {
		ordinary = screen.DefaultColor // A program that paints no background leaves ordinary text to the terminal too.
	}
	contrast := layout.Contrast(c.FG, c.BG)
	isFainter := contrast <= layout.Contrast(ordinary, c.BG)-minFade
	return contrast > 0 && 2*contrast <= layout.MaxContrast(c.BG) && isFainter
}
