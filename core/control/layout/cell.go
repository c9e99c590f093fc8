package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/screen"
)

type cellKind int

const (
	blank cellKind = iota
	// letter is a letter or a digit.
	letter
	// border is a character of Unicode's blocks Box Drawing and Block Elements.
	border
	symbol
)

const (
	// pointers are the glyphs that mean nothing but "this one" when they move from one item to another.
	pointers = ">❯›»▶►▸▷→➜➔➤⮞⇒👉"
	// filledGlyphs stand out against their hollow forms.
	filledGlyphs    = "●◉◆■◼•*⬢"
	horizontalLines = "─━═┄┅┈┉╌╍▔▁▀▄"
	verticalLines   = "│┃║┆┇┊┋╎╏▊▎▏▕"
)

type cell struct {
	text  string
	style screen.Style
	kind  cellKind
}

func (c cell) char() rune {
	char, _ := utf8.DecodeRuneInString(c.text)
	return char
}

func (c cell) isOneOf(glyphs string) bool { return strings.ContainsRune(glyphs, c.char()) }

func (c cell) isInk() bool { return c.kind == letter || c.kind == symbol }

// fill is what colours a cell's background.
type fill struct {
	color     screen.Color
	isReverse bool
}

func fillOf(style screen.Style) fill {
	if style.Has(screen.Reverse) {
		return fill{color: style.FG, isReverse: true}
	}
	return fill{color: style.BG}
}

func (c cell) fill() fill { return fillOf(c.style) }

func cellsOf(row *screen.Row, cols int) []cell {
	cells := make([]cell, max(cols, row.Width()))
	for col := range cells {
		cells[col].text = " "
	}
	for col, written := range row.Cells() {
		here := cell{text: written.Text, style: written.Style}
		here.style.Link = ""
		here.kind = kindOf(here.char())
		cells[col] = here
		if written.Width == 2 {
			cells[col+1] = cell{style: here.style, kind: here.kind}
		}
	}
	markBoxes(cells)
	markParents(cells)
	return cells
}

func kindOf(char rune) cellKind {
	switch {
	case unicode.IsSpace(char):
		return blank
	case unicode.IsLetter(char) || unicode.IsNumber(char):
		return letter
	case char >= '─' && char <= '▟':
		return border
	default:
		return symbol
	}
}

// markBoxes treats the character inside a check box as a symbol. Then the x of [x] does not become a part of a
// segment's text, and a highlight on the space of [ ] is a feature.
func markBoxes(cells []cell) {
	for col := 1; col+1 < len(cells); col++ {
		isInWord := col+2 < len(cells) && cells[col+2].kind == letter
		if !cells[col].isOneOf("xXo ") || isInWord {
			continue
		}
		switch cells[col-1].text + cells[col+1].text {
		case "[]", "()":
			cells[col].kind = symbol
		case "▐▌":
			cells[col] = cell{text: "×", style: cells[col].style, kind: symbol}
		}
	}
}

// markParents makes letters of the entries ".." and "./" of a file list, since a mark may rest on them.
func markParents(cells []cell) {
	start := 0
	var word string
	for col, here := range append(slices.Clone(cells), cell{}) {
		if here.isInk() {
			word += here.text
			continue
		}
		if slices.Contains([]string{"..", "../", "/..", "./"}, word) {
			for index := start; index < col; index++ {
				cells[index].kind = letter
			}
		}
		start, word = col+1, ""
	}
}
