package local

import (
	"context"
	"os"
	"os/signal"
	"syscall"
)

// ServeParent is for a process that serves its parent and shares its terminal. The terminal's Ctrl+C, Ctrl+\ and
// hang-up are for the parent to act on, and a write to a parent that has died must not cut the clean-up short. The
// context ends only at SIGTERM.
func ServeParent() (context.Context, context.CancelFunc) {
	// They are caught and dropped, because child processes would inherit signal.Ignore.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt, syscall.SIGQUIT, syscall.SIGHUP, syscall.SIGPIPE)
	return signal.NotifyContext(context.Background(), syscall.SIGTERM)
}
