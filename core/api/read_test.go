package api_test

import (
	"crypto/sha256"
	"fmt"
	"testing"
)

func TestRead(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.printed(`\033]2;a;b\007one  \n  two\033[?25l`, object{"cols": 10, "rows": 3})
		d.equal(
			term.read(),
			fmt.Sprintf(`{"lines":["one","  two",""],"cursor":{"row":1,"col":5,"visible":false},"cols":10,"rows":3,`+
				`"hash":"%x","title":"a;b","alternate":false,"exit":{"code":0,"signal":null}}`,
				sha256.Sum256([]byte("one\n  two\n"))),
		)
		d.equal(term.read(object{"numbered": true}).Get("numbered"), `["0 | one","1 |   two","2 |"]`)
		d.equal(term.read(object{"scrollback": true}).Get("scrollback"), `[]`)
	})
}

func TestAScreenAsWrittenTellsSpacesFromEmptyCells(t *testing.T) {
	d := parallelDriver(t)
	const output = `old \n世  \nskip\033[2C \t\ncut   \033[2D\033[41m\033[K\033[m\n \n0123456789`
	term := d.printed(output, object{"cols": 10, "rows": 5})
	const lines = `["世  ","skip   ","cut "," ","0123456789"]`
	written := term.read(object{"as_written": true, "scrollback": true})
	d.equal(written.Get("[scrollback,lines,cursor.col]"), `[["old "],`+lines+`,10]`)
	d.equal(term.read().Get("[lines,cursor.col]"), `[["世","skip","cut","","0123456789"],9]`)
	d.equal(term.read().Get("hash"), written.Get("hash").Raw)
	for _, kind := range []string{"text", "regex"} {
		d.equal(term.wait(object{kind: "skip   \ncut \n", "as_written": true}).Get("screen.lines"), lines)
	}
}

func TestStyledRuns(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.printed(`a\033[31;44mbc\033[0;1;4md\033[0;7;38;5;200me\033[0;3;48;2;1;2;3m \033[m`)
		d.equal(term.read(object{"styles": true}).Get("runs"), `[`+
			`{"row":0,"col":1,"width":2,"text":"bc","fg":"red","bg":"blue"},`+
			`{"row":0,"col":3,"width":1,"text":"d","bold":true,"underline":"single"},`+
			`{"row":0,"col":4,"width":1,"text":"e","fg":200,"reverse":true},`+
			`{"row":0,"col":5,"width":1,"text":" ","bg":"#010203","italic":true}]`)
	})
}

func TestSelect(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.printed(`one\n\033[1mtwo\007`)
		for path, want := range map[string]string{
			"cursor.col": "3", "lines.1": `"two"`, `lines.#(%"o*")#`: `["one"]`, "runs.#.text": `["two"]`,
			"details.bells": "1", "lines.99": "null", "{cols,rows}": `{"cols":80,"rows":24}`,
		} {
			d.equal(term.read(object{"select": path}), want)
		}
	})
}

func TestOutputThatBreaksOtherTerminals(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		for _, test := range []struct {
			output, cursor string
			lines          []string
		}{
			{`main\n\033[?1049hALT\033[?1049l`, "[1,0]", []string{"main"}},
			{`main\033[?1049h\033[?1049l\033[?1049l!`, "[0,5]", []string{"main!"}},
			{`a\nb\nc\033[1S`, "[2,1]", []string{"b", "c"}},
			{`\033[>4;2m\033[?4m\033[?1001r\033[>1u\033[<uok`, "[0,2]", []string{"ok"}},
			{`a\033[-5P\033[99999999999Z\033[2;1Hok`, "[1,2]", []string{"a", "ok"}},
			{`abc\r\033[4hX\033[4lY`, "[0,2]", []string{"XYbc"}},
			{`\033)0\016lqk\017q`, "[0,4]", []string{"┌─┐q"}},
			{`\033[;3Hx\033P$qm\033\\\033_Gx\033\\y`, "[0,4]", []string{"  xy"}},
		} {
			term := d.sh("stty -echo; printf '" + test.output + "'")
			term.wait(object{"exit": true})
			term.shows(test.lines...)
			d.equal(term.read(object{"select": "cursor.[row,col]"}), test.cursor)
			d.equal(term.read(object{"select": "runs"}), "[]")
		}
	})
}

func TestACharacterSplitAcrossReadsAndABadByte(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		term := d.sh(`stty -echo; printf 'x\342\202'; read go; printf '\254 a\377b'`)
		term.waitFor("x")
		term.press("Enter")
		term.wait(object{"exit": true})
		term.shows("x€ a\ufffdb")
	})
}

func TestCursorReport(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		d.sh(`stty raw -echo; printf '\033[3;7H\033[6n'; cat -v`).waitFor("^[[3;7R")
	})
}
