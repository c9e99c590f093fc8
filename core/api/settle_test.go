package api_test

import (
	"fmt"
	"testing"
)

// reacting runs a Python program that does something after each key, and then prints "done".
func (d *driver) reacting(reaction string) *terminal {
	d.Helper()
	term := d.python(
		"import os, select, selectors, subprocess, threading, time, tty\ntty.setraw(0)\n" +
			"while key := os.read(0, 99):\n    " + reaction + "\n    os.write(1, b'done')",
	)
	term.wait(object{"raw_mode": true})
	return term
}

func TestAReadAfterASettledKeyIsFresh(t *testing.T) {
	for name, reaction := range map[string]string{
		"at once":                "pass",
		"after long work":        "end = time.process_time() + 0.5\n    while time.process_time() < end: pass",
		"after a frame timer":    "select.select([0], [], [], 0.016)",
		"after a debounce":       "time.sleep(0.2)",
		"after poll":             "select.poll().poll(120)",
		"after epoll or kqueue":  "selectors.DefaultSelector().select(0.12)",
		"after a futex":          "threading.Event().wait(0.12)",
		"after a longer timer":   "time.sleep(0.02); time.sleep(0.15)",
		"after a sleeping child": "subprocess.run(['sleep', '0.15'])",
		"after a busy orphan": "subprocess.run(['sh', '-c', 'setsid seq 5000000 2>&1 >/dev/null &'], " +
			"stdout=subprocess.PIPE)",
		"after another thread":   "t = threading.Thread(target=lambda: sum(range(5_000_000))); t.start(); t.join()",
		"behind a ticking timer": "for tick in range(10): time.sleep(0.016)",
		"after a query":          "os.write(1, b'\\x1b[6n'); os.read(0, 99)",
	} {
		t.Run(name, func(t *testing.T) {
			d := parallelDriver(t)
			term := d.reacting(reaction)
			d.equal(term.press("x"), `{"settled":true,"reason":"`+atRest+`"}`)
			term.shows("done")
		})
	}
}

func TestSpawnReturnsWithTheFirstScreen(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.python("input('name? ')")
		d.equal(term.spawned.Get("reason"), atRest)
		term.shows("name?")
	})
}

func TestSettlingWaitsUntilTheInputIsTaken(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh("stty -echo; sleep 1; read x; echo got $x; cat")
	term.text("it\r")
	term.shows("got it")
}

func TestTheResultSaysWhySettlingEnded(t *testing.T) {
	for reason, test := range map[string]struct {
		script  string
		options object
		settled bool
	}{
		"exited":       {"read x", object{}, true},
		"quiet":        {"cat", object{"quiet_ms": 20}, true},
		"skipped":      {"cat", object{"settle": false}, false},
		"busy":         {"read x; while :; do :; done", object{"settle_ms": 1000}, false},
		"unread_input": {"sleep 600", object{"settle_ms": 100}, false},
		"animating": {`read x; while :; do for c in a b c; do printf '\r%s' $c; sleep 0.08; done; done`,
			object{}, false},
	} {
		t.Run(reason, func(t *testing.T) {
			d := parallelDriver(t)
			d.equal(
				d.sh(test.script).send(merged(object{"text": "\r"}, []object{test.options})),
				fmt.Sprintf(`{"settled":%v,"reason":%q}`, test.settled, reason),
			)
		})
	}
}

func TestABlinkingCursorIsNoChange(t *testing.T) {
	for name, blink := range map[string]string{
		"shown and hidden":     `"\x1b[?25l", "\x1b[?25h"`,
		"drawn by the program": `"\r\x1b[7m \x1b[m\r", "\r \r"`,
	} {
		t.Run(name, func(t *testing.T) {
			d := parallelDriver(t)
			term := d.python(
				"import itertools, os, time\nfor step in itertools.cycle([" + blink + "]): " +
					"os.write(1, step.encode()); time.sleep(0.05)",
			)
			d.equal(term.spawned.Get("reason"), whileTicking)
			term.wait(object{"stable": 200})
		})
	}
}

func TestStableIgnoresPatternsAndRegions(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh(
		`i=0; while :; do i=$((i + 7)); printf '\033[Hup %d s, ok\n%d' $i $i; sleep 0.005; done`,
		object{"settle": false},
	)
	term.waitFor("ok")
	// Only a machine that stalls the program for a whole window could make this one stable.
	d.fails(
		"wait",
		term.with(object{"stable": 2000, "ignore": []any{`\d+ s`}, "timeout_ms": 2100}),
		"TIMEOUT",
		"stay the same",
	)
	term.wait(object{"stable": 200, "ignore": []any{`\d+ s`, object{"text": "("}, object{"row": 1, "height": 1}}})
}

func TestKeysArriveOneByOne(t *testing.T) {
	for _, settle := range []bool{true, false} {
		d := newDriver(t)
		term := d.reacting("os.write(1, b'<%s>' % key.hex().encode()); continue")
		term.send(object{"keys": []string{"a", "b", "Escape", "c", "Up"}, "settle": settle})
		term.waitFor("<61><62><1b><63><1b5b41>")
	}
}

func TestEscapeAndTheNextKeyAreNotTakenForAlt(t *testing.T) {
	d := parallelDriver(t)
	term := d.reacting(
		"os.write(1, b'alt ' if key == b'\\x1b' and select.select([0], [], [], 0.6)[0] " +
			"else key.hex().encode() + b' '); continue",
	)
	term.press("x", "Escape", "y")
	term.shows("78 1b 79")
}

func TestKeysStayApartForAProgramThatIsBusyPastTheLimit(t *testing.T) {
	d := parallelDriver(t)
	term := d.reacting("os.write(1, b'<%s>' % key.hex().encode()); key == b'w' and sum(range(30_000_000)); continue")
	term.send(object{"keys": []string{"w", "Escape", "x", "y"}, "settle_ms": 20})
	term.waitFor("<77><1b><78><79>")

	stuck := d.sh(deaf)
	stuck.waitFor("ready")
	d.fails(
		"send",
		stuck.with(object{"keys": []string{"a", "b"}, "settle_ms": 20, "timeout_ms": 20}),
		"TIMEOUT",
		"at key 1 of 2",
		"the rest was not sent",
	)
}

func TestInputWaitsForAProgramThatDrawsBeforeItTurnsRawModeOn(t *testing.T) {
	const starting = "import os, time, tty\nprint('menu')\nend = time.process_time() + 0.3\n" +
		"while time.process_time() < end: pass\n" +
		"tty.setraw(0)\nprint(os.read(0, 9))"
	for _, input := range []object{{"keys": []string{"Enter"}}, {"text": "\r"}, {"submit": ""}} {
		d := newDriver(t)
		term := d.python(starting, object{"settle_ms": 1})
		term.waitFor("menu")
		term.send(input)
		term.shows("menu", `b'\r'`)
	}
}

func TestCtrlCDoesNotWaitForABusyProgram(t *testing.T) {
	d := parallelDriver(t)
	term := d.spawn([]string{"yes"}, object{"settle": false})
	d.equal(term.send(object{"keys": []string{"Ctrl+C"}, "settle_ms": 600_000}).Get("reason"), "exited")
}
