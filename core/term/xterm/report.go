package xterm

import (
	"bytes"
	"encoding/hex"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term/parser"
)

const (
	// primaryAttributes claims a VT220 with colour.
	primaryAttributes = "\x1b[?62;22c"
	// secondaryAttributes gives an xterm patch level, from which vim concludes that the SGR mouse works.
	secondaryAttributes = "\x1b[>1;390;0c"
	tertiaryAttributes  = "\x1bP!|00000000\x1b\\"
	versionReport       = "\x1bP>|tuiharness\x1b\\"

	maxTitleDepth = 10
)

// reportIfZero answers a query that is defined only for the parameter 0.
func (t *Terminal) reportIfZero(s *parser.Sequence, report string) {
	if s.Param(0) == 0 {
		t.reply("%s", report)
	}
}

// reportStatus is DSR.
func (t *Terminal) reportStatus(which int) {
	const operatingStatus, cursorPosition = 5, 6
	switch which {
	case operatingStatus:
		t.reply("\x1b[0n")
	case cursorPosition:
		at := t.address()
		t.reply("\x1b[%d;%dR", at.row+1, at.col+1)
	}
}

// reportPrivateStatus is the DEC form of DSR.
func (t *Terminal) reportPrivateStatus(which int) {
	const extendedPosition, colorScheme = 6, 996
	switch {
	case which == extendedPosition:
		at := t.address()
		t.reply("\x1b[?%d;%dR", at.row+1, at.col+1)
	case which == colorScheme && t.theme.Dark:
		t.reply("\x1b[?997;1n")
	case which == colorScheme:
		t.reply("\x1b[?997;2n")
	}
}

// reportMode is DECRQM.
func (t *Terminal) reportMode(s *parser.Sequence) {
	const unknown, set, reset = 0, 1, 2
	mode := s.Param(0)
	prefix := ""
	var on, known bool
	if s.Prefix == '?' {
		on, known = t.privateMode(mode)
		prefix = "?"
	} else if flag := t.ansiFlag(mode); flag != nil {
		on = *flag
		known = true
	}
	answer := unknown
	if on {
		answer = set
	} else if known {
		answer = reset
	}
	t.reply("\x1b[%s%d;%d$y", prefix, mode, answer)
}

// windowOperation is XTWINOPS: the size reports and the title stack.
func (t *Terminal) windowOperation(s *parser.Sequence) {
	const iconOnly = 1
	includesTitle := s.Param(1) != iconOnly
	height, width := t.rows*screen.CellPixelHeight, t.cols*screen.CellPixelWidth
	switch s.Param(0) {
	case 14: // the text area in pixels
		t.reply("\x1b[4;%d;%dt", height, width)
	case 15: // the display in pixels
		t.reply("\x1b[5;%d;%dt", height, width)
	case 16: // a cell in pixels
		t.reply("\x1b[6;%d;%dt", screen.CellPixelHeight, screen.CellPixelWidth)
	case 18: // the text area in cells
		t.reply("\x1b[8;%d;%dt", t.rows, t.cols)
	case 19: // the display in cells
		t.reply("\x1b[9;%d;%dt", t.rows, t.cols)
	case 22:
		if includesTitle {
			t.titleStack = pushBounded(t.titleStack, t.title, maxTitleDepth)
		}
	case 23:
		if includesTitle {
			t.popTitle()
		}
	}
}

func (t *Terminal) popTitle() {
	if last := len(t.titleStack) - 1; last >= 0 {
		t.title = t.titleStack[last]
		t.titleStack = t.titleStack[:last]
	}
}

// DCS answers the queries that come as device control strings.
func (t *Terminal) DCS(header *parser.Sequence, data []byte) {
	t.repeatable = 0
	if header.Prefix != 0 || header.Final != 'q' {
		return
	}
	switch header.Intermediate {
	case '$':
		t.reportSetting(string(data))
	case '+':
		for name := range bytes.SplitSeq(data, []byte(";")) {
			t.reportCapability(string(name))
		}
	}
}

// reportSetting is DECRQSS.
func (t *Terminal) reportSetting(name string) {
	switch name {
	case "m": // SGR
		t.reply("\x1bP1$r%sm\x1b\\", t.styleOf(t.pen).SGR())
	case "r": // DECSTBM
		t.reply("\x1bP1$r%d;%dr\x1b\\", t.top+1, t.bottom+1)
	case "s": // DECSLRM
		t.reply("\x1bP1$r%d;%ds\x1b\\", t.left+1, t.right+1)
	case " q": // DECSCUSR
		t.reply("\x1bP1$r%d q\x1b\\", t.cursorShape)
	default:
		t.reply("\x1bP0$r\x1b\\")
	}
}

// reportCapability is XTGETTCAP. It repeats a name only as hex digits, so output cannot type text through it.
func (t *Terminal) reportCapability(hexName string) {
	name, err := hex.DecodeString(hexName)
	if err != nil {
		t.reply("\x1bP0+r\x1b\\")
		return
	}
	switch string(name) {
	case "TN", "name":
		t.reply("\x1bP1+r%s=%X\x1b\\", hexName, t.TERM())
	case "Co", "colors":
		t.reply("\x1bP1+r%s=%X\x1b\\", hexName, "256")
	case "RGB":
		t.reply("\x1bP1+r%s=%X\x1b\\", hexName, "8")
	default:
		t.reply("\x1bP0+r%s\x1b\\", hexName)
	}
}
