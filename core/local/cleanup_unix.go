//go:build unix

package local

import (
	"os"
	"os/exec"
	"sync"
)

// cleanupScript waits for the end of its input. It removes the directory twice, because the programs that were
// started in it are being killed at that moment and may still write, and because a read-only one resists the first try.
const cleanupScript = `read -r line; rm -rf "$1"; sleep 0.3; find "$1" -type d -exec chmod u+rwx {} \; ; rm -rf "$1"`

// RemoveAtExit has a shell remove a directory, whose path is absolute, if this process ends before it calls cancel.
// That holds for SIGKILL too. cancel may be called more than once.
func RemoveAtExit(dir string) (cancel func(), err error) {
	shell := exec.Command("/bin/sh", "-c", cleanupScript, "tuiharness-cleanup", dir)
	shell.Dir = "/"
	shell.Env = []string{"PATH=/usr/bin:/bin:" + os.Getenv("PATH")}
	Detach(shell)
	// The shell's command keeps the pipe open until it has been waited for.
	if _, err := shell.StdinPipe(); err != nil {
		return nil, err
	}
	if err := shell.Start(); err != nil {
		return nil, err
	}
	return sync.OnceFunc(func() {
		_ = shell.Process.Kill() // It fails only if someone else has done so.
		_ = shell.Wait()         // Its error says that it was killed.
	}), nil
}
