package tuiharness

import (
	"context"
	"iter"
)

// Screenshot returns the screen's text.
func (c *Client) Screenshot(ctx context.Context, id string, options ...Option) (Screen, error) {
	var screen Screen
	err := c.callWithOptions(ctx, id, "look", &screen, nil, options)
	return screen, err
}

// Detect finds the menus, buttons and fields on the screen.
func (c *Client) Detect(ctx context.Context, id string) (Detected, error) {
	var detected Detected
	err := c.CallOn(ctx, id, "detect", &detected)
	return detected, err
}

// Wait blocks until the one condition among the options holds, and returns the screen.
func (c *Client) Wait(ctx context.Context, id string, options ...Option) (Screen, error) {
	// A Screen has the shape that the method look gives. In the result of wait, the history has another name.
	var waited struct {
		Screen struct {
			Screen
			Scrollback          []string `json:"scrollback"`
			ScrollbackTruncated bool     `json:"scrollback_truncated"`
		}
	}
	err := c.callWithOptions(ctx, id, "wait", &waited, nil, options)
	screen := waited.Screen.Screen
	screen.History = waited.Screen.Scrollback
	screen.HistoryTruncated = waited.Screen.ScrollbackTruncated
	return screen, err
}

// Watch yields the current screen and then the latest after each update, until the program has ended or there is
// an error. It looks a name up only at the start, so it never moves on to a later session with the same name.
func (c *Client) Watch(ctx context.Context, id string) iter.Seq2[Update, error] {
	return func(yield func(Update, error) bool) {
		handle, err := c.Handle(ctx, id)
		if err != nil {
			yield(Update{}, err)
			return
		}
		params := Params{"session": handle, "ansi": true}
		for {
			var update Update
			err := c.Call(ctx, "watch", params, &update)
			isLast := err != nil || update.Screen.Exit != nil
			wantsMore := yield(update, err)
			if isLast || !wantsMore {
				return
			}
			params["after"] = update.Revision
		}
	}
}
