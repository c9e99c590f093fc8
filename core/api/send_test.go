package api_test

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
)

func TestInputReachesTheProgram(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		click := object{"mouse": object{"row": 2, "col": 4}}
		for _, test := range []struct {
			setup    string
			input    object
			received string
		}{
			{"", object{"text": `Enter\n^C`}, `Enter\n^C`},
			{"", object{"keys": []string{"a", "ENTER", "C-c", "Shift+Tab", "ArrowUp", "F5"}}, "a^M^C^[[Z^[[A^[[15~"},
			{`\033[?1h`, object{"keys": []string{"Up"}}, "^[OA"},
			{"", object{"paste": "a\nb\r\nc"}, "a^Mb^Mc"},
			{"", object{"submit": "go", "pause_ms": 0}, "go^M"},
			{"", object{"base64": "AP8="}, "^@M-^?"},
			{`\033[?1000h`, click, "^[[M %#^[[M#%#"},
			{`\033[?1002;1006h`, click, "^[[<0;5;3M^[[<0;5;3m"},
			{`\033[?1004h`, object{"focus": false}, "^[[O"},
		} {
			term := d.echoing(test.setup)
			term.send(test.input)
			term.received(test.received)
		}
	})
}

func TestMouseIsRefusedWhileItIsOff(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.echoing(`\033[?1000h\033[?1000l`)
		d.fails(
			"send",
			term.with(object{"mouse": object{"row": 0, "col": 0}}),
			"INVALID_INPUT",
			"has not turned the mouse on",
		)
		term.received("")
	})
}

func TestSubmitInLineMode(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh(`read name; echo "hello $name"`)
	term.send(object{"submit": "Ada"})
	term.waitFor("hello Ada")
}

func TestSubmitOutlastsPasteDetection(t *testing.T) {
	d := parallelDriver(t)
	term := d.python(`
import os, time, tty
tty.setraw(0)
os.write(1, b"ready ")
while os.read(0, 1) != b"\r":
    typed = time.monotonic()
print("SUBMIT" if time.monotonic() - typed > 0.12 else "NEWLINE")`)
	term.waitFor("ready")
	term.send(object{"submit": "hello"})
	term.waitFor("SUBMIT")
}

func TestALineTooLongForLineModeIsRefused(t *testing.T) {
	d := parallelDriver(t)
	limit := strconv.Itoa(maxLineBytes) + " bytes"
	term := d.sh("stty -echo; echo ready; head -n 1 | wc -c")
	term.waitFor("ready")
	d.fails(
		"send",
		term.with(object{"submit": strings.Repeat("x", 5000)}),
		"INVALID_INPUT",
		limit,
		"nothing was sent",
	)
	term.text(strings.Repeat("x", maxLineBytes))
	d.fails("send", term.with(object{"text": "x"}), "INVALID_INPUT", limit)
	term.press("Enter")
	term.waitFor(strconv.Itoa(maxLineBytes + 1))
}

func TestALargePasteArrivesWhole(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh("stty raw -echo; echo ready; sleep 0.4; head -c 200000 | wc -c")
	term.waitFor("ready")
	term.send(object{"paste": strings.Repeat("x", 200_000)})
	term.waitFor("200000")
}

func TestALargePasteIntoAnEchoingProgramDoesNotDeadlock(t *testing.T) {
	d := parallelDriver(t)
	term := d.echoing("")
	term.text(strings.Repeat("x", 500_000) + "END")
	term.waitFor("xEND")
}

const deaf = "stty raw -echo; echo ready; exec sleep 600"

func TestABlockedWriteTimesOutWhileOtherCallsGoOn(t *testing.T) {
	d := parallelDriver(t)
	term, other := d.sh(deaf), d.echoing("")
	term.waitFor("ready")
	flood := strings.Repeat("x", 1<<20)
	failure := d.fails(
		"send",
		term.with(object{"text": flood, "timeout_ms": 100}),
		"TIMEOUT",
		"of 1048576 bytes sent",
		"not reading",
	)
	if sent := failure.Get("context.sent").Int(); sent <= 0 || sent >= 1<<20 {
		t.Errorf("it says that %d bytes were sent", sent)
	}

	ctx, cancel := context.WithCancel(t.Context())
	blocked := term.later(ctx, "send", object{"text": flood})
	term.shows("ready")
	other.received("")
	cancel()
	d.isError(<-blocked, "CANCELLED")
}

func TestABlockedWriteEndsWithTheProgram(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh("stty raw -echo; echo ready; head -c 10 >/dev/null; sleep 0.1")
	term.waitFor("ready")
	d.fails("send", term.with(object{"text": strings.Repeat("x", 1<<20)}), "SESSION_EXITED", "of 1048576 bytes")
}

func TestInputsGoOutInTheOrderOfTheirStarts(t *testing.T) {
	d := parallelDriver(t)
	term := d.echoing("")
	const letters = "abcdefghijklmnopqrstuvwxyz"
	var runs []func(context.Context) api.Reply
	for _, letter := range letters {
		kind := "text"
		if letter == 'a' {
			kind = "paste" // Start never sends a paste itself, so the others have to queue behind it.
		}
		params := fmt.Appendf(nil, `{%q: "%c", "settle": %v}`, kind, letter, letter%3 != 0)
		_, rest := d.client.Start(api.Request{Method: "send", Session: &term.id, Params: params})
		runs = append(runs, rest)
	}
	var all sync.WaitGroup
	for index := range runs {
		all.Go(func() { runs[len(runs)-1-index](t.Context()) })
	}
	all.Wait()
	term.received(letters)
}
