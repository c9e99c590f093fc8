package tuiharness

import (
	"context"
	"slices"

	"github.com/tuiharness/tuiharness/core/fault"
)

const maxRepeat = 10_000

// Type sends text as it is. Like all input, it returns when the program has reacted.
func (c *Client) Type(ctx context.Context, id, text string, options ...Option) error {
	return c.callWithOptions(ctx, id, "send", nil, Params{"text": text}, options)
}

// Paste pastes text, in brackets if the program has asked for them.
func (c *Client) Paste(ctx context.Context, id, text string, options ...Option) error {
	return c.callWithOptions(ctx, id, "send", nil, Params{"paste": text}, options)
}

// Submit enters text and Enter, in the way that the program takes as one finished command or prompt.
func (c *Client) Submit(ctx context.Context, id, text string, options ...Option) error {
	return c.callWithOptions(ctx, id, "send", nil, Params{"submit": text}, options)
}

// Input sends raw bytes, which need not be UTF-8.
func (c *Client) Input(ctx context.Context, id, data string, options ...Option) error {
	return c.callWithOptions(ctx, id, "send", nil, Params{"base64": []byte(data)}, options)
}

// Press presses keys such as "Enter" or "Ctrl+C", one after the other.
func (c *Client) Press(ctx context.Context, id string, keys ...string) error {
	return c.PressRepeat(ctx, id, 1, keys...)
}

// PressRepeat presses the keys count times over.
func (c *Client) PressRepeat(ctx context.Context, id string, count int, keys ...string) error {
	if count < 1 || count > maxRepeat {
		return fault.New(fault.Validation, "the repeat count must be from 1 to %d, not %d", maxRepeat, count)
	}
	return c.CallOn(ctx, id, "send", nil, Params{"keys": slices.Repeat(keys, count)})
}

// MouseClick clicks a cell with a button: "left", "middle" or "right".
func (c *Client) MouseClick(ctx context.Context, id string, row, col int, button string) error {
	return c.CallOn(ctx, id, "send", nil, Params{"mouse": Params{"row": row, "col": col, "button": button}})
}

// MouseMove moves the pointer with no button down.
func (c *Client) MouseMove(ctx context.Context, id string, row, col int) error {
	return c.CallOn(ctx, id, "send", nil, Params{"mouse": Params{"action": "move", "row": row, "col": col}})
}

// MouseDrag drags from one cell to another with the left button.
func (c *Client) MouseDrag(ctx context.Context, id string, row, col, toRow, toCol int) error {
	mouse := Params{"action": "drag", "row": row, "col": col, "to_row": toRow, "to_col": toCol}
	return c.CallOn(ctx, id, "send", nil, Params{"mouse": mouse})
}

// MouseWheel turns the wheel one notch over a cell: "up", "down", "left" or "right".
func (c *Client) MouseWheel(ctx context.Context, id string, row, col int, direction string) error {
	mouse := Params{"action": "wheel", "row": row, "col": col, "direction": direction}
	return c.CallOn(ctx, id, "send", nil, Params{"mouse": mouse})
}

// Choose moves a menu's selection to an item and confirms it.
func (c *Client) Choose(ctx context.Context, id, label string, options ...Option) error {
	return c.callWithOptions(ctx, id, "choose", nil, Params{"label": label}, options)
}
