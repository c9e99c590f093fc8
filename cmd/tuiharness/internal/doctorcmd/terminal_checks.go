package doctorcmd

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/session"
)

// checkTimeoutMs is enough for an emulated machine. Only a check that fails waits that long.
const checkTimeoutMs = 15_000

// sampleRun is one run of the sample, in this process.
type sampleRun struct {
	ctx     context.Context
	table   *api.Client
	session int64
	// orphanPid is 0 until the sample has left an orphan.
	orphanPid int
}

// runTerminalChecks drives the sample, and says what has held.
func runTerminalChecks(ctx context.Context, table *api.Client) []finding {
	r := &sampleRun{ctx: ctx, table: table}
	if err := r.start(); err != nil {
		_ = r.close() // The start's error is the one to report.
		return []finding{failed(err).named("terminal")}
	}
	findings := []finding{passed("a program starts in a terminal of its own").named("terminal")}
	steps := []struct {
		name string
		run  func() (finding, error)
	}{
		{"keys", r.checkKeys},
		{"delay", r.checkDelayedDraw},
		{"resize", r.checkResize},
		{"exit", r.checkExitCode},
		{"orphan", r.checkOrphan},
	}
	for _, step := range steps {
		found, err := step.run()
		if err != nil {
			found = failed(err)
		}
		findings = append(findings, found.named(step.name))
	}
	return findings
}

func (r *sampleRun) start() error {
	self, err := os.Executable()
	if err != nil { // Without /proc, only the name by which it was started leads to it.
		self, err = exec.LookPath(os.Args[0])
	}
	if err != nil {
		return err
	}
	params := sdk.Params{"command": self, "args": []string{sampleCommandName, self}, "timeout_ms": checkTimeoutMs}
	spawned, err := api.Invoke[*api.SpawnResult](r.ctx, r.table, "spawn", params)
	if err != nil {
		return err
	}
	r.session = spawned.Session
	_, err = r.wait(sdk.Params{"text": "ready"})
	return err
}

func (r *sampleRun) close() error {
	_, err := api.Invoke[any](context.WithoutCancel(r.ctx), r.table, "close_all", sdk.Params{})
	return err
}

func invokeOn[R any](r *sampleRun, method string, params sdk.Params) (R, error) {
	params["session"] = r.session
	return api.Invoke[R](r.ctx, r.table, method, params)
}

func (r *sampleRun) send(text string) (session.Settled, error) {
	return invokeOn[session.Settled](r, "send", sdk.Params{"text": text, "settle_ms": checkTimeoutMs})
}

func (r *sampleRun) wait(condition sdk.Params) (*api.WaitResult, error) {
	return invokeOn[*api.WaitResult](r, "wait", condition)
}

func (r *sampleRun) checkKeys() (finding, error) {
	if _, err := invokeOn[any](r, "send", sdk.Params{"keys": []string{"a", "é", "Up", "Enter"}}); err != nil {
		return finding{}, err
	}
	_, err := r.wait(sdk.Params{"text": `got "aé\x1b[A"`})
	return passed("letters, UTF-8, an arrow and Enter arrive as a terminal sends them"), err
}

func (r *sampleRun) checkDelayedDraw() (finding, error) {
	started := time.Now()
	settled, err := r.send("delay\r")
	if err != nil {
		return finding{}, err
	}
	took := time.Since(started).Milliseconds()
	shown, err := invokeOn[api.ReadResult](r, "read", sdk.Params{})
	if err != nil {
		return finding{}, err
	}
	const format = "a draw %v after a key was %s when the input returned, after %d ms with the reason %q"
	if !strings.Contains(strings.Join(shown.Lines, "\n"), "drawn late") {
		const advice = ". Pass quiet_ms on this machine"
		return finding{}, fmt.Errorf(format+advice, sampleDelay, "missing", took, settled.Reason)
	}
	detail := fmt.Sprintf(format, sampleDelay, "there", took, settled.Reason)
	if settled.Reason != session.Idle {
		return warned(detail + ". This system does not show timers, so every input takes that long"), nil
	}
	return passed(detail), nil
}

func (r *sampleRun) checkResize() (finding, error) {
	if _, err := invokeOn[any](r, "resize", sdk.Params{"cols": 101, "rows": 31}); err != nil {
		return finding{}, err
	}
	_, err := r.wait(sdk.Params{"text": "size 101x31"})
	return passed("the program is told its new size"), err
}

var orphanLine = regexp.MustCompile(`orphan (\d+)\.`)

// checkExitCode has the sample leave its orphan first, which it cannot do afterwards.
func (r *sampleRun) checkExitCode() (finding, error) {
	if _, err := r.send("orphan\rexit\r"); err != nil {
		return finding{}, err
	}
	ended, err := r.wait(sdk.Params{"exit": true})
	if err != nil {
		return finding{}, err
	}
	if match := orphanLine.FindStringSubmatch(strings.Join(ended.Screen.Lines, "\n")); match != nil {
		r.orphanPid, _ = strconv.Atoi(match[1]) // The pattern lets only a number through.
	}
	if code := ended.Screen.Exit.Code; code == nil || *code != sampleExitCode {
		return finding{}, fmt.Errorf("the program exited with %d, but that code was not reported", sampleExitCode)
	}
	return passed("the exit code is reported"), nil
}

func (r *sampleRun) checkOrphan() (finding, error) {
	wasRunning := local.IsRunning(r.orphanPid)
	err := r.close()
	switch {
	case !wasRunning:
		return finding{}, errors.New("the program could not leave a detached process behind, so nothing was checked")
	case !endsSoon(r.orphanPid):
		if orphan, err := os.FindProcess(r.orphanPid); err == nil {
			_ = orphan.Kill() // It also ends by itself.
		}
		return warned("a detached descendant has survived the close of its session"), nil
	default:
		return passed("a detached descendant is ended when its session is closed"), err
	}
}

// endsSoon allows for an orphan that has been killed, but that the system's init has yet to reap.
func endsSoon(pid int) bool {
	const (
		limit    = 5 * time.Second
		interval = 10 * time.Millisecond
	)
	deadline := time.Now().Add(limit)
	for local.IsRunning(pid) {
		if time.Now().After(deadline) {
			return false
		}
		time.Sleep(interval)
	}
	return true
}
