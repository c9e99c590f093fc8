package servecmd

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/channel"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/proc"
)

// maxHandleBase leaves room to count in a JavaScript number, which is exact up to 2^53.
const maxHandleBase = 1 << 52

// Stdio returns the command that serves the methods over standard input and output.
func Stdio() *cobra.Command {
	command := &cobra.Command{
		Use:   "stdio",
		Short: "Serve the method table on standard input and output",
		Long: `Serve the method table on standard input and output, with one JSON object to a line.
The Python and Node packages start this where they cannot load the library.

  {"id":1,"method":"spawn","params":{"command":"vim"}}   starts a call
  {"cancel":1}                                           asks it to end now
  {"id":1,"ok":true,"result":{...}}                      is its reply

Calls run side by side, and each replies when it ends. The end of the input, or SIGTERM,
cancels the calls and closes the sessions. Ctrl+C is left to the parent: in a terminal,
end the input with Ctrl+D.`,
		Example: `  echo '{"id":1,"method":"info"}' | tuiharness stdio`,
		Args:    cobra.NoArgs,
	}
	handlesAfter := command.Flags().Int64("handles-after", 0,
		"count handles from after this number, so that they differ from another server's")
	command.RunE = func(*cobra.Command, []string) error { return serveStdio(*handlesAfter) }
	return command
}

func serveStdio(handlesAfter int64) error {
	if handlesAfter < 0 || handlesAfter > maxHandleBase {
		return fault.New(fault.Validation, "--handles-after must be from 0 to %d", int64(maxHandleBase))
	}
	ctx, stop := local.ServeParent()
	defer stop()
	// This executable is its own keeper, unless the variable says otherwise, as it can for the library.
	if _, isSet := os.LookupEnv("TUIHARNESS_KEEPER"); isSet {
		proc.FindKeeper("")
	}
	registry := api.NewRegistry(os.Environ)
	registry.StartAfter(handlesAfter)
	channel.ServeStdio(ctx, registry.NewClient(), os.Stdin, os.Stdout)
	return nil
}
