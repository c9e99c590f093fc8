package api_test

import "testing"

func TestAnOrdinaryUnicodePatternSearchesAllHistory(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh(`echo '3 passed in 12s'; seq -f '%g naïve words fill this row of the history' 9000; echo end; cat`)
	term.waitFor("end")
	for _, pattern := range []string{`(?u)(.*) passed in \d+s`, `(?u)(.*)\b passed\sin`} {
		found := term.wait(object{"regex": pattern, "scrollback": true})
		d.equal(found.Get("match.groups.0"), "3")
	}
	d.fails("wait", term.with(object{"regex": `(?u)(.*)\d+ failed\b`, "scrollback": true, "timeout_ms": 0}), "TIMEOUT")
}

func TestAWaitFindsALineThatScrollsAwayWhileItWaits(t *testing.T) {
	d := parallelDriver(t)
	const script = `for i in $(seq 30); do seq 3000; sleep 0.01; done; echo needle; seq 20000; cat`
	term := d.sh(script, object{"settle": false, "scrollback": 200_000})
	found := term.wait(object{"regex": `^ne+dle$`, "scrollback": true})
	d.equal(found.Get("match.text"), "needle")
	d.equal(found.Get("screen.scrollback.0"), "1")
}
