package api_test

import (
	"strings"
	"testing"
)

// These are the features that only the default terminal has.

func TestScrollback(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh("seq 100")
	term.wait(object{"exit": true})
	d.equal(
		term.read(object{"scrollback": true}).Get("[lines.0,lines.22,lines.23,scrollback.#,scrollback.0]"),
		`["78","100","",77,"1"]`,
	)
	d.equal(
		term.read(object{"scrollback": 2, "numbered": true}).Get("[scrollback,numbered.0]"),
		`[["76","77"],"-2 | 76"]`,
	)
	d.fails("wait", term.with(object{"regex": "^5$"}), "SESSION_EXITED")
	d.equal(term.wait(object{"regex": "^5$", "scrollback": true}).Get("match.row"), "-73")

	short := d.sh("seq 100", object{"scrollback": 3})
	short.wait(object{"exit": true})
	d.equal(short.read(object{"select": "scrollback"}), `["75","76","77"]`)
}

func TestWideCharacters(t *testing.T) {
	d := parallelDriver(t)
	afterWide := d.printed(`日本\033[1;5HX`).waitFor("X")
	d.equal(afterWide.Get("[screen.lines.0,screen.cursor.col,match.col]"), `["日本X",5,4]`)
}

func TestDimSuggestionsCanBeToldFromInput(t *testing.T) {
	d := parallelDriver(t)
	term := d.printed(`> \033[2mcommit this\033[0m\033[3G`)
	d.equal(term.read(object{"styles": true}).Get("[runs.0.text,runs.0.dim,cursor.col]"), `["commit this",true,2]`)
	d.equal(term.read(object{"skip_dim": true}).Get("lines.0"), ">")
}

func TestQueriesAreAnsweredInOrderForTheTheme(t *testing.T) {
	d := parallelDriver(t)
	for theme, background := range map[string]string{"dark": "1e1e/1e1e/1e1e", "light": "ffff/ffff/ffff"} {
		d.sh(`stty raw -echo; printf '\033]11;?\033\\\033[6n'; cat -v`, object{"theme": theme}).
			waitFor("^[]11;rgb:" + background + `^[\^[[1;1R`)
	}
}

func TestAProgramThatNeverReadsItsRepliesBlocksNothing(t *testing.T) {
	d := parallelDriver(t)
	d.equal(d.sh(`stty raw -echo; printf '\033[6n'; sleep 600`).spawned.Get("settled"), "true")
	term := d.sh(
		`stty raw -echo; yes "$(printf '\033[6n')" | head -c 2000000; echo finished; sleep 600`,
		object{"settle": false},
	)
	term.waitFor("finished")
	d.equal(term.close().Get("exit.signal"), "SIGHUP")
}

func TestInputFollowsTheModernModes(t *testing.T) {
	d := parallelDriver(t)
	for _, test := range []struct {
		setup    string
		input    object
		received string
	}{
		{`\033[?2004h`, object{"submit": "a\nb"}, "^[[200~a^Mb^[[201~^M"},
		{`\033[?2004h\033[?2004l`, object{"paste": "a"}, "a"},
		{`\033[>1u`, object{"keys": []string{"Shift+Enter"}}, "^[[13;2u"},
		{`\033[>4;2m`, object{"keys": []string{"Ctrl+Enter"}}, "^[[27;5;13~"},
		{`\033=`, object{"keys": []string{"Numpad1"}}, "^[Oq"},
	} {
		term := d.echoing(test.setup)
		term.send(test.input)
		term.received(test.received)
	}
}

func TestHalfAFrameIsNeverSeen(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh(
		`for i in 1 2 3 4 5; do printf '\033[?2026h\033[2K\rhalf'; sleep 0.02; printf ' whole\033[?2026l'; done`,
		object{"settle": false},
	)
	first := term.later(t.Context(), "wait", object{"text": "half"})
	for screen := term.read(); !screen.Get("exit").IsObject(); screen = term.read() {
		if line := screen.Get("lines.0").Str; line != "" && line != "half whole" {
			t.Fatalf("read %q", line)
		}
	}
	d.equal((<-first).Get("result.screen.lines.0"), "half whole")
}

func TestAFrameThatIsNeverClosedIsReleased(t *testing.T) {
	d := parallelDriver(t)
	d.sh(`printf '\033[?2026hopen'; sleep 600`).shows("open")
	d.printed(`\033[?2026hopen`).shows("open")
}

func TestResizeReflows(t *testing.T) {
	d := parallelDriver(t)
	term := d.echoing("")
	term.text(strings.Repeat("x", 10))
	d.ok("resize", term.with(object{"cols": 8}))
	term.shows("ready xx", "xxxxxxxx")
}

func TestAShellThatRedrawsAfterAResizeLosesNoOutput(t *testing.T) {
	d := parallelDriver(t)
	term := d.bash(object{"cols": 30})
	term.exec("seq 3")
	line := "echo " + strings.Repeat("abcdefghij", 7)
	term.text(line)
	d.ok("resize", term.with(object{"cols": 120}))
	term.shows("$ seq 3", "1", "2", "3", "$ "+line)
}
