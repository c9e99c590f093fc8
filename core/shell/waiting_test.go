package shell_test

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/fault"
)

func TestAFullScreenProgramIsNeverTypedInto(t *testing.T) {
	t.Parallel()
	for name, with := range map[string]setup{"marked": {}, "unmarked": unmarked} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := start(t, bash, with)
			for _, test := range []struct{ line, program, quit string }{
				{"seq 500 | less", "less", "q"},
				{"seq 500 | less -FRX", "less", "q"},
				{"vim --clean -n", "vim", ":q\r"},
				{"htop", "htop", "q"},
			} {
				need(t, test.program)
				term.waitsAnyhow(test.line)
				term.refuses("echo second", fault.InvalidInput, `"`+test.program+`" has the terminal`)
				term.must("send", params{"text": test.quit})
				term.runs("echo second", "second")
			}
		})
	}
}

func checkQuestions(term *terminal) {
	term.waits(`printf 'Go on? '; read x; echo "got $x"`, "Go on? ", params{"wait_text": "Go on?"})
	term.runs("yes", "got yes")

	term.waits(`for i in 1 2; do printf 'next> '; read x; done; echo "last $x"`, "next> ")
	term.waits("a", "next> ")
	term.runs("b", "last b")

	term.waits(`stty -echo; printf 'Password: '; read x; stty echo; echo; echo ${#x}`, "Password: ")
	term.runs("hunter2", "7", params{"secret": true})

	needReaders(term.T)
	term.waits("cat", "")
	term.waits("again", "again")
	term.must("send", params{"keys": []string{"Ctrl+D"}})
	term.runs("echo back", "back")
}

func TestALineIsNeverTypedAheadOfACommandThatSleeps(t *testing.T) {
	onEach(t, posixShells, setup{}, func(term *terminal) {
		term.exec("echo started; sleep 600", params{"wait_text": "started"})
		term.refuses("echo next", fault.Timeout, "a prompt at which to type", params{"timeout_ms": 1000})
		term.must("send", params{"keys": []string{"Ctrl+C"}})
		term.runs("echo next", "next")
	})
}

func TestTheNextExecAnswersAQuestion(t *testing.T) { onEach(t, posixShells, setup{}, checkQuestions) }

func TestTheNextExecAnswersAQuestionWithoutMarks(t *testing.T) {
	onEach(t, posixShells, unmarked, checkQuestions)
}

func TestAnAnswerOfOneKeyGetsNoEnter(t *testing.T) {
	t.Parallel()
	term := start(t, bash, setup{})
	term.waits(`read -n1 -p 'Go on? ' x; echo; read -p 'Name: ' y; echo "$x $y"; false`, "Go on? ")
	term.waits("y", "\nName: ")
	if result := term.runs("Ada", "y Ada"); *result.ExitCode != 1 {
		t.Errorf("the exit code is %d", *result.ExitCode)
	}
	term.waits(`read -e -p 'Edit: ' x; echo "$x"`, "Edit: ")
	term.runs("several keys", "several keys")
}

func TestQuestionsOfOtherPrograms(t *testing.T) {
	t.Parallel()
	term := start(t, bash, setup{files: map[string]string{
		"ask.py": "import getpass\nprint(len(getpass.getpass()), input('Name? '))",
		"ask.js": "const r = require('readline').createInterface(process.stdin, process.stdout);\n" +
			"r.question('Name? ', (name) => { console.log('hi', name); r.close() })",
		"slow.js": "process.stdin.on('data', () => {}); process.stdout.write('Working... ');\n" +
			"setTimeout(() => { console.log('done'); process.exit() }, 900)",
	}})
	term.waits("python3 ask.py", "Password: ")
	term.waits("hunter2", "Name? ", params{"secret": true})
	term.runs("Ada", "7 Ada")
	term.waits("node ask.js", "Name? ")
	term.runs("Ada", "hi Ada")
	term.runs("node slow.js", "Working... done")
}

