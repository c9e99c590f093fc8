package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"golang.org/x/term"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/progress"
)

const (
	// terminalProgressInterval is how often a terminal's line of progress is replaced. Quicker work shows none.
	terminalProgressInterval = 250 * time.Millisecond
	// loggedProgressInterval is longer, since a log keeps every line.
	loggedProgressInterval = 2 * time.Second
	eraseLine              = "\r\x1b[K"
)

// ShowProgress returns a context whose work reports on standard error. Call finish before printing anything else.
func ShowProgress(ctx context.Context) (reporting context.Context, finish func()) {
	isTerminal := term.IsTerminal(int(os.Stderr.Fd()))
	lastShown := time.Now()
	needsErasing := false
	show := func(line string) {
		waited := time.Since(lastShown)
		switch {
		case isTerminal && waited >= terminalProgressInterval:
			fmt.Fprint(os.Stderr, eraseLine+line)
			needsErasing = true
		case !isTerminal && waited >= loggedProgressInterval:
			fmt.Fprintln(os.Stderr, line)
		default:
			return
		}
		lastShown = time.Now()
	}
	finish = func() {
		if needsErasing {
			fmt.Fprint(os.Stderr, eraseLine)
		}
	}
	return progress.WithListener(ctx, show), finish
}

// InvokeWithProgress calls a method in this process, and shows its progress. Its result has the type R.
func InvokeWithProgress[R any](c *Run, method string, params sdk.Params) (R, error) {
	ctx, finishProgress := ShowProgress(c.Ctx)
	defer finishProgress()
	return api.Invoke[R](ctx, InProcess(), method, params)
}
