package explore

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/screen"
)

// The ways in which a screen names a key.
var (
	controlHint  = regexp.MustCompile(`(?:\^|\b(?i:ctrl|ctl|c)[-+])([A-Za-z])\b`)
	altHint      = regexp.MustCompile(`\b(?i:alt|meta|m)[-+]([A-Za-z])\b`)
	functionHint = regexp.MustCompile(`\b[Ff](1[0-2]|[1-9])(?:\D|$)`)
	// characterHint is a character that stands alone or in brackets, as in "q quit", "[y/n]" or "(S)ave".
	characterHint = regexp.MustCompile(`(?:^|[\s\[(<'"/|│])([[:alnum:]?/:+*!#@=-])(?:$|[\s\])>'"/:|.,])`)
	wordPattern   = regexp.MustCompile(`\pL[\pL\d_-]+`)
)

// doubleSeparators is for two hints that share the character between them, which one match would use up.
var doubleSeparators = strings.NewReplacer(" ", "  ", "/", "//")

// footer returns the last rows that have text, where programs list their keys.
func footer(frame *screen.Frame) []*screen.Row {
	const height = 2
	rows := slices.DeleteFunc(slices.Clone(frame.Rows), func(row *screen.Row) bool {
		return !wordPattern.MatchString(row.Text())
	})
	return rows[max(0, len(rows)-height):]
}

// hintedKeys returns the keys that some rows name, or mark as the hotkeys of words.
func hintedKeys(rows []*screen.Row) []move {
	var hinted []move
	for _, row := range rows {
		text := row.Text()
		for _, match := range controlHint.FindAllStringSubmatch(text, -1) {
			hinted = append(hinted, key("Ctrl+"+strings.ToUpper(match[1])))
		}
		for _, match := range altHint.FindAllStringSubmatch(text, -1) {
			hinted = append(hinted, key("Alt+"+strings.ToLower(match[1])))
		}
		for _, match := range functionHint.FindAllStringSubmatch(text, -1) {
			hinted = append(hinted, key("F"+match[1]))
		}
		for _, match := range characterHint.FindAllStringSubmatch(doubleSeparators.Replace(text), -1) {
			hinted = append(hinted, key(match[1]), key(strings.ToLower(match[1])))
		}
		hinted = append(hinted, hotkeys(row)...)
	}
	return hinted
}

// hotkeys returns the letters that have a style of their own.
func hotkeys(row *screen.Row) []move {
	var keys []move
	for _, span := range row.Spans {
		if span.Width != 1 {
			continue
		}
		letter := strings.ToLower(row.Slice(span.Col, span.Col+1))
		if len(letter) == 1 && letter >= "a" && letter <= "z" {
			keys = append(keys, key(letter), key("Alt+"+letter))
		}
	}
	return keys
}

// keysOfRole has the keys that usually work each kind of element.
var keysOfRole = map[string][]string{
	"option":   {"Down", "Up", "Enter"},
	"table":    {"Down", "Enter"},
	"button":   {"Tab", "Right", "Enter"},
	"checkbox": {" ", "Down"},
	"radio":    {" ", "Down"},
	"tab":      {"Tab", "Right", "Left"},
	"combobox": {"Down", "Enter"},
	"menubar":  {"F10", "F9"},
	"dialog":   {"Escape", "Enter"},
	"textbox":  {"Enter", "Backspace", "Tab"},
}

// plainText is what most fields accept.
var plainText = typed("abc")

// movesOfElements returns the keys that work the elements, and a click on each.
func movesOfElements(elements []element.Element) (keys, clicks []move) {
	for _, found := range elements {
		for _, name := range keysOfRole[found.Role] {
			keys = append(keys, key(name))
		}
		if found.Role == "textbox" {
			keys = append(keys, plainText)
		}
		bounds := found.Bounds
		centre := move{kind: clicking, row: bounds.Row + bounds.Height/2, col: bounds.Col + bounds.Width/2}
		clicks = append(clicks, centre)
	}
	return keys, clicks
}

// wordsOf returns a move that types each word on the screen, which may be a command, and one that clicks it.
func wordsOf(frame *screen.Frame) (texts, clicks []move) {
	for index, row := range frame.Rows {
		text := row.Text()
		for _, span := range wordPattern.FindAllStringIndex(text, -1) {
			texts = append(texts, typed(text[span[0]:span[1]]))
			clicks = append(clicks, move{kind: clicking, row: index, col: len([]rune(text[:span[0]]))})
		}
	}
	return texts, clicks
}
