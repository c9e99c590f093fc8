package api_test

import (
	"os"
	"strings"
	"testing"
)

func TestARecordingReplaysEachMoment(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		path := d.TempDir() + "/new/run.cast"
		term := d.sh(
			`stty -echo; printf 'one \342\202'; read x; printf '\254\n'; read x; stty size; cat`,
			object{"record": path},
		)
		term.text("typed\r")
		term.waitFor("€")
		d.ok("record", term.with(object{"marker": "half"}))
		d.ok("resize", term.with(object{"cols": 30, "rows": 5}))
		term.press("Enter")
		live := term.waitFor("5 30").Get("screen|[lines,cursor]").Raw

		// The session is still open, so this is also what a kill would leave.
		whole := d.ok("replay", object{"path": path})
		d.equal(whole.Get("screen|[lines,cursor]"), live)
		for _, moment := range []object{{"marker": "half"}, {"at_ms": whole.Get("markers.0.at_ms").Float()}} {
			d.equal(
				d.ok("replay", merged(object{"path": path}, []object{moment})).Get("screen|[cols,lines.0,lines.1]"),
				`[80,"one €",""]`,
			)
		}
		d.fails("replay", object{"path": path, "marker": "hlaf"}, "VALIDATION_ERROR", `did you mean "half"`)
		if strings.Contains(d.file(path), "typed") {
			d.Error("input was recorded unasked")
		}
	})
}

func TestAsciinemaReadsOurRecordings(t *testing.T) {
	d := parallelDriver(t)
	d.need("asciinema")
	path := script(t, "run.cast", "an older file", 0o644)
	term := d.sh(`stty -echo; read x; printf '\033[1m"日本"'`, object{"record": path, "record_input": true})
	d.ok("record", term.with(object{"marker": "m"}))
	d.ok("resize", term.with(object{"cols": 30}))
	term.press("Enter")
	term.wait(object{"exit": true})
	term.close()
	player := d.spawn([]string{"asciinema", "cat", path})
	d.equal(player.wait(object{"exit": true}).Get("screen.exit.code"), "0")
	d.equal(player.read(object{"select": "runs.#.[text,bold]"}), `[["\"日本\"",true]]`)
	d.contains(d.file(path), `"i","\r"]`)
	if info, err := os.Stat(path); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("a recording with input is not private: %v, %v", info, err)
	}
}

func TestALateRecordingStartsFromTheCurrentScreen(t *testing.T) {
	d := parallelDriver(t)
	path := t.TempDir() + "/late.cast"
	term := d.sh(
		`stty -echo; printf 'shell\033[?1049h\033[31mfull screen'; read x; printf ' red'; ` +
			`read x; printf '\033[?1049l again'; cat`,
	)
	term.waitFor("full screen")
	d.ok("record", term.with(object{"path": path}))
	d.fails("record", term.with(object{"path": path}), "VALIDATION_ERROR", "already")
	for _, text := range []string{"red", "again"} {
		term.press("Enter")
		term.waitFor(text)
		d.equal(
			d.ok("replay", object{"path": path, "styles": true}).Get("screen"),
			term.read(object{"styles": true}).Raw,
		)
	}
	d.ok("record", term.with(object{"stop": true}))
	d.fails("record", term.with(object{"marker": "m"}), "VALIDATION_ERROR", "not being recorded")
}

func TestARecordingThatCannotBeWrittenIsAnError(t *testing.T) {
	d := parallelDriver(t)
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("there is no /dev/full")
	}
	d.fails("spawn", object{"command": "cat", "record": "/dev/full"}, "FILE_ERROR", "no space left")
	d.equal(d.ok("list", "").Get("sessions"), "[]")
}

func TestReplayOfOtherPeoplesFiles(t *testing.T) {
	d := parallelDriver(t)
	const v2 = "{\"version\": 2, \"width\": 9, \"height\": 1}\n[1, \"o\", \"a\"]\n[2.5, \"o\", \"b\"]\n"
	const v3 = "{\"version\": 3, \"term\": {\"cols\": 9, \"rows\": 1}}\n" +
		"# note\n[1, \"o\", \"a\"]\n[1.5, \"o\", \"b\"]\n[0, \"x\", \"0\"]\n"
	file := func(text string) object { return object{"path": script(t, "a.cast", text, 0o644)} }
	for _, text := range []string{v2, v3, "\ufeff" + strings.ReplaceAll(v2, "\n", "\r\n\r\n")} {
		d.equal(
			d.ok("replay", merged(file(text), []object{{"at_ms": 2000}})).Get("[screen.lines,duration_ms,cut_short]"),
			`[["a"],2500,false]`,
		)
	}
	d.equal(d.ok("replay", file(v2+`[3, "o", "cu`)).Get("[screen.lines,cut_short]"), `[["ab"],true]`)
	d.fails("replay", file(v2+"[3, \"o\n[4, \"o\", \"c\"]\n"), "FILE_ERROR", "line 4")
	d.fails("replay", file(`{"version": 1}`), "FILE_ERROR", "v2 or v3")
	d.fails("replay", file(`{"version": 2, "width": 99999, "height": 1}`), "FILE_ERROR", "cols must be")
	d.fails("replay", file(v2+`[3, "r", "0x0"]`), "FILE_ERROR", "resizes")
	d.fails("replay", object{"path": "/no/such.cast"}, "FILE_ERROR", "no such file")
}
