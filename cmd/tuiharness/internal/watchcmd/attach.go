package watchcmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/console"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

const (
	// detachKey is Ctrl+].
	detachKey = "\x1d"
	// watchQuitKeys, which are q and Ctrl+C, also detach someone who only watches.
	watchQuitKeys = "q\x03"
)

// Attach returns the command that shows a session in the person's terminal.
func Attach(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:               "attach [SESSION]",
		Short:             "Take over a session in this terminal. Ctrl+] detaches",
		Example:           "  tuiharness attach\n  tuiharness attach --watch build",
		ValidArgsFunction: c.CompleteSessions,
	}
	watchOnly := command.Flags().Bool("watch", false, "only look: send no keys, and leave the size alone")
	return c.OnSession(command, cli.NoArgs, func(id string, _ []string) error { return attachTo(c, id, *watchOnly) })
}

func attachTo(c *cli.Run, idOrName string, watchOnly bool) error {
	if !console.IsTerminal(os.Stdin) || !console.IsTerminal(os.Stdout) {
		return fault.New(fault.Validation, "attach needs a terminal").
			Suggest("Use tuiharness show to print the screen.")
	}
	id, err := c.Resolve(idOrName)
	if err != nil {
		return err
	}
	before, err := c.Client.Screenshot(c.Ctx, id)
	if err != nil {
		return err
	}
	exit, err := attachment{client: c.Client, id: id, watchOnly: watchOnly}.run(c.Ctx)
	if !watchOnly && exit == nil {
		// Whoever drives the session counts on its size. This fails only if the session has ended meanwhile.
		_ = c.Client.Resize(context.WithoutCancel(c.Ctx), id, before.Rows, before.Cols)
	}
	if err != nil {
		return err
	}
	fmt.Printf("detached (%s)\n", cli.DescribeExit(exit))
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
	display, err := console.Open()
	if err != nil {
		return nil, err
	}
	defer display.Close()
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
			display.SetModes(update.Modes)
		}
		display.Draw(update, "")
	}
	return nil, nil
}

// forwardKeys returns when the person wants to detach, or their terminal has gone.
func (a attachment) forwardKeys(ctx context.Context) {
	keyboard := local.Keyboard()
	buffer := make([]byte, console.KeyBufferBytes)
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
		fmt.Print(console.Bell) // A terminal rings too for a key that it cannot take.
	}
}

// followSize keeps the session as large as the person's terminal.
func (a attachment) followSize(ctx context.Context) {
	resized := local.Resizes(ctx)
	for ctx.Err() == nil {
		if cols, rows, err := console.Size(); err == nil {
			params := sdk.Params{"cols": cols, "rows": rows, "settle": false}
			_ = a.client.CallOn(ctx, a.id, "resize", nil, params) // If it fails, the session keeps its size.
		}
		select {
		case <-resized:
		case <-ctx.Done():
		}
	}
}
