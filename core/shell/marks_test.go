package shell_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
)

func TestAStockShellGivesExitCodes(t *testing.T) {
	shells := []string{"bash", "bash -l", "bash --noprofile -il", "sh", "zsh", "zsh -il", "fish -N"}
	onEach(t, append(shells, allShells...), setup{}, func(term *terminal) {
		term.exitsWith("sh -c 'exit 7'", 7)
		status := "$?"
		if strings.Contains(term.Name(), "fish") {
			status = "$status"
		}
		term.runs("echo "+status, "7")
		term.exitsWith("true", 0)
		term.exitsWith("no-such-command", 127)
	})
}

// The same keys go to a shell with marks and to one without, and nothing may tell the two apart.
func TestTheMarksChangeNothingThatAUserSees(t *testing.T) {
	t.Parallel()
	const posixLines = `false|echo $? $FROM $0 $-|env ^ grep -v -e ^HOME= -e PWD= -e ^_= -e _TREE_ ^ sort ^ cksum`
	files := map[string]string{
		".bashrc":                  "FROM=$FROM.bashrc; PS1='$? b> '; PROMPT_COMMAND='echo hook $?'\n",
		".bash_profile":            "FROM=$FROM.profile; PS1='$? p> '\n",
		".zshenv":                  "FROM=$FROM.zshenv\n",
		".zshrc":                   "FROM=$FROM.zshrc; PROMPT='%? z> '\n",
		"other":                    "FROM=$FROM.other; PS1='$? o> '\n",
		".config/fish/config.fish": "set FROM config; function fish_prompt; printf '%s f> ' $status; end\n",
	}
	for shell, lines := range map[string]string{
		"bash":                posixLines + "|history|set -x|true",
		"bash -l":             posixLines + "|basename $HISTFILE|shopt -p ^ cksum|shopt -po ^ cksum",
		"bash --norc":         posixLines + "|set -eu|false && true|true ^ false ^ true|echo ${PIPESTATUS[@]} $_",
		"bash --rcfile other": posixLines,
		"zsh":                 posixLines + "|history|setopt",
		"zsh -f":              posixLines + "|setopt",
		"dash":                posixLines + "|nothing-such",
		"fish":                "false|echo $status $FROM|history",
	} {
		t.Run(shell, func(t *testing.T) {
			t.Parallel()
			var screens []string
			for _, isOn := range []bool{true, false} {
				spawn := params{"shell_integration": isOn, "rows": 60}
				term := start(t, shell, setup{files: files, env: map[string]string{"ENV": "./other"}, spawn: spawn})
				var result *api.ExecResult
				for line := range strings.SplitSeq(lines, "|") {
					result = term.exec(strings.ReplaceAll(line, " ^ ", " | "))
				}
				screens = append(screens, screenText(result))
			}
			if screens[0] != screens[1] {
				t.Errorf("with marks:\n%s\n\nwithout:\n%s", screens[0], screens[1])
			}
		})
	}
}

func TestTheMarksSurviveChangesToTheHooks(t *testing.T) {
	t.Parallel()
	term := start(t, "bash", setup{files: map[string]string{".bashrc": "PROMPT_COMMAND='echo old'\n"}})
	for _, change := range []string{
		`PROMPT_COMMAND="true; $PROMPT_COMMAND"`,
		`PROMPT_COMMAND="$PROMPT_COMMAND; echo more"`,
		`PROMPT_COMMAND=`,
		`PROMPT_COMMAND+="; true"; PS0=x`,
		`exec 3>&1 >/dev/null; exec >&3`,
	} {
		term.exitsWith(change+"; (exit 5)", 5)
		term.runs("echo out", "out")
	}
	term.runs("unset PROMPT_COMMAND", "")
	term.runs("echo without", "without")
}

func TestTheStartupFileIsRemoved(t *testing.T) {
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	term := start(t, "zsh", setup{})
	term.exitsWith("true", 0)
	term.close()
	if left, _ := filepath.Glob(filepath.Join(scratch, "tuiharness-*")); len(left) > 0 {
		t.Errorf("%v is left", left)
	}
}

func TestAShellThatRunsAScriptIsLeftAlone(t *testing.T) {
	t.Parallel()
	term := start(t, "bash script", setup{files: map[string]string{"script": "env >env; read -p 'Done? '"}})
	term.must("wait", params{"text": "Done?"})
	env, err := os.ReadFile(filepath.Join(term.home, "env"))
	if err != nil || strings.Contains(string(env), "tuiharness_") {
		t.Errorf("got %s, %v", env, err)
	}
}

func TestASyntaxErrorLeavesNothingBehind(t *testing.T) {
	onEach(t, allShells, setup{}, func(term *terminal) {
		result := term.runsWith("echo )", ")")
		if result.ExitCode != nil && *result.ExitCode == 0 {
			term.Error("a syntax error has the exit code 0")
		}
		term.runs("echo next", "next")
	})
}

func TestABusyHelperHoldsNothingUp(t *testing.T) {
	onEach(t, []string{bash, "dash"}, setup{}, func(term *terminal) {
		term.exec("set +m; (while :; do :; done) &")
		term.runs("echo hi", "hi")
		term.waits("printf 'Go on? '; read x", "Go on? ")
		term.runs("y", "")
	})
	term := start(t, "fish", setup{})
	term.exec("status job-control none; sh -c 'while :; do :; done' &")
	term.runs("echo hi", "hi")
}

// The bash of macOS has no PS0. This one is told that it has none either.
func TestABashThatCannotMarkTheStartOfACommand(t *testing.T) {
	t.Parallel()
	const rc = "__tuiharness_has_ps0() { false; }; bind 'set enable-bracketed-paste off'; PS1='old$ '\n"
	term := start(t, "bash", setup{files: map[string]string{".bashrc": rc}})
	term.runs(`echo "[$PS0]"`, "[]")
	term.exitsWith("sh -c 'exit 7'", 7)
	term.runs("x=$(sleep 1; echo late); echo $x", "late")
	term.waits(`read -p 'Go on? ' x; echo "got $x"`, "Go on? ")
	term.runs("yes", "got yes")
	term.waits("if true; then", "")
	term.runs("echo a; fi", "a")
}
