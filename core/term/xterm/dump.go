package xterm

import (
	"fmt"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Dump restores both screens, the cursors, the margins, the tab stops, the colours and the modes that affect drawing.
func (t *Terminal) Dump(secrets []string) string {
	var output strings.Builder
	output.WriteString("\x1bc") // RIS
	if t.flags.graphemes {
		output.WriteString("\x1b[?2027h")
	} else if t.graphemesByDefault {
		output.WriteString("\x1b[?2027l")
	}
	output.WriteString(t.colors.Dump())
	shown := t.frameOf(&t.main).Redacted(secrets)
	t.dumpScreen(&output, shown, t.main.saved)
	if !t.onMain() {
		output.WriteString("\x1b[?47h")
		shown = t.frameOf(&t.alternate).Redacted(secrets)
		t.dumpScreen(&output, shown, t.alternate.saved)
	}
	t.dumpTabStops(&output)
	t.dumpMargins(&output)
	t.dumpCursor(&output, t.cursor, shown, t.home())
	t.dumpModes(&output)
	return output.String()
}

// dumpScreen draws one of the two screens and saves its saved cursor.
func (t *Terminal) dumpScreen(output *strings.Builder, frame *screen.Frame, saved cursor) {
	output.WriteString(frame.Redraw())
	t.dumpCursor(output, saved, frame, position{})
	output.WriteString("\x1b7") // DECSC
	// This undoes the pen, the origin mode and the character sets that dumpCursor has set.
	output.WriteString("\x1b[0m\x1b[?6l\x1b(B\x1b)B\x0f")
}

func (t *Terminal) dumpTabStops(output *strings.Builder) {
	output.WriteString("\x1b[3g") // TBC
	for col, isStop := range t.tabStops {
		if isStop {
			fmt.Fprintf(output, "\x1b[%dG\x1bH", col+1) // CHA, HTS
		}
	}
}

func (t *Terminal) dumpMargins(output *strings.Builder) {
	fmt.Fprintf(output, "\x1b[%d;%dr", t.top+1, t.bottom+1)
	if t.flags.sideMargins {
		fmt.Fprintf(output, "\x1b[?69h\x1b[%d;%ds", t.left+1, t.right+1)
	}
}

func (t *Terminal) dumpModes(output *strings.Builder) {
	if t.cursorShape != 0 {
		fmt.Fprintf(output, "\x1b[%d q", t.cursorShape) // DECSCUSR
	}
	if t.flags.insert {
		output.WriteString("\x1b[4h")
	}
	if t.input.Newline {
		output.WriteString("\x1b[20h")
	}
	if !t.flags.autowrap {
		output.WriteString("\x1b[?7l")
	}
	if t.flags.reverseWrap {
		output.WriteString("\x1b[?45h")
	}
}

// dumpCursor sets a cursor's position, pen and character sets. The position is written relative to home.
func (t *Terminal) dumpCursor(output *strings.Builder, c cursor, frame *screen.Frame, home position) {
	if c.origin {
		output.WriteString("\x1b[?6h")
	}
	// Only writing in the last column makes a wrap pending, so the character there is written again.
	lastCharacter := ""
	if c.pendingWrap && c.col == t.cols-1 && c.row < t.rows {
		last := lastCell(frame.Rows[c.row], t.cols)
		c.col = t.cols - last.Width
		var builder screen.RowBuilder
		builder.Add(last)
		lastCharacter = builder.Finish(true).ANSI() // A row that wraps keeps a space at its end.
	}
	fmt.Fprintf(output, "\x1b[%d;%dH", max(0, c.row-home.row)+1, max(0, c.col-home.col)+1)
	output.WriteString(lastCharacter)
	fmt.Fprintf(output, "\x1b[%sm", t.styleOf(c.pen).SGR())
	for set, final := range c.charsets.designated[:2] {
		if final != 0 {
			fmt.Fprintf(output, "\x1b%c%c", '('+set, final) // SCS
		}
	}
	if c.charsets.shift == 1 {
		output.WriteString("\x0e") // SO
	}
}

// lastCell returns the character that covers the last of cols columns.
func lastCell(row *screen.Row, cols int) screen.Cell {
	for col, cell := range row.Cells() {
		if col+cell.Width == cols {
			return cell
		}
	}
	return screen.Cell{Text: " ", Width: 1}
}
