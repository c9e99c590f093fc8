package api_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/tuiharness/tuiharness/core/proc"
)

func TestSpawnGivesTheProgramItsSizeAndDirectory(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.sh("stty size; pwd; stty -a | grep -o ' iutf8'", object{"cols": 50, "rows": 7, "cwd": "/usr"})
		term.wait(object{"exit": true})
		term.shows("7 50", "/usr", " iutf8")
	})
}

func TestEnvironment(t *testing.T) {
	for name, test := range map[string]struct {
		options object
		want    []string
	}{
		"a clean one has only TERM and LANG": {object{"base_env": object{}}, nil},
		"CI markers and the host's terminal are dropped": {
			object{"base_env": object{
				"CI": "true", "CI_X": "1", "TMUX": "x", "TUIHARNESS_TOKEN": "x",
				"COLUMNS": "3", "TERM": "dumb", "CIDER": "kept",
			}},
			[]string{"CIDER=kept"},
		},
		"env is not filtered, and null removes": {
			object{"base_env": object{"A": "1", "B": "2"}, "env": object{"CI": "true", "A": nil, "B": "x=y"}},
			[]string{"B=x=y", "CI=true"},
		},
		"PWD follows cwd": {object{"base_env": object{"PWD": "/elsewhere"}, "cwd": "/usr"}, []string{"PWD=/usr"}},
	} {
		t.Run(name, func(t *testing.T) {
			d := parallelDriver(t)
			term := d.spawn([]string{"env"}, test.options)
			lines := term.wait(object{"exit": true}).Get(`screen.lines.#(!="")#`)
			if got := len(lines.Array()); got != len(test.want)+2+markers {
				t.Errorf("the environment is %s", lines)
			}
			for _, variable := range append(test.want, "TERM=xterm-256color", "LANG="+proc.UTF8Locale()) {
				term.waitFor(variable)
			}
		})
	}
}

func script(t *testing.T, name, text string, mode os.FileMode) string {
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), mode); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestCommandIsFoundInTheProgramsOwnPathAndDirectory(t *testing.T) {
	d := newDriver(t)
	dir := filepath.Dir(script(t, "mine", "#!/bin/sh\necho found\n", 0o755))
	for _, params := range []object{
		{"command": "mine", "env": object{"PATH": dir}},
		{"command": "./mine", "cwd": dir},
	} {
		term := &terminal{driver: d, id: d.ok("spawn", params).Get("session").Int()}
		term.waitFor("found")
	}
}

func TestLaunchFailuresNameTheirCause(t *testing.T) {
	d := newDriver(t)
	for _, test := range []struct {
		params   object
		mentions []string
	}{
		{object{"command": "no-such-program"}, []string{"no-such-program", "not found in PATH"}},
		{object{"command": "ls -l"}, []string{"not a shell line"}},
		{object{"command": "/usr"}, []string{"is a directory"}},
		{object{"command": script(t, "plain", "", 0o644)}, []string{"permission denied"}},
		{object{"command": script(t, "bare", "echo hi\n", 0o755)}, []string{"exec format error", "#!"}},
		{object{"command": script(t, "lost", "#!/no/such/shell\n", 0o755)}, []string{"no such file", "interpreter"}},
		{object{"command": "true", "cwd": "/no/such/dir"}, []string{"/no/such/dir", "working directory"}},
		{object{"command": "true", "cwd": "/etc/passwd"}, []string{"not a directory"}},
	} {
		d.fails("spawn", test.params, "LAUNCH_FAILED", test.mentions...)
	}
	d.equal(d.ok("list", "").Get("sessions"), "[]")
}

func TestCheckFailsOnlyForAnEarlyFailure(t *testing.T) {
	d := parallelDriver(t)
	failing := object{
		"command":   "sh",
		"args":      []string{"-c", "echo no config; exit 7"},
		"check":     true,
		"settle_ms": patient,
	}
	d.equal(d.fails("spawn", failing, "LAUNCH_FAILED", "code 7", "no config").Get("context.exit.code"), "7")
	d.equal(d.ok("list", "").Get("sessions"), "[]")
	d.sh("true", object{"check": true})
	d.sh("read x; exit 1", object{"check": true})
	d.sh("exit 7")
}

func TestExitCodeAndSignal(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.sh("echo bye; exit 3")
		d.equal(term.wait(object{"exit": true}).Get("screen.exit"), `{"code":3,"signal":null}`)
		term.shows("bye")
		d.fails("send", term.with(object{"text": "x"}), "SESSION_EXITED", "code 3", "bye")
		d.fails("resize", term.with(object{"cols": 9}), "SESSION_EXITED")
		d.equal(term.close().Get("exit.code"), "3")

		d.equal(d.sh("kill -SEGV $$").wait(object{"exit": true}).Get("screen.exit"), `{"code":null,"signal":"SIGSEGV"}`)
	})
}

func TestCloseSendsTheSignalAndReturnsTheLastScreen(t *testing.T) {
	d := parallelDriver(t)
	d.equal(d.sh("exec cat").close().Get("exit.signal"), "SIGHUP")
	d.equal(d.sh("exec cat").close(object{"signal": "term"}).Get("exit.signal"), "SIGTERM")
	closed := d.sh(`trap 'echo saved; exit 5' INT; read x`).close(object{"signal": "SIGINT", "grace_ms": patient})
	d.equal(closed.Get("exit.code"), "5")
	d.equal(closed.Get("screen.lines.0"), "saved")
}

func TestHandlesAreListedAndNeverReused(t *testing.T) {
	d := parallelDriver(t)
	first := d.sh("cat", object{"cols": 33, "cwd": "/usr"})
	d.equal(
		d.ok("list", "").Get("sessions.0|[session,command,args,cwd,cols,exit]"),
		`[1,"sh",["-c","cat"],"/usr",33,null]`,
	)
	first.close()
	d.sh("cat")
	d.equal(d.ok("list", "").Get("sessions.#.session"), "[2]")
	d.fails("read", first.with(), "SESSION_NOT_FOUND", "session 1 is closed")
	d.fails("close", first.with(), "SESSION_NOT_FOUND")
}

func TestResize(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.python(
			"import os, signal\nsignal.signal(signal.SIGWINCH, lambda *_: print(*os.get_terminal_size()))\n" +
				"while True: signal.pause()",
		)
		d.ok("resize", term.with(object{"cols": 100, "rows": 30}))
		d.ok("resize", term.with(object{"rows": 5}))
		d.equal(term.waitFor("100 30\n100 5").Get("screen|[cols,rows,lines.#]"), "[100,5,5]")
	})
}