func TestAQuestionInFish(t *testing.T) {
	onEach(t, []string{"fish", "fish4"}, setup{}, func(term *terminal) {
		term.waits("read -P 'Go on? ' x; echo got $x", "Go on? ")
		term.runs("yes", "got yes")
	})
}

func TestAnUnfinishedStatementIsNeverFinished(t *testing.T) {
	check := func(term *terminal) {
		term.waits("if true; then", "")
		term.waits("echo 'a", "")
		term.waits("b'", "")
		term.runs("fi", "a\nb")
	}
	t.Run("marked", func(t *testing.T) { onEach(t, posixShells, setup{}, check) })
	t.Run("unmarked", func(t *testing.T) { onEach(t, posixShells, unmarked, check) })
	t.Run("fish", func(t *testing.T) {
		onEach(t, []string{"fish", "fish4"}, setup{}, func(term *terminal) {
			term.waits("for i in 1 2", "")
			term.waits("echo $i", "")
			term.runs("end", "1\n2")
		})
	})
}

func TestASuspendedCommandIsOverAndAStoppedReplTakesNoLine(t *testing.T) {
	t.Parallel()
	needReaders(t)
	term := start(t, bash, setup{})
	term.waits("cat", "")
	term.must("send", params{"keys": []string{"Ctrl+Z"}})
	term.runs("echo $?", "148")
	term.waitsAnyhow("fg")

	python := start(t, "python3 -q", setup{})
	if result := python.exec("import os; os.kill(0, 19)"); result.Finished || !result.Screen.Stopped {
		t.Fatalf("got %+v", result)
	}
	python.refuses("1", fault.InvalidInput, "stopped")
	python.must("signal", params{"signal": "SIGCONT"})
	python.runs("6 * 7", "42")
}

func TestAnAnswerNeverReachesTheNextQuestionOrTheShell(t *testing.T) {
	t.Parallel()
	term := start(t, bash, setup{})
	term.exec("seq 30") // On the last row, a new line does not move the cursor.
	term.waits(`for i in 1 2; do read -n1 -p "Delete file $i? " a; echo; echo "$i=$a"; done`, "Delete file 1? ")
	term.waits("yes", "\n1=y\nDelete file 2? ")
	term.runs("no", "\n2=n")

	term.waits(`for i in 1 2; do read -s -n1 -p "Go? " a; all+=$a; done; echo $all`, "Go? ")
	term.waits("yes", "Go? ")
	term.runs("no", "yn")

	term.waits(`read -n2 -p "Code: " a; echo " got $a"`, "Code: ")
	term.runs("abtouch surplus", " got ab")
	needReaders(t)
	term.waits(`read -d ";" a; echo " got $a"`, "")
	term.runs("one two;", " got one two")
	term.runs("ls", "")

	long := strings.Repeat("x", 200)
	term.waits(`read -n300 -p "Long: " a; echo ${#a}`, "Long: ")
	term.runs(long, "200")
}

func TestAScriptsNextQuestionIsNoPrompt(t *testing.T) {
	t.Parallel()
	term := start(t, bash, setup{files: map[string]string{
		"ask.py":  "print(input('name> '), input('age> '))",
		"repl.py": "while True: print(input('calc> ') * 2)",
	}})
	term.waitsAnyhow("python3 ask.py")
	if result := term.waitsAnyhow("Ada"); result.Prompt != "age> " {
		t.Errorf("the prompt is %q", result.Prompt)
	}
	term.runs("36", "Ada 36")
	term.waitsAnyhow("python3 repl.py")
	term.runs("ab", "abab")
}

func TestAPickersChoiceIsOutput(t *testing.T) {
	t.Parallel()
	need(t, "fzf")
	term := start(t, bash, setup{})
	term.waitsAnyhow("seq 5 | fzf --height 5")
	term.runs("3", "3")
}

func TestAStatementThatAPasteLeavesOpenIsNotFinished(t *testing.T) {
	t.Parallel()
	term := start(t, bash, setup{})
	term.waits("echo a\nif true; then", "a")
	term.runs("echo b; fi", "b")
}
