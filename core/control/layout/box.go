package layout

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// State is what a check box shows.
type State int

// The states of a check box.
const (
	Unknown State = iota
	Off
	On
)

// Opposite returns the state that a toggle leads to.
func (s State) Opposite() State {
	switch s {
	case On:
		return Off
	case Off:
		return On
	default:
		return Unknown
	}
}

const (
	emptyBoxes = "◯○◻□☐⬡⬚⬜◇"
	fullBoxes  = "◉◼■☑☒✅⬢"
	// ticks are on unless a program draws them for every item, and tells them apart by colour.
	ticks = "✓✔√●×"
	// noTicks stand where another item has its tick. Any other symbol there may be that of a question.
	noTicks = "•·✗✘"
)

// Box is the check box of an item at one moment.
type Box struct {
	scene *Scene
	item  *Item
}

// BoxOf returns an item's check box.
func (s *Scene) BoxOf(item *Item) Box { return Box{scene: s, item: item} }

// cells returns what stands before the item's text and, if no other text does, after it.
func (b Box) cells() []cell {
	row := b.scene.cells[b.item.Row]
	cells := slices.Clone(row[b.item.from:b.item.Start])
	onRow := b.scene.inRow(b.item.Row)
	if last := onRow[len(onRow)-1]; includes(b.item.segments, last) {
		cells = append(cells, row[last.End:]...)
	}
	return cells
}

func (b Box) text() string {
	var text strings.Builder
	for _, each := range b.cells() {
		text.WriteString(each.text)
	}
	return text.String()
}

// glyph returns the column of the symbol that is nearest before the text, or -1 if that is only a pointer.
func (b Box) glyph() int {
	for col := b.item.Start - 1; col >= b.item.from; col-- {
		here := b.scene.at(b.item.Row, col)
		if here.kind == symbol && !here.isOneOf(pointers) {
			return col
		}
	}
	return -1
}

// Exists reports whether the item has anything that may be a check box.
func (b Box) Exists() bool { return b.glyph() >= 0 || b.State() != Unknown }

// litState reads Textual's ▐X▌, whose mark is always drawn. It returns Unknown for any other box.
func (b Box) litState() State {
	at := func(col int) cell { return b.scene.at(b.item.Row, col) }
	for col := b.item.Start - 2; col >= b.item.from-1; col-- {
		if at(col-1).text != "▐" || !at(col).isOneOf(ticks) || at(col+1).text != "▌" {
			continue
		}
		if element.IsLit(at(col).style) {
			return On
		}
		return Off
	}
	return Unknown
}

// inkUIState reads the current item of Ink UI's MultiSelect, which has no box, but a green tick after its text while
// it is on. Space submits some other lists without boxes, so any other look is Unknown.
func (b Box) inkUIState() State {
	blue, green := screen.Style{FG: screen.Named(4)}, screen.Style{FG: screen.Named(2)}
	pointer := b.scene.at(b.item.Row, b.item.Start-2)
	if pointer.text != "❯" || pointer.style != blue || b.item.styles[0] != blue {
		return Unknown
	}
	isTick := func(each cell) bool { return each.isOneOf("✔√") && each.style == green }
	for _, each := range b.scene.cells[b.item.Row][b.item.End:] {
		switch {
		case isTick(each):
			return On
		case each.kind == border:
			return Off
		}
	}
	return Off
}

// State reads the box as it is drawn, where that leaves no doubt.
func (b Box) State() State {
	if state := b.litState(); state != Unknown {
		return state
	}
	text := b.text()
	for _, box := range bracketedBox.FindAllStringSubmatch(text, -1) {
		switch {
		case strings.ContainsAny(box[1], " _✗✘"):
			return Off
		case strings.ContainsAny(box[1], "xXo*•+"+ticks+fullBoxes):
			return On
		}
	}
	switch {
	case strings.ContainsAny(text, emptyBoxes):
		return Off
	case strings.ContainsAny(text, fullBoxes):
		return On
	}
	own := b.scene.at(b.item.Row, b.glyph())
	isUnticked := func(other cell) bool { return other.isOneOf(emptyBoxes + noTicks) }
	if own.isOneOf(ticks) && slices.ContainsFunc(b.neighbours(), isUnticked) {
		return On
	}
	return b.inkUIState()
}

// neighbours returns the symbols in the same column as the box, in the rows next to it.
func (b Box) neighbours() []cell {
	col := b.glyph()
	cells := []cell{b.scene.at(b.item.Row-1, col), b.scene.at(b.item.Row+1, col)}
	return filter(cells, func(each cell) bool { return each.kind == symbol })
}

// Differs reports whether a toggle has changed the box.
func (b Box) Differs(earlier Box) bool {
	isInk := func(each cell) bool { return each.kind != blank }
	return !slices.Equal(filter(b.cells(), isInk), filter(earlier.cells(), isInk))
}

// StateAfter reads the box by comparing it with how it was before a toggle. The more prominent of the two is on.
func (b Box) StateAfter(earlier Box) State {
	switch {
	case b.State() != Unknown:
		return b.State()
	case earlier.State() != Unknown && b.text() != earlier.text():
		return earlier.State().Opposite()
	case b.weight() > earlier.weight()+clearEmphasis:
		return On
	case b.weight() < earlier.weight()-clearEmphasis:
		return Off
	default:
		return Unknown
	}
}

// weight scores how prominent the box is. A tick counts for more than any change of colour.
func (b Box) weight() float64 {
	var sum float64
	for _, each := range b.cells() {
		if each.isOneOf(ticks) {
			sum += 4
		}
		if each.kind != blank {
			sum += 1 + b.vividness(each)
		}
	}
	return sum
}

func (b Box) vividness(each cell) float64 {
	ink, paper := b.scene.colors(each.style)
	return 2*distance(ink, paper) + 2*chroma(ink)
}

// IsBrighterThanNeighbours reports whether the box is a dot or a tick in a colour of its own that is more vivid
// than those next to it. That is how some radio buttons show that they are on.
func (b Box) IsBrighterThanNeighbours() bool {
	own := b.scene.at(b.item.Row, b.glyph())
	neighbours := b.neighbours()
	if !own.isOneOf(ticks) || own.style.FG == b.item.styles[0].FG || len(neighbours) == 0 {
		return false
	}
	return !slices.ContainsFunc(neighbours, func(other cell) bool {
		return b.vividness(own) < b.vividness(other)+clearEmphasis
	})
}
