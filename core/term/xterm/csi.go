package xterm

import "github.com/tuiharness/tuiharness/core/term/parser"

// CSI performs a control sequence.
func (t *Terminal) CSI(s *parser.Sequence) {
	repeatable := t.repeatable
	t.repeatable = 0
	switch {
	case s.Prefix != 0 || s.Intermediate != 0:
		t.extendedSequence(s)
	case s.Final == 'm' && s.Len() <= 1 && s.Param(0) == 0: // A reset is the commonest SGR, so it has a short cut.
		t.pen = pen{link: t.pen.link}
	case s.Final == 'm': // SGR
		t.selectGraphicRendition(s)
	case s.Final == 'b': // REP
		t.repeat(repeatable, s.Count(0))
	default:
		t.plainSequence(s)
	}
}

// plainSequence performs the sequences that have neither a prefix nor an intermediate byte.
func (t *Terminal) plainSequence(s *parser.Sequence) {
	count := s.Count(0)
	at := t.address()
	switch s.Final {
	case 'H', 'f': // CUP, HVP
		t.moveToAddress(count-1, s.Count(1)-1)
	case 'A': // CUU
		t.moveUp(count)
	case 'B': // CUD
		t.moveDown(count)
	case 'C': // CUF
		t.moveRight(count)
	case 'D': // CUB
		t.moveLeft(count)
	case 'E': // CNL
		t.moveDown(count)
		t.carriageReturn()
	case 'F': // CPL
		t.moveUp(count)
		t.carriageReturn()
	case 'G', '`': // CHA, HPA
		t.moveToAddress(at.row, count-1)
	case 'a': // HPR
		t.moveToAddress(at.row, at.col+count)
	case 'd': // VPA
		t.moveToAddress(count-1, at.col)
	case 'e': // VPR
		t.moveToAddress(at.row+count, at.col)
	case 'I': // CHT
		t.tabForward(count)
	case 'Z': // CBT
		t.tabBackward(count)
	case 'g': // TBC
		t.clearTabStops(s.Param(0))
	case 'J': // ED
		t.eraseInDisplay(s.Param(0))
	case 'K': // EL
		t.eraseInLine(s.Param(0))
	case 'X': // ECH
		t.eraseColumns(t.col, t.col+count)
	case '@': // ICH
		t.shiftCharacters(count)
	case 'P': // DCH
		t.shiftCharacters(-count)
	case 'L': // IL
		if t.inMargins() {
			t.insertRows(t.row, count)
			t.carriageReturn()
		}
	case 'M': // DL
		if t.inMargins() {
			t.deleteRows(t.row, count)
			t.carriageReturn()
		}
	case 'S': // SU
		t.scrollUp(count)
	case 'T', '^': // SD. With more parameters, T starts highlight mouse tracking.
		if s.Len() <= 1 {
			t.insertRows(t.top, count)
		}
	case 'r': // DECSTBM
		t.setMargins(&t.top, &t.bottom, count, s.Param(1), t.rows)
	case 's': // DECSLRM or SCOSC
		if t.flags.sideMargins {
			t.setMargins(&t.left, &t.right, count, s.Param(1), t.cols)
		} else {
			t.saveCursor()
		}
	case 'u': // SCORC
		t.restoreCursor()
	case 'h', 'l': // SM, RM
		for index := range s.Len() {
			if flag := t.ansiFlag(s.Param(index)); flag != nil {
				*flag = s.Final == 'h'
			}
		}
	case 'c': // DA1
		t.reportIfZero(s, primaryAttributes)
	case 'n': // DSR
		t.reportStatus(s.Param(0))
	case 't': // XTWINOPS
		t.windowOperation(s)
	}
}

// extendedSequence performs the sequences that have a prefix or an intermediate byte.
func (t *Terminal) extendedSequence(s *parser.Sequence) {
	// The name is the sequence without its parameters.
	name := make([]byte, 0, 3)
	if s.Prefix != 0 {
		name = append(name, s.Prefix)
	}
	if s.Intermediate != 0 {
		name = append(name, s.Intermediate)
	}
	name = append(name, s.Final)
	switch string(name) {
	case "?h", "?l": // DECSET, DECRST
		for index := range s.Len() {
			t.setPrivateMode(s.Param(index), s.Final == 'h')
		}
	case "?s": // XTSAVE
		t.savePrivateModes(s)
	case "?r": // XTRESTORE
		t.restorePrivateModes(s)
	case "?J": // DECSED is the same as ED, since no cell is ever protected.
		t.eraseInDisplay(s.Param(0))
	case "?K": // DECSEL
		t.eraseInLine(s.Param(0))
	case "?W": // DECST8C
		if s.Param(0) == 5 {
			t.tabStops = t.tabStops[:0]
			t.extendTabStops()
		}
	case " @": // SL
		t.shiftColumns(t.left, -s.Count(0))
	case " A": // SR
		t.shiftColumns(t.left, s.Count(0))
	case "'}": // DECIC
		t.shiftColumns(t.col, s.Count(0))
	case "'~": // DECDC
		t.shiftColumns(t.col, -s.Count(0))
	case "!p": // DECSTR
		t.softReset()
	case " q": // DECSCUSR
		t.setCursorShape(s.Param(0))
	case "$p", "?$p": // DECRQM
		t.reportMode(s)
	case "?n": // DSR
		t.reportPrivateStatus(s.Param(0))
	case ">c": // DA2
		t.reportIfZero(s, secondaryAttributes)
	case "=c": // DA3
		t.reportIfZero(s, tertiaryAttributes)
	case ">q": // XTVERSION
		t.reportIfZero(s, versionReport)
	case ">m", ">n", "?m": // XTMODKEYS, XTQMODKEYS
		t.modifyKeys(s)
	case ">u", "<u", "=u", "?u":
		t.kittyKeyboard(s)
	}
}
