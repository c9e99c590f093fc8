package api_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

func TestAProgramWithoutALocaleGetsUTF8(t *testing.T) {
	d := parallelDriver(t)
	argv := []string{"bash", "-c", "x=é; echo ${#x}"}
	clean := object{"base_env": object{"PATH": os.Getenv("PATH")}}
	for want, env := range map[string]object{"1": {}, "2": {"LC_ALL": "C"}} {
		term := d.spawn(argv, clean, object{"env": env})
		term.wait(object{"exit": true})
		term.shows(want)
	}
}

func TestGraphemesHoldAfterAResetAndInRecordings(t *testing.T) {
	d := parallelDriver(t)
	const emoji = "👩\u200d💻❤\ufe0f👍🏽🇸🇪"
	whole, late := filepath.Join(t.TempDir(), "whole.cast"), filepath.Join(t.TempDir(), "late.cast")
	d.equal(d.printed(emoji).read().Get("cursor.col"), "11")

	script := `printf '\033c` + emoji + `'; read x; printf '\033c` + emoji + `!'`
	term := d.sh(script, object{"graphemes": true, "record": whole})
	d.equal(term.waitFor("🇸🇪").Get("screen.cursor.col"), "8")
	d.ok("record", term.with(object{"stop": true}))
	d.ok("record", term.with(object{"path": late}))
	term.press("Enter")
	d.equal(term.waitFor("!").Get("match.col"), "8")
	term.close()
	d.equal(d.ok("replay", object{"path": whole}).Get("screen.cursor.col"), "8")
	d.equal(d.ok("replay", object{"path": late}).Get("screen.cursor.col"), "9")

	d.fails("spawn", object{"command": "sh", "graphemes": true, "emulator": "vt10x"}, "VALIDATION_ERROR", "xterm")
}

func TestARestoredSessionKeepsItsWidthsAndColors(t *testing.T) {
	d := parallelDriver(t)
	original := xterm.New(term.Options{Cols: 9, Rows: 1, Graphemes: true})
	original.Write([]byte("\x1b]11;#123456\a👍🏽!"))
	if err := d.client.Restore(api.SessionInfo{Session: 1, Cols: 9, Rows: 1}, original.Dump(nil), nil); err != nil {
		t.Fatal(err)
	}
	restored := &terminal{driver: d, id: 1}
	d.equal(restored.waitFor("!").Get("match.col"), "2")
	d.hasFills(d.ok("screenshot", restored.with(object{"format": "svg"})).Get("text"), "#123456")
}

func (d *driver) hasFills(svg gjson.Result, colors ...string) {
	d.Helper()
	for _, color := range colors {
		if !strings.Contains(svg.Str, `fill="`+color+`"`) {
			d.Errorf("nothing is drawn in %s:\n%s", color, svg.Str)
		}
	}
}

func TestPicturesHaveTheProgramsColors(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		const colors = `\033]4;1;rgb:12/34/56\007\033]10;#aaaa01;#000002;#bbbb03\007`
		cast := filepath.Join(d.TempDir(), "colors.cast")
		term := d.printed(colors+`\033[31mred\033[m plain`, object{"record": cast})
		d.equal(term.read(object{"styles": true}).Get("runs.0.fg"), "red")

		drawn := []string{"#123456", "#aaaa01", "#000002", "#bbbb03"}
		svg := object{"format": "svg"}
		d.hasFills(d.ok("screenshot", term.with(svg)).Get("text"), drawn...)
		window := d.ok("screenshot", term.with(svg, object{"window": object{}, "background": "#cccc04"}))
		d.hasFills(window.Get("text"), "#123456", "#cccc04")

		encoded := d.ok("screenshot", term.with(object{"format": "png"})).Get("base64").Str
		file, _ := base64.StdEncoding.DecodeString(encoded) // Bad data fails in the next step.
		picture, err := png.Decode(bytes.NewReader(file))
		if err != nil {
			d.Fatal(err)
		}
		if corner := fmt.Sprint(picture.At(0, 0)); corner != "{0 0 2 255}" {
			d.Errorf("the background of the PNG is %s", corner)
		}
		term.close()
		d.hasFills(d.ok("replay", object{"path": cast, "screenshot": svg}).Get("screenshot.text"), drawn...)
	})
}

func TestTheWheelSendsArrowsInMode1007(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		wheel := object{"mouse": object{"action": "wheel", "direction": "down", "count": 3, "row": 0, "col": 0}}
		for _, setup := range []string{`\033[?1007h`, `\033[?1049h`, `\033[?1007;1049h\033[?1007l`} {
			d.fails("send", d.echoing(setup).with(wheel), "INVALID_INPUT", "has not turned the mouse on")
		}
		d.need("less")
		less := d.sh(`printf '\033[?1007h'; seq 100 | less`)
		less.waitFor("23")
		less.send(wheel)
		d.equal(less.waitFor("26").Get("screen.lines.0"), "4")
	})
}

// promptShells has each shell's command line, and a format for the command that sets its prompt.
var promptShells = map[string]struct {
	argv      []string
	setPrompt string
}{
	"bash": {argv: []string{"bash", "--norc", "--noprofile"}, setPrompt: `PS1=$'%s'`},
	"zsh":  {argv: []string{"zsh", "-f"}, setPrompt: `PS1=$'%s'`},
	"fish": {argv: []string{"fish", "--no-config"}, setPrompt: `function fish_prompt; printf '%s'; end`},
}

func TestAResizeLeavesNoCopyOfThePromptAndLosesNoOutput(t *testing.T) {
	long := strings.Repeat("p", 33)
	for name, shell := range promptShells {
		for _, prompt := range []string{"A> ", long + "A> ", long + `A\n> `} {
			t.Run(name+" "+prompt, func(t *testing.T) {
				d := parallelDriver(t)
				term := d.spawn(shell.argv, object{"cols": 40, "rows": 12})
				term.text(fmt.Sprintf(shell.setPrompt, prompt) + `; printf '\033c'; seq 11 22` + "\r")
				term.waitFor("22")
				term.text("echo B" + strings.Repeat("x", 40) + "C")
				for _, cols := range []int{25, 14, 100, 30, 40} {
					d.ok("resize", term.with(object{"cols": cols, "settle_ms": patient}))
					term.showsOnce("111213141516171819202122", "A", "B", "C")
				}
			})
		}
	}
}

// showsOnce checks that each text is once in the history and the screen together, with their rows joined.
func (t *terminal) showsOnce(texts ...string) {
	t.Helper()
	var rows []string
	for _, row := range t.read(object{"scrollback": true}).Get("[scrollback,lines]|@flatten").Array() {
		rows = append(rows, row.Str)
	}
	for _, text := range texts {
		if count := strings.Count(strings.Join(rows, ""), text); count != 1 {
			t.Fatalf("%q is there %d times:\n%s", text, count, strings.Join(rows, "\n"))
		}
	}
}
