package api_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func (t *terminal) signal(name string) gjson.Result {
	t.Helper()
	return t.ok("signal", t.with(object{"signal": name, "settle_ms": patient}))
}

const (
	stoppedResult = `{"settled":true,"reason":"stopped"}`
	exitedResult  = `{"settled":true,"reason":"exited"}`
)

func TestASignalLeavesTheSessionOpen(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh(`trap 'echo got it' USR1; while :; do read x; done`)
	d.equal(term.signal("usr1").Get("settled"), "true")
	term.shows("got it")
	d.fails("signal", term.with(object{"signal": "SIGNOPE"}), "VALIDATION_ERROR", "SIGCONT")
	d.fails("signal", term.with(), "VALIDATION_ERROR", "signal")

	d.equal(term.signal("SIGTERM"), exitedResult)
	d.equal(term.read().Get("exit.signal"), "SIGTERM")
	d.fails("signal", term.with(object{"signal": "SIGTERM"}), "SESSION_EXITED")
}

func TestASignalGoesToAShellsForegroundJob(t *testing.T) {
	d := parallelDriver(t)
	term := d.bash()
	term.text("sleep 600 | cat\r")
	term.signal("SIGKILL")
	term.text("echo status $?\r")
	term.waitFor("status 137")
}

func TestCtrlZStopsAProgramAndSIGCONTResumesIt(t *testing.T) {
	const node = `const lines = require("readline").createInterface(process.stdin, process.stdout);
		lines.on("SIGCONT", () => lines.prompt()).on("line", () => process.exit()).prompt()`
	for name, test := range map[string]struct {
		argv       []string
		fullScreen bool
		quit       string
	}{
		"cat":                {argv: []string{"cat"}, quit: "\x04"},
		"a pipeline":         {argv: []string{"sh", "-c", "cat | cat"}, quit: "\x04"},
		"python":             {argv: []string{"python3", "-c", "input()"}, quit: "\r"},
		"node":               {argv: []string{"node", "-e", node}, quit: "\r"},
		"node under a shell": {argv: []string{"sh", "-c", `node -e "$0"; exit`, node}, quit: "\r"},
		"vim":                {argv: []string{"vim", "--clean", "-n"}, fullScreen: true, quit: ":q\r"},
		"less":               {argv: []string{"less", "/etc/passwd"}, fullScreen: true, quit: "q"},
		"htop":               {argv: []string{"htop", "--delay=100"}, fullScreen: true, quit: "q"},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "node under a shell" && !showsWaits {
				t.Skip("this system does not show that the shell waits for its stopped child")
			}
			d := parallelDriver(t)
			term := d.spawn(test.argv)
			for range 2 {
				d.equal(term.press("Ctrl+Z"), stoppedResult)
				d.equal(term.read().Get("[stopped,alternate,exit]"), "[true,false,null]")
				d.equal(d.ok("list", "").Get("sessions.0.stopped"), "true")

				d.equal(term.signal("SIGCONT").Get("settled"), "true")
				resumed := term.read()
				if resumed.Get("stopped").Exists() || resumed.Get("alternate").Bool() != test.fullScreen {
					t.Fatalf("after SIGCONT: %s", resumed.Raw)
				}
			}
			term.text(test.quit)
			d.equal(term.wait(object{"exit": true}).Get("screen.exit.code"), "0")
		})
	}
}

func TestAShellKeepsItsOwnJobControl(t *testing.T) {
	for _, argv := range [][]string{{"bash", "--norc"}, {"zsh", "-f"}, {"dash"}} {
		t.Run(argv[0], func(t *testing.T) {
			d := parallelDriver(t)
			term := d.spawn(argv)
			term.text("tr a-z A-Z\r")
			d.equal(term.press("Ctrl+Z").Get("reason"), atRest)
			term.text("fg\r")
			term.text("resumed\r")
			term.waitFor("RESUMED")
		})
	}
}

func TestInputToAStoppedProgramDoesNotHang(t *testing.T) {
	d := parallelDriver(t)
	term := d.echoing("")
	d.equal(term.signal("SIGTSTP"), stoppedResult)
	d.equal(term.text("ahead"), `{"settled":false,"reason":"stopped"}`)
	forever := object{"timeout_ms": 3_600_000, "settle_ms": 3_600_000}
	d.fails("send", term.with(forever, object{"keys": []string{"1", "2"}}), "TIMEOUT", "stopped", "SIGCONT")
	d.fails("wait", term.with(object{"text": "ahead", "timeout_ms": 0}), "TIMEOUT", "stopped", "SIGCONT")
	term.signal("SIGCONT")
	term.received("ahead1")

	term.signal("SIGSTOP")
	d.fails("send", term.with(forever, object{"text": strings.Repeat("x", 1<<20)}), "TIMEOUT", "SIGCONT")
	d.equal(term.close(object{"grace_ms": 3_600_000}).Get("exit.signal"), "SIGHUP")
}

func TestAProgramIsNotStoppedBecauseItsChildIs(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh(`sleep 600 & kill -STOP $!; read x; read x`)
	d.equal(term.press("Enter").Get("reason"), atRest)
}

func TestTheEndOfAProgramHangsUpOnItsJobAlone(t *testing.T) {
	d := parallelDriver(t)
	dir := t.TempDir()
	term := d.sh(`mkfifo hung
		sh -c 'trap "echo HUP >hung; exit" HUP; sleep 600 & wait' &
		setsid sh -c 'read signal <hung; echo $signal >note' &
		read x </dev/tty`, object{"cwd": dir})
	term.press("Enter")
	term.wait(object{"exit": true})
	d.sh(`until [ -s note ]; do sleep 0.01; done; cat note`, object{"cwd": dir}).waitFor("HUP")
}
