package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

const (
	// detachKey is Ctrl+].
	detachKey = "\x1d"
	// watchQuitKeys, which are q and Ctrl+C, also detach someone who only watches.
	watchQuitKeys  = "q\x03"
	keyBufferBytes = 4096
)

func (c *cli) attachCommand() *cobra.Command {
	command := &cobra.Command{
		Use:               "attach [SESSION]",
		Short:             "Take over a session in this terminal. Ctrl+] detaches",
		Example:           "  tuiharness attach\n  tuiharness attach --watch build",
		ValidArgsFunction: c.completeSessions,
	}
	watchOnly := command.Flags().Bool("watch", false, "only look: send no keys, and leave the size alone")
	return c.onSession(command, noArgs, func(id string, _ []string) error { return c.attach(id, *watchOnly) })
}

func (c *cli) attach(idOrName string, watchOnly bool) error {
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		return fault.New(fault.Validation, "attach needs a terminal").
			Suggest("Use tuiharness show to print the screen.")
	}
	id, err := c.resolve(idOrName)
	if err != nil {
		return err
	}
	before, err := c.client.Screenshot(c.ctx, id)
	if err != nil {
		return err
	}
	exit, err := attachment{client: c.client, id: id, watchOnly: watchOnly}.run(c.ctx)
	if !watchOnly && exit == nil {
		// Whoever drives the session counts on its size. This fails only if the session has ended meanwhile.
		_ = c.client.Resize(context.WithoutCancel(c.ctx), id, before.Rows, before.Cols)
	}
	if err != nil {
		return err
	}
	fmt.Printf("detached (%s)\n", describeExit(exit))
	return nil
}

// attachment joins a session to the person's terminal.
type attachment struct {
	client    *sdk.Client
	id        string
	watchOnly bool
}

// run returns when the person detaches or the program ends, with the person's terminal as it was. The exit is nil
// if the program still runs.
func (a attachment) run(ctx context.Context) (*sdk.Exit, error) {
	ctx, detach := local.UntilTerminated(ctx)
	defer detach()
	display, err := openDisplay()
	if err != nil {
		return nil, err
	}
	defer display.close()
	go func() {
		a.forwardKeys(ctx)
		detach()
	}()
	if !a.watchOnly {
		go a.followSize(ctx)
	}
	for update, err := range a.client.Watch(ctx, a.id) {
		switch {
		case errors.Is(err, context.Canceled):
			return nil, nil
		case err != nil:
			return nil, err
		case update.Screen.Exit != nil:
			return update.Screen.Exit, nil
		}
		if !a.watchOnly {
			display.setModes(update.Modes)
		}
		display.draw(update, "")
	}
	return nil, nil
}

// forwardKeys returns when the person wants to detach, or their terminal has gone.
func (a attachment) forwardKeys(ctx context.Context) {
	keyboard := local.Keyboard()
	buffer := make([]byte, keyBufferBytes)
	for {
		count, err := keyboard.Read(buffer)
		keys, _, detaches := strings.Cut(string(buffer[:count]), detachKey)
		if a.watchOnly {
			detaches = detaches || strings.ContainsAny(keys, watchQuitKeys)
		} else {
			a.sendKeys(ctx, keys)
		}
		if detaches || err != nil {
			return
		}
	}
}

func (a attachment) sendKeys(ctx context.Context, keys string) {
	if keys == "" {
		return
	}
	if err := a.client.Input(ctx, a.id, keys, sdk.Option{"settle": false}); err != nil {
		fmt.Print(bell) // A terminal rings too for a key that it cannot take.
	}
}

// followSize keeps the session as large as the person's terminal.
func (a attachment) followSize(ctx context.Context) {
	resized := local.Resizes(ctx)
	for ctx.Err() == nil {
		if cols, rows, err := terminalSize(); err == nil {
			params := sdk.Params{"cols": cols, "rows": rows, "settle": false}
			_ = a.client.CallOn(ctx, a.id, "resize", nil, params) // If it fails, the session keeps its size.
		}
		select {
		case <-resized:
		case <-ctx.Done():
		}
	}
}
