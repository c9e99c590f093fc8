package xterm

// The parameters of EL and ED.
const (
	eraseToEnd = iota
	eraseToStart
	eraseAll
	eraseScrollback
)

// blank is what erasing leaves: the current background, and nothing else of the pen.
func (t *Terminal) blank() cell { return cell{pen: pen{bg: t.pen.bg}} }

// eraseInLine is EL.
func (t *Terminal) eraseInLine(which int) {
	switch which {
	case eraseToEnd:
		t.eraseColumns(t.col, t.cols)
	case eraseToStart:
		t.eraseColumns(0, t.col+1)
	case eraseAll:
		t.eraseColumns(0, t.cols)
	}
}

func (t *Terminal) eraseColumns(from, to int) {
	t.pendingWrap = false
	t.grid[t.row].erase(from, min(to, t.cols), t.cols, t.blank())
}

// eraseInDisplay is ED.
func (t *Terminal) eraseInDisplay(which int) {
	switch which {
	case eraseToEnd:
		t.eraseInLine(eraseToEnd)
		t.eraseRows(t.row+1, t.rows)
		if t.position == (position{}) {
			t.forgetViewport()
		}
	case eraseToStart:
		t.eraseInLine(eraseToStart)
		t.eraseRows(0, t.row)
	case eraseAll:
		t.pendingWrap = false
		t.eraseRows(0, t.rows)
		t.forgetViewport()
	case eraseScrollback:
		t.eraseHistory()
	}
}

func (t *Terminal) eraseRows(from, to int) {
	for _, row := range t.grid[from:to] {
		row.erase(0, t.cols, t.cols, t.blank())
	}
}

// forgetViewport drops what referred to the text of a cleared screen.
func (t *Terminal) forgetViewport() {
	if t.onMain() {
		t.unwrap(-1)
		t.dropMarksFrom(t.history.pushed)
	}
}

// shiftCharacters is ICH or, with a negative count, DCH.
func (t *Terminal) shiftCharacters(count int) {
	if t.inColumns() {
		t.pendingWrap = false
		t.grid[t.row].shift(t.col, t.right+1, count, t.cols, t.blank())
	}
}

// alignmentTest is DECALN.
func (t *Terminal) alignmentTest() {
	t.resetMargins()
	t.moveTo(0, 0)
	for _, row := range t.grid {
		row.erase(0, t.cols, t.cols, cell{char: 'E'})
	}
}
