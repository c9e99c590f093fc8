// Command emulators prints the MB per CPU-second at which one of our terminals takes a file of output.
package main

import (
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/vt10x"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// These are the same in xterm.mjs.
const (
	pieceBytes = 4096
	passes     = 5
)

const usage = "usage: emulators xterm|vt10x FILE"

func main() {
	if len(os.Args) != 3 {
		log.Fatal(usage)
	}
	load, err := os.ReadFile(os.Args[2])
	if err != nil {
		log.Fatal(err)
	}
	terminal := newTerminal(os.Args[1])

	// The first pass is not timed. It fills the scrollback.
	feed(terminal, load)
	started := cpuTime()
	for range passes {
		feed(terminal, load)
	}
	cpuSeconds := (cpuTime() - started).Seconds()
	megabytes := float64(passes*len(load)) / 1e6
	fmt.Printf(`{"rate": %f}`+"\n", megabytes/cpuSeconds)
}

func newTerminal(name string) term.Emulator {
	options := term.Options{Cols: 120, Rows: 40, Scrollback: 10_000, Theme: screen.Themes["dark"]}
	switch name {
	case "xterm":
		return xterm.New(options)
	case "vt10x":
		return vt10x.New(options)
	}
	log.Fatal(usage)
	return nil
}

func feed(terminal term.Emulator, load []byte) {
	for piece := range slices.Chunk(load, pieceBytes) {
		terminal.Write(piece)
	}
}
