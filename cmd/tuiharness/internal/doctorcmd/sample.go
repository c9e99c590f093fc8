package doctorcmd

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"os/exec"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/console"
	"github.com/tuiharness/tuiharness/core/local"
)

// The sample is the small terminal program that doctor drives. It is this executable, so that doctor needs no other.
const (
	sampleCommandName = "doctor-sample"
	// sampleDelay is how long it sleeps before its delayed draw, as a debounce does.
	sampleDelay    = 120 * time.Millisecond
	sampleExitCode = 7
	// orphanLifetime bounds the life of an orphan that nothing has cleaned up.
	orphanLifetime = time.Minute
)

// The roles in which the sample starts itself.
const (
	roleParent = "parent"
	roleOrphan = "orphan"
)

// Sample returns the hidden command that runs the sample program.
func Sample() *cobra.Command {
	command := &cobra.Command{Use: sampleCommandName + " SELF [ROLE]", Hidden: true, Args: cobra.RangeArgs(1, 2)}
	command.RunE = func(_ *cobra.Command, args []string) error {
		self := args[0]
		switch {
		case len(args) == 1:
			return runSample(self)
		case args[1] == roleParent:
			return leaveOrphan(self)
		default:
			time.Sleep(orphanLifetime)
			return nil
		}
	}
	return command
}

// runSample answers each line of keys. It takes the terminal in raw mode, as a full-screen program does.
func runSample(self string) error {
	if _, err := term.MakeRaw(int(os.Stdin.Fd())); err != nil {
		return err
	}
	resized := local.Resizes(context.Background())
	go func() {
		for range resized {
			cols, rows, _ := console.Size() // A failure shows as a wrong size.
			fmt.Printf("size %dx%d\r\n", cols, rows)
		}
	}()
	fmt.Print("ready\r\n")
	keys := bufio.NewReader(os.Stdin)
	for {
		line, err := keys.ReadString('\r')
		if err != nil {
			return err
		}
		answerLine(self, line[:len(line)-1])
	}
}

func answerLine(self, line string) {
	switch line {
	case "delay":
		time.Sleep(sampleDelay)
		fmt.Print("drawn late\r\n")
	case "orphan":
		pid, _ := exec.Command(self, sampleCommandName, self, roleParent).Output() // A failure shows as no pid.
		fmt.Printf("orphan %s.\r\n", pid)
	case "exit":
		os.Exit(sampleExitCode)
	default:
		fmt.Printf("got %q\r\n", line)
	}
}

// leaveOrphan starts a process outside the terminal's session and ends, as a daemon's double fork does.
func leaveOrphan(self string) error {
	orphan := exec.Command(self, sampleCommandName, self, roleOrphan)
	local.Detach(orphan)
	if err := orphan.Start(); err != nil {
		return err
	}
	fmt.Print(orphan.Process.Pid)
	return nil
}
