package xterm

import (
	"sync"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
	"github.com/mattn/go-runewidth"
)

// widths replaces the library's default condition, which would follow the host's locale.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// runeWidth departs from the library where that disagrees with both xterm and wcwidth(3).
func runeWidth(char rune) int {
	switch {
	case char == 0xad: // the soft hyphen
		return 1
	case char >= 0x1160 && char <= 0x11ff, char >= 0xd7b0 && char <= 0xd7ff: // the later parts of a Hangul syllable
		return 0
	case char >= 0xe0020 && char <= 0xe007f: // the tags in a regional flag
		return 0
	}
	return widths.RuneWidth(char)
}

// widthTable has the widths of the commonest characters, and 0 for the others.
type widthTable [emojiEnd]uint8

const (
	basicPlaneEnd = 0x10000
	emojiStart    = 0x1f000
	emojiEnd      = 0x20000
)

// commonWidths has the Basic Multilingual Plane without its surrogates, and the blocks of emoji.
var commonWidths = sync.OnceValue(func() *widthTable {
	table := new(widthTable)
	for char := range rune(len(table)) {
		inBasicPlane := char < basicPlaneEnd && utf8.ValidRune(char)
		if inBasicPlane || char >= emojiStart {
			table[char] = uint8(runeWidth(char))
		}
	}
	return table
})

// joinPrevious adds char to the character before the cursor, and reports whether it belongs there. A mark without
// width always does. In mode 2027, so does anything that continues a grapheme cluster. If the cluster is already too
// long or the table of clusters is full, char is dropped.
func (t *Terminal) joinPrevious(char rune) bool {
	row := t.grid[t.row]
	col := t.col - 1
	if t.pendingWrap {
		col = t.col
	}
	if col < 0 || col >= len(row.cells) {
		return false
	}
	if row.cells[col].char&wideTail != 0 {
		col--
	}
	previous := row.cells[col]
	cluster := t.appendText(t.scratch[:0], previous)
	cluster = utf8.AppendRune(cluster, char)
	t.scratch = cluster
	if t.flags.graphemes && runeWidth(char) > 0 && !isOneGrapheme(cluster) {
		return false
	}
	if len(cluster) > maxClusterBytes {
		return true
	}
	id := t.clusters.intern(cluster, t.clustersInUse)
	if id == 0 {
		return true
	}
	wideFlag := previous.char & wideHead
	row.cells[col].char = wideFlag | clusterFlag | id
	row.dirty = true
	if t.flags.graphemes && wideFlag == 0 && isWideCluster(t.clusters.text(id), char) {
		t.widen(col)
	}
	return true
}

func isOneGrapheme(text []byte) bool { return len(graphemes.FromBytes(text).First()) == len(text) }

// widen writes the narrow character at col of the cursor's row again, two columns wide.
func (t *Terminal) widen(col int) {
	row := t.grid[t.row]
	t.moveTo(t.row, col)
	// In insert mode the character has made room for one column already, so only the second is inserted.
	insert := t.flags.insert
	if insert && col < t.rightEdge() {
		row.shift(col+1, t.rightEdge()+1, 1, t.cols, cell{})
	}
	t.flags.insert = false
	t.put(row.cells[col], 2)
	t.flags.insert = insert
}

// isWideCluster reports whether the code point just added has made a narrow cluster wide.
func isWideCluster(cluster string, added rune) bool {
	const emojiPresentation = 0xfe0f
	isFlag := added >= 0x1f1e6 && added <= 0x1f1ff // the second regional indicator
	return added == emojiPresentation || isFlag || widths.StringWidth(cluster) > 1
}

func (t *Terminal) appendText(text []byte, c cell) []byte {
	if c.char&clusterFlag != 0 {
		return append(text, t.clusters.text(c.char&charMask)...)
	}
	return utf8.AppendRune(text, max(' ', rune(c.char&charMask)))
}
