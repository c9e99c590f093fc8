package script

import (
	"slices"
	"strconv"
	"strings"
	"time"
)

// Press presses keys, by their names.
type Press struct{ Keys []string }

// isRepetition reports whether one key is pressed so often that a count reads better.
func (p Press) isRepetition() bool {
	const longestList = 4
	return len(p.Keys) > longestList && len(slices.Compact(slices.Clone(p.Keys))) == 1
}

func (p Press) call() call {
	if p.isRepetition() {
		return call{name: "press", args: list{repeated{p.Keys[0], len(p.Keys)}}}
	}
	return call{name: "press", args: listOf(p.Keys)}
}

func (p Press) command() string {
	if p.isRepetition() {
		return cli("press").value("repeat", strconv.Itoa(len(p.Keys)), true).operands(p.Keys[0])
	}
	return cli("press").operands(p.Keys...)
}

// Erase presses a key once for each character in the environment variable that Secret names.
type Erase struct{ Key, Secret string }

func (e Erase) call() call {
	return call{name: "press", args: list{perCharacter{e.Key, secret(e.Secret)}}}
}

func (e Erase) command() string {
	return cli("press", "--repeat", `"${#`+e.Secret+`}"`).operands(e.Key)
}

// Type types a text. With a Secret, the text is the value of the environment variable of that name.
type Type struct{ Text, Secret string }

func (t Type) call() call      { return textCall("type", t.Text, t.Secret) }
func (t Type) command() string { return textCommand("type", t.Text, t.Secret) }

// Paste pastes a text, or a secret as [Type] does.
type Paste struct{ Text, Secret string }

func (p Paste) call() call      { return textCall("paste", p.Text, p.Secret) }
func (p Paste) command() string { return textCommand("paste", p.Text, p.Secret) }

// Submit enters a text and Enter, or a secret as [Type] does.
type Submit struct{ Text, Secret string }

func (s Submit) call() call      { return textCall("submit", s.Text, s.Secret) }
func (s Submit) command() string { return textCommand("submit", s.Text, s.Secret) }

func textCall(method, text, variable string) call {
	if variable == "" {
		return call{name: method, args: list{text}}
	}
	return call{name: method, args: list{secret(variable)}}.with("secret", true, true)
}

func textCommand(name, text, variable string) string {
	if variable == "" {
		return cli(name).operands(text)
	}
	return cli(name).flag("secret", true).secretOperand(variable)
}

// Exec runs a line in a shell or a REPL, and waits until it has finished.
type Exec struct {
	Line string
	// Output, if it is set, is asserted to be all that the line prints. See [FitsExec].
	Output  *string
	Timeout time.Duration
}

// FitsExec reports whether a line and its output are short enough for the one statement that an [Exec] makes of them.
func FitsExec(line, output string) bool {
	const room = 52
	return len(strconv.Quote(line))+len(strconv.Quote(output)) <= room
}

func (e Exec) call() call {
	return call{name: "exec", args: list{e.Line}, output: e.Output}.with("timeout", e.Timeout, e.Timeout > 0)
}

func (e Exec) command() string {
	exec := cli("exec").value("timeout", e.Timeout.String(), e.Timeout > 0)
	if e.Output == nil {
		return exec.operands(e.Line)
	}
	printed := `"$(` + exec.flag("output", true).operands(e.Line) + `)"`
	return "[ " + printed + " = " + shellWord(*e.Output) + " ] || { tuiharness show >&2; exit 1; }"
}

// Bytes sends what is neither a text nor a key with a name. A shell cannot pass on a zero byte.
type Bytes struct{ Data []byte }

func (b Bytes) call() call      { return call{name: "send_bytes", args: list{b.Data}} }
func (b Bytes) command() string { return cli("input").operands(string(b.Data)) }

// Choose moves a menu's selection to an item, and presses Enter.
type Choose struct{ Label string }

func (c Choose) call() call      { return call{name: "choose", args: list{c.Label}} }
func (c Choose) command() string { return cli("choose").operands(c.Label) }

// Click clicks a cell, or the only match of On if that is given.
type Click struct {
	Row, Col int
	On       *Locator
	// Button is left, which is the default, middle or right.
	Button string
	// Count is 2 for a double click.
	Count int
	// Modifiers are out of Ctrl, Alt and Shift.
	Modifiers []string
}

func (c Click) hasOtherButton() bool { return c.Button != "" && c.Button != "left" }

func (c Click) call() call {
	click := call{on: c.On, name: "click"}
	if c.On == nil {
		click.args = list{c.Row, c.Col}
	}
	return click.with("button", c.Button, c.hasOtherButton()).
		with("count", c.Count, c.Count > 1).
		with("modifiers", listOf(c.Modifiers), len(c.Modifiers) > 0)
}

func (c Click) command() string {
	options := words{}.value("count", strconv.Itoa(c.Count), c.Count > 1).
		value("modifiers", strings.Join(c.Modifiers, ","), len(c.Modifiers) > 0)
	if c.On != nil {
		return c.On.after(cli("click", options...).value("button", c.Button, c.hasOtherButton()))
	}
	operands := numbers(c.Row, c.Col)
	if c.hasOtherButton() {
		operands = append(operands, c.Button)
	}
	return cli("mouse-click", options...).operands(operands...)
}

// Drag moves the mouse from one cell to another with the left button down.
type Drag struct{ Row, Col, ToRow, ToCol int }

func (d Drag) call() call {
	return call{name: "drag", args: list{cell{d.Row, d.Col}, cell{d.ToRow, d.ToCol}}}
}

func (d Drag) command() string {
	return cli("mouse-drag").operands(numbers(d.Row, d.Col, d.ToRow, d.ToCol)...)
}

// Scroll turns the mouse's wheel over a cell.
type Scroll struct {
	Row, Col int
	// Direction is up, down, left or right.
	Direction string
	// Count is the number of notches, and 1 by default.
	Count int
}

func (s Scroll) call() call {
	return call{name: "wheel", args: list{s.Row, s.Col, s.Direction}}.with("count", s.Count, s.Count > 1)
}

func (s Scroll) command() string {
	operands := append(numbers(s.Row, s.Col), s.Direction)
	return cli("mouse-wheel").value("count", strconv.Itoa(s.Count), s.Count > 1).operands(operands...)
}

// Resize changes the terminal's size.
type Resize struct{ Cols, Rows int }

func (r Resize) call() call {
	return call{name: "resize", options: []option{{"cols", r.Cols}, {"rows", r.Rows}}}
}

func (r Resize) command() string { return cli("resize").operands(numbers(r.Rows, r.Cols)...) }
