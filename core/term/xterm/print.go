package xterm

import "unicode/utf8"

// Print writes text. It has a short cut for the commonest case: ASCII added at the end of a row.
func (t *Terminal) Print(text []byte) {
	row := t.grid[t.row]
	end := t.col + len(text)
	atRowEnd := t.col == len(row.cells)
	if atRowEnd && end < min(t.right, cap(row.cells)) && t.printsPlainly() {
		count := fillASCII(row.cells[t.col:end], text, &t.pen)
		if count == len(text) && count > 0 {
			row.cells = row.cells[:end]
			row.dirty = true
			t.col = end
			t.repeatable = rune(text[count-1])
			return
		}
	}
	t.printAny(text)
}

// printsPlainly reports whether the next character simply replaces the cell at the cursor.
func (t *Terminal) printsPlainly() bool {
	return !t.pendingWrap && !t.flags.insert && t.charsets.areDefault()
}

// printAny writes as much as it can in runs, and the other characters one by one.
func (t *Terminal) printAny(text []byte) {
	for len(text) > 0 {
		if t.printsPlainly() {
			taken := t.printRun(text)
			text = text[taken:]
			if len(text) == 0 {
				return
			}
		}
		char, size := utf8.DecodeRune(text)
		t.printRune(t.charsets.translate(char))
		text = text[size:]
	}
}

// printRun writes characters up to the first that needs more care, because it
// reaches the margin or may join the one before it, and returns the number of bytes that it took.
func (t *Terminal) printRun(text []byte) int {
	row := t.grid[t.row]
	start := t.col
	used := len(row.cells)
	row.extend(start, t.cols)
	cells := row.cells[:max(start, t.rightEdge())]
	taken := fillASCII(cells[start:], text, &t.pen)
	col := start + taken
	if taken < len(text) && col < len(cells) && !t.flags.graphemes {
		bytes, columns := fillUnicode(cells[col:], text[taken:], &t.pen, commonWidths())
		taken += bytes
		col += columns
	}
	if taken == 0 {
		row.cells = row.cells[:used]
		return 0
	}
	t.col = col
	t.repeatable = rune(cells[col-1].char & charMask)
	row.cells = row.cells[:max(used, col)]
	if start < used {
		row.repairWide(start)
		row.repairWide(col)
	}
	return taken
}

// fillASCII copies the ASCII at the start of text into cells, and returns how many characters it copied. It must not
// be inlined, because its loop counter would then not get a register.
//
//go:noinline
func fillASCII(cells []cell, text []byte, with *pen) int {
	blank := cell{pen: *with}
	text = text[:min(len(text), len(cells))]
	for index, b := range text {
		if b >= utf8.RuneSelf {
			return index
		}
		cells[index] = blank
		cells[index].char = uint32(b)
	}
	return len(text)
}

// fillUnicode copies the characters of the table into cells, and stops at one that has no width or does not
// fit. It returns the bytes and the columns that it used. It decodes UTF-8 itself (RFC 3629), since any call in the
// loop would halve its speed.
func fillUnicode(cells []cell, text []byte, with *pen, widths *widthTable) (taken, col int) {
	blank := cell{pen: *with}
	for taken < len(text) && col < len(cells) {
		char := uint32(text[taken])
		rest := text[taken+1:]
		var size int
		switch {
		case char < utf8.RuneSelf:
			size = 1
		case startsThreeBytes(char) && len(rest) > 1 && continues(rest[0]) && continues(rest[1]):
			char = (char&0x0f)<<12 | uint32(rest[0]&0x3f)<<6 | uint32(rest[1]&0x3f)
			size = 3
		case startsTwoBytes(char) && len(rest) > 0 && continues(rest[0]):
			char = (char&0x1f)<<6 | uint32(rest[0]&0x3f)
			size = 2
		case startsEmoji(text[taken:]):
			char = emojiStart | uint32(rest[1]&0x3f)<<6 | uint32(rest[2]&0x3f)
			size = 4
		default:
			return taken, col
		}
		width := widths[char%emojiEnd]
		switch {
		case width == 1:
			cells[col] = blank
			cells[col].char = char
			col++
		case width == 2 && col+1 < len(cells):
			cells[col], cells[col+1] = blank, blank
			cells[col].char = char | wideHead
			cells[col+1].char = char | wideTail
			col += 2
		default:
			return taken, col
		}
		taken += size
	}
	return taken, col
}

// startsThreeBytes leaves out 0xE0, after which the next byte would have to be checked for an overlong form.
func startsThreeBytes(b uint32) bool { return b > 0xe0 && b < 0xf0 }

// startsEmoji reports whether text starts with a character from U+1F000 to U+1FFFF.
func startsEmoji(text []byte) bool {
	return len(text) > 3 && text[0] == 0xf0 && text[1] == 0x9f && continues(text[2]) && continues(text[3])
}

func startsTwoBytes(b uint32) bool { return b >= 0xc2 && b < 0xe0 }

// continues reports whether b is a later byte of a UTF-8 character.
func continues(b byte) bool { return b&0xc0 == 0x80 }

func (t *Terminal) printRune(char rune) {
	if char >= 0x80 && char < 0xa0 { // C1 controls mean nothing in UTF-8.
		return
	}
	width := runeWidth(char)
	if width == 0 {
		t.joinPrevious(char) // A mark with nothing before it is dropped.
		return
	}
	if t.flags.graphemes && char >= utf8.RuneSelf {
		if joined := t.joinPrevious(char); joined {
			return
		}
	}
	t.repeatable = char
	t.put(cell{char: uint32(char), pen: t.pen}, width)
}

// put writes a character at the cursor, wrapping first if it must, and moves on.
func (t *Terminal) put(character cell, width int) {
	fits := t.col+width-1 <= t.rightEdge()
	if t.flags.autowrap && (t.pendingWrap || !fits) {
		t.wrap()
	} else if !fits {
		return
	}
	row := t.grid[t.row]
	edge := t.rightEdge()
	if t.flags.insert {
		row.shift(t.col, edge+1, width, t.cols, cell{})
	}
	row.extend(t.col+width, t.cols)
	if width == 2 {
		character.char |= wideHead
		row.cells[t.col+1] = cell{char: wideTail, pen: character.pen}
	}
	row.cells[t.col] = character
	row.repairWide(t.col)
	row.repairWide(t.col + width)
	t.pendingWrap = t.col+width > edge
	t.col = min(t.col+width, edge)
}

// wrap moves to the start of the next row. Between side margins, the two rows do not become one line.
func (t *Terminal) wrap() {
	if t.isFullWidth() {
		row := t.grid[t.row]
		row.extend(t.cols, t.cols)
		if !t.pendingWrap {
			// A wide character that does not fit leaves the last column out of the line's text.
			row.erase(t.col, t.cols, t.cols, cell{})
		}
		// On the last row below the bottom margin nothing scrolls, so the text starts again on the same row.
		row.wrapped = t.row == t.bottom || t.row < t.rows-1
	}
	t.col = t.left
	t.index()
}

// repeat is REP. More than a screenful would only push more of the same into the history.
func (t *Terminal) repeat(char rune, count int) {
	if char == 0 {
		return
	}
	for range min(count, t.cols*t.rows) {
		t.put(cell{char: uint32(char), pen: t.pen}, runeWidth(char))
	}
}
