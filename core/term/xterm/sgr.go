package xterm

import (
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term/parser"
)

// The attributes that each SGR parameter turns on or off.
var (
	sgrSets = [30]screen.Attrs{
		1: screen.Bold, 2: screen.Dim, 3: screen.Italic, 5: screen.Blink, 6: screen.Blink,
		7: screen.Reverse, 8: screen.Hidden, 9: screen.Strike,
	}
	sgrClears = [30]screen.Attrs{
		22: screen.Bold | screen.Dim, 23: screen.Italic, 24: screen.Underline, 25: screen.Blink,
		27: screen.Reverse, 28: screen.Hidden, 29: screen.Strike,
	}
)

// selectGraphicRendition is SGR. The numbers are those of "Character Attributes" in xterm's ctlseqs.
func (t *Terminal) selectGraphicRendition(s *parser.Sequence) {
	p := &t.pen
	for index := 0; index < s.Len(); index++ {
		param := s.Param(index)
		// extra counts the parameters after this one that belong to it.
		extra := s.SubParams(index)
		switch {
		case param == 0:
			*p = pen{link: p.link}
		case param == 4 && extra > 0:
			p.attrs = p.attrs.WithUnderline(s.Param(index + 1))
		case param == 4:
			p.attrs = p.attrs.WithUnderline(1)
		case param == 21:
			p.attrs = p.attrs.WithUnderline(2)
		case param < len(sgrSets):
			p.attrs = (p.attrs &^ sgrClears[param]) | sgrSets[param]
		case param < 38:
			p.fg = screen.Named(param - 30)
		case param == 38:
			extra = readColor(s, index, &p.fg)
		case param == 39:
			p.fg = screen.DefaultColor
		case param < 48:
			p.bg = screen.Named(param - 40)
		case param == 48:
			extra = readColor(s, index, &p.bg)
		case param == 49:
			p.bg = screen.DefaultColor
		case param == 58: // The underline's colour is read but not kept.
			var unused screen.Color
			extra = readColor(s, index, &unused)
		case param >= 90 && param < 98:
			p.fg = screen.Named(param - 90 + 8)
		case param >= 100 && param < 108:
			p.bg = screen.Named(param - 100 + 8)
		}
		index += extra
	}
}

// readColor reads 5;n or 2;r;g;b after the parameter at index, and returns how many parameters it took. It leaves
// the colour as it is if they are incomplete or out of range.
func readColor(s *parser.Sequence, index int, into *screen.Color) int {
	const indexed, direct = 5, 2
	kind := s.Param(index + 1)
	firstValue := index + 2
	taken := s.SubParams(index)
	switch {
	case taken > 4:
		// With colons, ITU T.416 puts a colour space before r, which many programs leave out.
		firstValue++
	case taken > 0:
		// The colons have already said where the colour ends.
	case kind == indexed:
		taken = 2
	case kind == direct:
		taken = 4
	default:
		taken = 1
	}
	if index+taken >= s.Len() {
		return taken
	}
	switch {
	case kind == indexed && taken >= 2:
		if paletteIndex := s.Param(firstValue); paletteIndex < 256 {
			*into = screen.Indexed(paletteIndex)
		}
	case kind == direct && taken >= 4:
		r, g, b := s.Param(firstValue), s.Param(firstValue+1), s.Param(firstValue+2)
		if r < 256 && g < 256 && b < 256 {
			*into = screen.RGB(r, g, b)
		}
	}
	return taken
}
