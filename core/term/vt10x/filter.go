package vt10x

import (
	"bytes"
	"strconv"
	"strings"
	"unicode/utf8"

	vt "github.com/hinshun/vt10x"

	"github.com/tuiharness/tuiharness/core/term/palette"
	"github.com/tuiharness/tuiharness/core/term/parser"
)

const (
	// maxParam is above any screen size. The library loops once per unit of some parameters.
	maxParam      = 1024
	maxTitleBytes = 4096
)

// The final bytes of the sequences that the library reads correctly.
const (
	plainEscapes = "DEHM=>78"
	// sequencesWithSelector take one parameter whose default is 0, and sequencesWithCount one whose default is 1.
	sequencesWithSelector = "JKgnsu"
	sequencesWithCount    = "@ABCDEFGILMPSTXZ`ade"
)

// The SGR parameters that a colour follows.
const (
	sgrForeground     = 38
	sgrBackground     = 48
	sgrUnderlineColor = 58
)

func isOneOf(final byte, finals string) bool { return strings.IndexByte(finals, final) >= 0 }

// filter writes parsed output again in the forms that the library understands, and drops the rest.
// It adds the insert mode and the G1 character set, which the terminfo entry promises.
type filter struct{ *Terminal }

func (f filter) emit(text string) { f.pending = append(f.pending, text...) }

func (f filter) Print(text []byte) {
	for len(text) > 0 {
		char, size := utf8.DecodeRune(text)
		text = text[size:]
		if char >= 0x80 && char < 0xa0 { // C1 controls
			continue
		}
		if f.insert {
			f.emit("\x1b[@")
		}
		f.pending = utf8.AppendRune(f.pending, char)
	}
}

func (f filter) Execute(control byte) {
	switch control {
	case '\a':
		f.bells++
	case '\b', '\t', '\n', '\v', '\f', '\r':
		f.pending = append(f.pending, control)
	case 0x0e: // SO
		f.shiftTo(1)
	case 0x0f: // SI
		f.shiftTo(0)
	}
}

// shiftTo selects G0 or G1. The library has only G0, so that is designated anew each time.
func (f filter) shiftTo(set int) {
	f.shift = set
	if f.lineDrawing[set] {
		f.emit("\x1b(0")
	} else {
		f.emit("\x1b(B")
	}
}

func (f filter) ESC(intermediate, final byte) {
	switch {
	case intermediate == '(' || intermediate == ')': // SCS
		set := intermediate - '('
		f.lineDrawing[set] = final == '0'
		f.shiftTo(f.shift)
	case intermediate == '#' && final == '8': // DECALN
		f.emit("\x1b#8")
	case intermediate == 0 && final == 'c': // RIS
		f.insert = false
		f.alternateScroll = false
		f.colors = palette.Colors{}
		f.lineDrawing = [2]bool{}
		f.shift = 0
		f.emit("\x1bc\x1b[2J") // The library's own reset clears only a square of the screen.
	case intermediate == 0 && isOneOf(final, plainEscapes):
		f.pending = append(f.pending, 0x1b, final)
	}
}

func (f filter) CSI(s *parser.Sequence) {
	switch {
	case s.Intermediate != 0:
		// The library implements none of these.
	case s.Final == 'h' || s.Final == 'l':
		for index := range s.Len() {
			f.setMode(s.Prefix, s.Param(index), s.Final)
		}
	case s.Prefix != 0:
		// The library would take these for the same sequence without the prefix.
	case s.Final == 'm':
		f.setAttributes(s)
	case s.Final == 'c' && s.Param(0) == 0: // The library does not answer DA1, which many programs wait for.
		f.flush()
		f.replies.WriteString("\x1b[?1;2c")
	case s.Final == 'r' && s.Param(1) == 0: // DECSTBM without a bottom margin
		f.emitCSI("", 'r', s.Count(0))
	case s.Final == 'H' || s.Final == 'f' || s.Final == 'r': // CUP, HVP, DECSTBM
		f.emitCSI("", s.Final, s.Count(0), s.Count(1))
	case isOneOf(s.Final, sequencesWithSelector):
		f.emitCSI("", s.Final, s.Param(0))
	case isOneOf(s.Final, sequencesWithCount):
		f.emitCSI("", s.Final, min(s.Count(0), maxParam))
	}
}

func (f filter) emitCSI(prefix string, final byte, params ...int) {
	f.emit("\x1b[")
	f.emit(prefix)
	for index, param := range params {
		if index > 0 {
			f.emit(";")
		}
		f.pending = strconv.AppendInt(f.pending, int64(param), 10)
	}
	f.pending = append(f.pending, final)
}

func (f filter) setMode(prefix byte, mode int, final byte) {
	const insertMode, alternateScrollMode = 4, 1007
	switch {
	case prefix == 0 && mode == insertMode:
		f.insert = final == 'h'
	case prefix == 0:
		f.emitCSI("", final, mode)
	case prefix == '?' && mode == alternateScrollMode:
		f.alternateScroll = final == 'h'
	case prefix == '?' && final == 'l' && switchesScreens(mode):
		// The library would swap the screens even when it already shows the main one.
		f.flush()
		if f.has(vt.ModeAltScreen) {
			f.emitCSI("?", final, mode)
		}
	case prefix == '?':
		f.emitCSI("?", final, mode)
	}
}

func switchesScreens(mode int) bool { return mode == 47 || mode == 1047 || mode == 1049 }

// setAttributes drops sub-parameters and underline colours, whose numbers the library would read as attributes.
func (f filter) setAttributes(s *parser.Sequence) {
	kept := make([]int, 0, parser.MaxParams)
	count := max(1, s.Len()) // No parameter means the same as 0.
	for index := 0; index < count; {
		length := attributeLength(s, index)
		if s.SubParams(index) == 0 && s.Param(index) != sgrUnderlineColor {
			for offset := range length {
				kept = append(kept, s.Param(index+offset))
			}
		}
		index += length
	}
	if len(kept) > 0 {
		f.emitCSI("", 'm', kept...)
	}
}

// attributeLength returns how many parameters make up the SGR attribute that starts at index.
func attributeLength(s *parser.Sequence, index int) int {
	if subParams := s.SubParams(index); subParams > 0 {
		return 1 + subParams
	}
	switch s.Param(index) {
	case sgrForeground, sgrBackground, sgrUnderlineColor:
		const directColor = 2
		if s.Param(index+1) == directColor {
			return 5 // as in 38;2;r;g;b
		}
		return 3 // as in 38;5;n
	}
	return 1
}

// OSC keeps the title itself, since the library cuts it at a semicolon, and the colours, since the library would
// change the colours that cells name. A query about a colour gets no answer.
func (f filter) OSC(data []byte, _ string) {
	command, argument, _ := bytes.Cut(data, []byte(";"))
	if string(command) == "0" || string(command) == "2" {
		title := argument[:min(len(argument), maxTitleBytes)]
		f.title = strings.ToValidUTF8(string(title), "\ufffd")
		return
	}
	f.colors.Perform(command, argument)
}

func (f filter) DCS(*parser.Sequence, []byte) {}
