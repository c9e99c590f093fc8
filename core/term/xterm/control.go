package xterm

// Execute performs a C0 control.
func (t *Terminal) Execute(control byte) {
	t.repeatable = 0
	switch control {
	case '\r':
		t.carriageReturn()
	case '\n', '\v', '\f':
		t.index()
		if t.input.Newline {
			t.carriageReturn()
		}
	case '\b':
		t.moveLeft(1)
	case '\t':
		t.tabForward(1)
	case '\a':
		t.bells++
	case 0x0e: // SO
		t.charsets.shift = 1
	case 0x0f: // SI
		t.charsets.shift = 0
	}
}

// ESC performs an escape sequence.
func (t *Terminal) ESC(intermediate, final byte) {
	t.repeatable = 0
	switch {
	case intermediate >= '(' && intermediate <= '+': // SCS
		t.charsets.designate(int(intermediate-'('), final)
	case intermediate == '#' && final == '8': // DECALN
		t.alignmentTest()
	case intermediate == 0:
		t.plainEscape(final)
	}
}

func (t *Terminal) plainEscape(final byte) {
	switch final {
	case '7': // DECSC
		t.saveCursor()
	case '8': // DECRC
		t.restoreCursor()
	case 'D': // IND
		t.index()
	case 'E': // NEL
		t.index()
		t.carriageReturn()
	case 'H': // HTS
		t.tabStops[t.col] = true
	case 'M': // RI
		t.reverseIndex()
	case 'N', 'O': // SS2, SS3
		t.charsets.singleShift = 2 + final - 'N'
	case 'n', 'o': // LS2, LS3
		t.charsets.shift = 2 + final - 'n'
	case 'Z': // DECID
		t.reply(primaryAttributes)
	case 'c': // RIS
		t.reset()
	case '=', '>': // DECKPAM, DECKPNM
		t.input.ApplicationKeypad = final == '='
	}
}
