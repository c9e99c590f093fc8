package api_test

import (
	"context"
	"testing"

	"github.com/tidwall/gjson"
)

func TestWaitReturnsTheMatch(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.sh(`read go; printf '\nport é 8080\n$ '; cat`)
		pending := term.later(t.Context(), "wait", object{"regex": `é (\d+)(x)?$`})
		term.press("Enter")
		d.equal(
			(<-pending).Get("result.match"),
			`{"text":"é 8080","row":2,"col":5,"end":{"row":2,"col":11},"groups":["8080",null]}`,
		)
		d.equal(term.waitFor("$ ").Get("match.row"), "3")
		d.equal(term.wait(object{"regex": `(?<=é )\d+`}).Get("match.col"), "7")
	})
}

func TestWaitMatchesAcrossSoftWraps(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.printed("0123456 wrapped text", object{"cols": 10})
		d.equal(term.waitFor("wrapped text").Get("match|[row,col,end]"), `[0,8,{"row":1,"col":10}]`)
	})
}

func TestWaitUntilGone(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.sh(`printf 'Loading 1'; read go; printf '\033[H\033[2Jdone'; cat`)
		term.waitFor("Loading")
		d.fails("wait", term.with(object{"gone": "Loading", "timeout_ms": 0}), "TIMEOUT", `"Loading" to go`)
		pending := term.later(t.Context(), "wait", object{"gone_regex": `Loading \d`})
		term.send(object{"text": "\r", "settle": false})
		d.equal((<-pending).Get("result.screen.lines.0"), "done")
	})
}

func TestATimeoutShowsWhatWasAwaitedAndTheScreen(t *testing.T) {
	d := parallelDriver(t)
	term := d.echoing("")
	failure := d.fails(
		"wait",
		term.with(object{"text": "Saved", "timeout_ms": 20}),
		"TIMEOUT",
		`after 20 ms waiting for "Saved"`,
		"0 | ready",
	)
	d.equal(failure.Get("[category,retryable,context.screen.lines.0]"), `["timeout",true,"ready"]`)
}

func TestTheSessionsTimeoutIsTheDefault(t *testing.T) {
	d := parallelDriver(t)
	d.fails("wait", d.sh("cat", object{"timeout_ms": 7}).with(object{"exit": true}), "TIMEOUT", "after 7 ms")
}

func TestWaitFailsAtOnceWhenTheProgramEnds(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh("read go; echo crashed; exit 2")
	pending := term.later(t.Context(), "wait", object{"text": "never", "timeout_ms": 600_000})
	term.press("Enter")
	d.isError(<-pending, "SESSION_EXITED", "exited with code 2", `"never"`, "crashed")
	d.fails("wait", term.with(object{"raw_mode": true}), "SESSION_EXITED")
	term.waitFor("crashed")
	term.wait(object{"stable": 600_000})
}

func TestWaitsRunSideBySideAndAreCancelledAlone(t *testing.T) {
	d := parallelDriver(t)
	term := d.echoing("")
	ctx, cancel := context.WithCancel(t.Context())
	var cancelled []<-chan gjson.Result
	for _, condition := range []object{{"text": "never"}, {"gone": "ready"}, {"stable": 600_000}, {"exit": true}} {
		cancelled = append(cancelled, term.later(ctx, "wait", condition))
	}
	kept := term.later(t.Context(), "wait", object{"text": "yes"})
	cancel()
	for _, reply := range cancelled {
		d.isError(<-reply, "CANCELLED")
	}
	term.text("yes")
	d.equal((<-kept).Get("result.match.text"), "yes")
}

func TestWaitForRawMode(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh("read go; stty raw; cat")
	d.fails("wait", term.with(object{"raw_mode": true, "timeout_ms": 5}), "TIMEOUT", "raw mode")
	term.send(object{"text": "\r", "settle": false})
	term.wait(object{"raw_mode": true})
}

func TestWaitForAChange(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.sh(`stty -echo; printf item; read a; read b; printf '\r\033[7mitem'; read c; printf '!'; cat`)
		hash := term.waitFor("item").Get("screen.hash").Str
		term.press("Enter")
		d.fails("wait", term.with(object{"changed": true, "timeout_ms": 0}), "TIMEOUT")
		term.press("Enter")
		term.wait(object{"changed": true})
		d.fails("wait", term.with(object{"changed": hash, "timeout_ms": 0}), "TIMEOUT")
		term.press("Enter")
		d.equal(term.wait(object{"changed": hash}).Get("screen.lines.0"), "item!")
	})
}

func TestStableCountsNoQuietFromBeforeTheWait(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh("stty -echo; echo ready; read x; sleep 1; echo done; cat")
	term.waitFor("ready")
	term.wait(object{"stable": 100})
	term.send(object{"text": "\r", "settle": false})
	if elapsed := term.wait(object{"stable": 50}).Get("elapsed_ms").Float(); elapsed < 50 {
		t.Errorf("stable after %v ms", elapsed)
	}
	term.wait(object{"changed": true})
	d.equal(term.wait(object{"stable": true}).Get("screen.lines.1"), "done")
}
