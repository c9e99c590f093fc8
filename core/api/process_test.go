package api_test

import (
	"os"
	"strconv"
	"strings"
	"syscall"
	"testing"
)

func TestTheLastOutputIsThereWhenTheExitIsReported(t *testing.T) {
	d := parallelDriver(t)
	for range 100 {
		term := d.sh("seq 20000; echo END", object{"settle": false, "scrollback": 0})
		d.equal(term.wait(object{"exit": true}).Get("screen.lines.22"), "END")
		term.close()
	}
}

func TestAnExitIsReportedWhileABackgroundJobHoldsTheTerminal(t *testing.T) {
	d := parallelDriver(t)
	for _, job := range []string{"sleep 600", "yes"} {
		d.equal(
			d.sh("trap '' HUP; "+job+" & exit 6", object{"settle": false}).
				wait(object{"exit": true}).
				Get("screen.exit.code"),
			"6",
		)
	}
}

func TestCloseLeavesNoDescendant(t *testing.T) {
	const stubborn = `sh -c 'trap "" HUP TERM; echo pid $$.; exec sleep 600'`
	for name, script := range map[string]string{
		"ignoring signals":        "trap '' HUP TERM; " + stubborn + " & wait",
		"in its own group":        "set -m; trap '' HUP TERM; " + stubborn + " & wait",
		"under nohup":             "nohup " + stubborn + " | cat",
		"in its own session":      "setsid " + stubborn + " & wait",
		"forked twice":            "(setsid env -i " + stubborn + " &); cat",
		"after the program ended": "setsid " + stubborn + " & sleep 0.1; read x",
		"with its keeper stopped": "echo pid $$.; read x; kill -STOP $PPID; exec sleep 600",
		"stopped":                 "echo pid $$.; kill -STOP $$",
	} {
		t.Run(name, func(t *testing.T) {
			if strings.Contains(script, "setsid env -i") && markers > 0 {
				t.Skip("this system loses a daemon that drops its environment at once")
			}
			d := parallelDriver(t)
			term := d.sh(script)
			pid := term.wait(object{"regex": `pid (\d+)\.`}).Get("match.groups.0").Int()
			term.send(object{"text": "\r", "settle_ms": 200})
			if !isAlive(pid) {
				t.Fatal("it ended too early")
			}
			term.close(object{"grace_ms": 50})
			if isAlive(pid) || isAlive(term.spawned.Get("pid").Int()) {
				t.Error("a process has survived")
			}
		})
	}
}

func TestCloseIsGracefulFirstAndThenForceful(t *testing.T) {
	d := parallelDriver(t)
	d.equal(d.sh("trap '' HUP; sleep 600").close(object{"grace_ms": 50}).Get("exit.signal"), "SIGKILL")

	note := t.TempDir() + "/note"
	term := d.sh(`setsid sh -c 'trap "echo saved >` + note + `; exit" TERM; echo ready; sleep 600 & wait' & cat`)
	term.waitFor("ready")
	term.close(object{"grace_ms": patient})
	if saved, err := os.ReadFile(note); string(saved) != "saved\n" {
		t.Errorf("the descendant had no time to save: %v", err)
	}
}

func TestAKilledKeeperTakesItsProgramAlong(t *testing.T) {
	for signal, exit := range map[syscall.Signal]string{
		syscall.SIGTERM: `{"code":null,"signal":"SIGKILL"}`,
		syscall.SIGKILL: `{"code":null,"signal":null}`,
	} {
		d := newDriver(t)
		term := d.sh("echo $PPID; sleep 600")
		if err := syscall.Kill(int(term.wait(object{"regex": `\d+`}).Get("match.text").Int()), signal); err != nil {
			t.Fatal(err)
		}
		d.equal(term.wait(object{"exit": true}).Get("screen.exit"), exit)
	}
}

func openFiles(t *testing.T) int {
	entries, err := os.ReadDir("/proc/self/fd")
	if err != nil {
		t.Skip("there is no /proc")
	}
	return len(entries)
}

func threads(t *testing.T) int {
	status, _ := os.ReadFile("/proc/self/status")
	_, rest, _ := strings.Cut(string(status), "Threads:")
	count, err := strconv.Atoi(strings.Fields(rest)[0])
	if err != nil {
		t.Fatal(err)
	}
	return count
}

func TestSessionsTakeNoThreadsAndLeaveNoDescriptors(t *testing.T) {
	d := newDriver(t)
	d.sh("cat").close()
	filesBefore, threadsBefore := openFiles(t), threads(t)
	const sessions = 60
	for range sessions {
		d.sh("exec cat")
	}
	if added := threads(t) - threadsBefore; added > sessions/3 {
		t.Errorf("%d more threads", added)
	}
	d.equal(d.ok("close_all", "").Get("closed"), strconv.Itoa(sessions))
	d.fails("spawn", object{"command": script(t, "bare", "no shebang", 0o755)}, "LAUNCH_FAILED")
	if left := openFiles(t) - filesBefore; left > 0 {
		t.Errorf("%d descriptors are left", left)
	}
}
