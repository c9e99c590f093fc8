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

// trialTimeoutMs is enough for an emulated machine. Only a check that fails waits that long.
const trialTimeoutMs = 15_000

// checkup is one run of the patient, in this process.
type checkup struct {
	ctx     context.Context
	table   *api.Client
	session int64
	// orphanPid is 0 until the patient has left an orphan.
	orphanPid int
}

// runTrial drives the patient, and says what has held.
func runTrial(ctx context.Context, table *api.Client) []finding {
	t := &checkup{ctx: ctx, table: table}
	if err := t.start(); err != nil {
		_ = t.close() // The start's error is the one to report.
		return []finding{failed(err).named("terminal")}
	}
	findings := []finding{passed("a program starts in a terminal of its own").named("terminal")}
	for _, step := range []struct {
		name string
		run  func() (finding, error)
	}{
		{"keys", t.checkKeys},
		{"delay", t.checkDelayedDraw},
		{"resize", t.checkResize},
		{"exit", t.checkExitCode},
		{"orphan", t.checkOrphan},
	} {
		found, err := step.run()
		if err != nil {
			found = failed(err)
		}
		findings = append(findings, found.named(step.name))
	}
	return findings
}

func (t *checkup) start() error {
	self, err := os.Executable()
	if err != nil { // Without /proc, only the name by which it was started leads to it.
		self, err = exec.LookPath(os.Args[0])
	}
	if err != nil {
		return err
	}
	params := sdk.Params{"command": self, "args": []string{patientCommandName, self}, "timeout_ms": trialTimeoutMs}
	spawned, err := api.Invoke[*api.SpawnResult](t.ctx, t.table, "spawn", params)
	if err != nil {
		return err
	}
	t.session = spawned.Session
	_, err = t.wait(sdk.Params{"text": "ready"})
	return err
}

func (t *checkup) close() error {
	_, err := api.Invoke[any](context.WithoutCancel(t.ctx), t.table, "close_all", sdk.Params{})
	return err
}

func invokeOn[R any](t *checkup, method string, params sdk.Params) (R, error) {
	params["session"] = t.session
	return api.Invoke[R](t.ctx, t.table, method, params)
}

func (t *checkup) send(text string) (session.Settled, error) {
	return invokeOn[session.Settled](t, "send", sdk.Params{"text": text, "settle_ms": trialTimeoutMs})
}

func (t *checkup) wait(condition sdk.Params) (*api.WaitResult, error) {
	return invokeOn[*api.WaitResult](t, "wait", condition)
}

func (t *checkup) checkKeys() (finding, error) {
	if _, err := invokeOn[any](t, "send", sdk.Params{"keys": []string{"a", "é", "Up", "Enter"}}); err != nil {
		return finding{}, err
	}
	_, err := t.wait(sdk.Params{"text": `got "aé\x1b[A"`})
	return passed("letters, UTF-8, an arrow and Enter arrive as a terminal sends them"), err
}

func (t *checkup) checkDelayedDraw() (finding, error) {
	started := time.Now()
	settled, err := t.send("delay\r")
	if err != nil {
		return finding{}, err
	}
	took := time.Since(started).Milliseconds()
	shown, err := invokeOn[api.ReadResult](t, "read", sdk.Params{})
	if err != nil {
		return finding{}, err
	}
	const format = "a draw %v after a key was %s when the input returned, after %d ms with the reason %q"
	if !strings.Contains(strings.Join(shown.Lines, "\n"), "drawn late") {
		const advice = ". Pass quiet_ms on this machine"
		return finding{}, fmt.Errorf(format+advice, patientDelay, "missing", took, settled.Reason)
	}
	detail := fmt.Sprintf(format, patientDelay, "there", took, settled.Reason)
	if settled.Reason != session.Idle {
		return warned(detail + ". This system does not show timers, so every input takes that long"), nil
	}
	return passed(detail), nil
}

func (t *checkup) checkResize() (finding, error) {
	if _, err := invokeOn[any](t, "resize", sdk.Params{"cols": 101, "rows": 31}); err != nil {
		return finding{}, err
	}
	_, err := t.wait(sdk.Params{"text": "size 101x31"})
	return passed("the program is told its new size"), err
}

var orphanLine = regexp.MustCompile(`orphan (\d+)\.`)

// checkExitCode has the patient leave its orphan first, which it cannot do afterwards.
func (t *checkup) checkExitCode() (finding, error) {
	if _, err := t.send("orphan\rexit\r"); err != nil {
		return finding{}, err
	}
	ended, err := t.wait(sdk.Params{"exit": true})
	if err != nil {
		return finding{}, err
	}
	if match := orphanLine.FindStringSubmatch(strings.Join(ended.Screen.Lines, "\n")); match != nil {
		t.orphanPid, _ = strconv.Atoi(match[1]) // The pattern lets only a number through.
	}
	if code := ended.Screen.Exit.Code; code == nil || *code != patientExitCode {
		return finding{}, fmt.Errorf("the program exited with %d, but that code was not reported", patientExitCode)
	}
	return passed("the exit code is reported"), nil
}

func (t *checkup) checkOrphan() (finding, error) {
	wasRunning := local.IsRunning(t.orphanPid)
	err := t.close()
	switch {
	case !wasRunning:
		return finding{}, errors.New("the program could not leave a detached process behind, so nothing was checked")
	case !endsSoon(t.orphanPid):
		if orphan, err := os.FindProcess(t.orphanPid); err == nil {
			_ = orphan.Kill() // It also ends by itself.
		}
		return warned("a detached descendant has survived the close of its session"), nil
	default:
		return passed("a detached descendant is ended when its session is closed"), err
	}
}

// endsSoon allows for an orphan that has been killed, but that the system's init has yet to reap.
func endsSoon(pid int) bool {
	const limit, interval = 5 * time.Second, 10 * time.Millisecond
	for started := time.Now(); local.IsRunning(pid); time.Sleep(interval) {
		if time.Since(started) > limit {
			return false
		}
	}
	return true
}
