package api_test

import (
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func (t *terminal) exec(line string, options ...object) gjson.Result {
	t.Helper()
	return t.ok("exec", t.with(object{"input": line}, merged(object{}, options)))
}

var shells = [][]string{{"bash", "--norc"}, {"sh"}, {"zsh", "-f"}, {"fish", "--no-config"}}

func TestExecInEachShell(t *testing.T) {
	for _, shell := range shells {
		t.Run(shell[0], func(t *testing.T) {
			onEachEmulator(t, func(d *driver) {
				term := d.spawn(shell, object{"scrollback": 0, "cols": 60, "cwd": "/"})
				long := strings.Repeat("word ", 30) + "end"
				for _, test := range [][2]string{
					{"echo hello", "hello"},
					{"true", ""},
					{"", ""},
					{"printf 'a\\n\\n  b\\n'", "a\n\n  b"},
					{"sleep 0.4; echo late", "late"},
					{"printf unfinished", "unfinished"},
					{"printf unfinished", "unfinished"},
					{"echo " + long, long},
					{"printf '10%%\\r\\033[1m100%%\\033[m\\n'", "100%"},
					{"clear; echo cleared", "cleared"},
					{"cd /usr", ""},
					{"echo 日本語 >&2", "日本語"},
				} {
					d.equal(term.exec(test[0]).Get("output"), test[1])
				}
				lines := strings.Split(term.exec("seq 3000").Get("output").Str, "\n")
				if len(lines) != 3000 || lines[0] != "1" {
					d.Errorf("got %d lines, from %q", len(lines), lines[0])
				}
			})
		})
	}
}

func TestExecDoesNotMatchItsEcho(t *testing.T) {
	d := parallelDriver(t)
	term := d.spawn([]string{"sh"})
	d.equal(term.exec("sleep 0.5; echo done", object{"wait_text": "done"}).Get("output"), "done")
	d.fails(
		"exec",
		term.with(object{"input": "true # done", "wait_text": "done", "timeout_ms": 2000}),
		"TIMEOUT",
		`"done" in the output`,
	)
}

func TestExecWaitsForABuiltinThatDoesNotFork(t *testing.T) {
	d := parallelDriver(t)
	d.equal(d.bash().exec("read -t 0.5; echo timed out").Get("output"), "timed out")
	d.equal(d.spawn([]string{"sh"}).exec(`echo "$(sleep 0.5; echo inner)"`).Get("output"), "inner")
}

func TestExecIsNotHeldUpByABusyBackgroundJob(t *testing.T) {
	d := parallelDriver(t)
	d.need("setsid")
	term := d.bash()
	term.exec("while :; do :; done & setsid -f sh -c 'while :; do :; done'")
	d.equal(term.exec("echo next").Get("output"), "next")
}

func TestExecEntersAndLeavesARepl(t *testing.T) {
	d := parallelDriver(t)
	d.need("python3")
	term := d.bash(
		object{"base_env": nil, "env": object{"HISTFILE": "", "PYTHON_HISTORY": "/dev/null", "PYTHON_BASIC_REPL": "1"}},
	)
	d.equal(term.exec("HOME=/nonexistent python3 -q", object{"wait_text": ">>>"}).Get("finished"), "false")
	d.equal(term.exec("import time; time.sleep(0.4); 6 * 7").Get("output"), "42")
	d.equal(term.exec("exit()").Get("[output,finished]"), `["",true]`)
	d.equal(term.exec("exit 4").Get("[finished,screen.exit.code]"), "[true,4]")
}

func TestExecGivesTheExitCodeThatTheShellMarks(t *testing.T) {
	d := parallelDriver(t)
	term := d.bash(
		object{"env": object{"PS0": `\e]133;C\a`, "PS1": `\[\e]133;D;$?\a\e]133;A\a\]two\nlines $ \[\e]133;B\a\]`}},
		object{"shell_integration": false},
	)
	d.equal(term.exec("printf out; (exit 7)").Get("[output,exit_code]"), `["out",7]`)
	d.equal(term.exec("echo a\necho b").Get("output"), "a\nb")
	d.equal(d.bash(object{"shell_integration": false}).exec("false").Get("exit_code"), "null")
}

func TestExecLeavesOutAPromptOfSeveralLines(t *testing.T) {
	d := parallelDriver(t)
	d.equal(d.bash(object{"env": object{"PS1": `\# two\nlines $ `}}).exec("echo out").Get("output"), "out")
}

func TestExecOfSeveralLinesNeedsBracketedPaste(t *testing.T) {
	d := parallelDriver(t)
	d.equal(d.bash().exec("for i in 1 2\ndo\n\techo $i\ndone\n").Get("output"), "1\n2")
	d.fails("exec", d.spawn([]string{"sh"}).with(object{"input": "a\nb"}), "INVALID_INPUT", "once for each line")
}

func TestExecAddsNoLineEndInAShell(t *testing.T) {
	d := parallelDriver(t)
	term := d.bash()
	d.equal(term.exec("echo\necho z\n").Get("output"), "\nz")
	term.exec("wc -l <<END\nif True: pass\n")
	d.equal(term.exec("END").Get("output"), "1")
}

func TestExecOfAScriptThatIsTallerThanTheScreen(t *testing.T) {
	d := parallelDriver(t)
	for _, term := range []*terminal{d.bash(), d.spawn([]string{"zsh", "-f"})} {
		for _, lines := range []int{10, 12, 22, 23, 24, 25, 60} {
			d.equal(term.exec(strings.Repeat("x=1\n", lines)+"echo y; echo z\n").Get("output"), "y\nz")
		}
		d.equal(term.exec(": "+strings.Repeat("x", 2500)+"; echo z").Get("output"), "z")
	}
}

func TestExecOnTheAlternateScreenLeavesOutBlankRows(t *testing.T) {
	d := parallelDriver(t)
	term := d.python("while True: input('> '); print('\\033[?1049h\\033[9Hdrawn')")
	d.equal(term.exec("go").Get("output"), "drawn\n>")
}

func TestExecWithoutEcho(t *testing.T) {
	d := parallelDriver(t)
	term := d.spawn([]string{"sh"})
	term.exec("stty -echo")
	d.equal(term.exec("echo quiet").Get("output"), "quiet")
}

func TestARunningExecTimesOutOrIsInterrupted(t *testing.T) {
	d := parallelDriver(t)
	term := d.bash()
	failure := d.fails(
		"exec",
		term.with(object{"input": "sleep 600", "timeout_ms": 2000}),
		"TIMEOUT",
		`"sleep 600" to finish`,
		"still running",
	)
	d.equal(failure.Get("context.output"), "")
	term.press("Ctrl+C")

	running := term.later(t.Context(), "exec", object{"input": "echo $((6 * 7)); sleep 600"})
	term.waitFor("42")
	term.wait(object{"stable": 50})
	term.press("Ctrl+C")
	d.equal((<-running).Get("result.output"), "42\n^C")
}

func TestExecOfLinesAndOutputThatEndNearTheMargin(t *testing.T) {
	for _, shell := range shells {
		t.Run(shell[0], func(t *testing.T) {
			d := parallelDriver(t)
			term := d.spawn(shell, object{"cols": 40, "cwd": "/"})
			for length := 1; length <= 82; length++ {
				word := strings.Repeat("x", length-1) + "%"
				d.equal(term.exec("echo "+word).Get("output"), word)
				d.equal(term.exec("echo -n "+word).Get("output"), word)
			}
		})
	}
}

func TestExecWaitsForAPrompt(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh("sleep 0.6; exec bash --norc")
	d.equal(term.exec("echo late").Get("output"), "late")

	first := term.later(t.Context(), "exec", object{"input": "sleep 0.4; echo first"})
	second := term.later(t.Context(), "exec", object{"input": "sleep 0.4; echo second"})
	d.equal((<-first).Get("result.output"), "first")
	d.equal((<-second).Get("result.output"), "second")

	term.send(object{"submit": "sleep 600"})
	d.fails("exec", term.with(object{"input": "true", "timeout_ms": 100}), "TIMEOUT", "a prompt", "Nothing was sent")
}

func TestExecDoesNotMatchThePrompt(t *testing.T) {
	d := parallelDriver(t)
	term := d.bash(object{"env": object{"PS1": "ready> "}})
	for range 20 {
		failure := d.call(
			t.Context(),
			"exec",
			term.with(object{"input": "echo no", "wait_text": "ready", "timeout_ms": 50}),
		)
		d.isError(failure, "TIMEOUT")
		term.press("Ctrl+C")
	}
}

func TestExecWaitsForAReplThatReadsWhileItWorks(t *testing.T) {
	d := parallelDriver(t)
	term := d.spawn([]string{"node"}, object{"env": object{"NODE_REPL_HISTORY": ""}})
	d.equal(term.exec("await new Promise((done) => setTimeout(done, 600, 7))").Get("output"), "7")
}
