package tuitest

// Each method here returns when the program has reacted. Rows and columns count from 0.

// Type types a text exactly as it is.
func (term *Terminal) Type(text string, options ...Option) Settled {
	term.tb.Helper()
	return must[Settled](term, "send", params{"text": text}, options...)
}

// Press presses keys such as "Enter", "ctrl+c" or "q", one after the other.
func (term *Terminal) Press(keys ...string) Settled {
	term.tb.Helper()
	return must[Settled](term, "send", params{"keys": append([]string{}, keys...)})
}

// Paste pastes a text, in brackets if the program has asked for them.
func (term *Terminal) Paste(text string, options ...Option) Settled {
	term.tb.Helper()
	return must[Settled](term, "send", params{"paste": text}, options...)
}

// Submit enters a text and Enter, in the way that the program takes as one finished command or prompt.
func (term *Terminal) Submit(text string, options ...Option) Settled {
	term.tb.Helper()
	return must[Settled](term, "send", params{"submit": text}, options...)
}

// SendBytes sends raw bytes.
func (term *Terminal) SendBytes(data []byte, options ...Option) Settled {
	term.tb.Helper()
	return must[Settled](term, "send", params{"base64": data}, options...)
}

// Focus tells the program that its window has gained or lost the focus.
func (term *Terminal) Focus(gained bool, options ...Option) Settled {
	term.tb.Helper()
	return must[Settled](term, "send", params{"focus": gained}, options...)
}

// Resize changes the size of the terminal.
func (term *Terminal) Resize(cols, rows int, options ...Option) Settled {
	term.tb.Helper()
	return must[Settled](term, "resize", params{"cols": cols, "rows": rows}, options...)
}

// Click clicks a cell. [WithButton], [WithCount] and [WithModifiers] say how.
func (term *Terminal) Click(row, col int, options ...Option) Settled {
	term.tb.Helper()
	return term.sendMouse(params{"action": "click", "row": row, "col": col}, options...)
}

// MouseDown presses a button on a cell, and keeps it down.
func (term *Terminal) MouseDown(row, col int, options ...Option) Settled {
	term.tb.Helper()
	return term.sendMouse(params{"action": "down", "row": row, "col": col}, options...)
}

// MouseUp releases a button on a cell.
func (term *Terminal) MouseUp(row, col int, options ...Option) Settled {
	term.tb.Helper()
	return term.sendMouse(params{"action": "up", "row": row, "col": col}, options...)
}

// MouseMove moves the pointer to a cell, with no button down.
func (term *Terminal) MouseMove(row, col int, options ...Option) Settled {
	term.tb.Helper()
	return term.sendMouse(params{"action": "move", "row": row, "col": col}, options...)
}

// Drag drags from one cell to another.
func (term *Terminal) Drag(from, to Position, options ...Option) Settled {
	term.tb.Helper()
	drag := params{"action": "drag", "row": from.Row, "col": from.Col, "to_row": to.Row, "to_col": to.Col}
	return term.sendMouse(drag, options...)
}

// Wheel turns the wheel over a cell: "up", "down", "left" or "right".
func (term *Terminal) Wheel(row, col int, direction string, options ...Option) Settled {
	term.tb.Helper()
	return term.sendMouse(params{"action": "wheel", "row": row, "col": col, "direction": direction}, options...)
}

// sendMouse moves the options that describe the mouse into its own object, where the table wants them.
func (term *Terminal) sendMouse(mouse params, options ...Option) Settled {
	term.tb.Helper()
	all := withOptions(params{"mouse": mouse}, options)
	for _, name := range []string{"button", "count", "modifiers"} {
		mouse[name] = all[name]
		delete(all, name)
	}
	return must[Settled](term, "send", all)
}
