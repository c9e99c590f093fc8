// Command tuiharness-keeper stands between libtuiharness and each program that it runs, and kills
// the program's processes when the host dies. It is built for macOS. On Linux, capi/keeper takes its place.
package main

import (
	"os"

	// When this command is started as a keeper, that package's init function does the work and never returns.
	_ "github.com/tuiharness/tuiharness/core/proc/keeper"
)

func main() {
	_, _ = os.Stderr.WriteString("tuiharness-keeper is started by libtuiharness, not by hand\n")
	os.Exit(2)
}
