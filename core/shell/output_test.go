package shell_test

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/fault"
)

func checkOutputs(term *terminal) {
	term.Helper()
	long := strings.Repeat("word ", 40) + "end"
	for _, test := range [][2]string{
		{"echo hello", "hello"},
		{"true", ""},
		{"", ""},
		{`printf 'a\tb\n\tc\n'`, "a\tb\n\tc"},
		{`printf '\n a  \n\nb\n'`, "\n a  \n\nb"},
		{`printf 'one\ntwo'`, "one\ntwo"},
		{`printf '100%%'`, "100%"},
		{`printf 'cost $ '; sleep 0.4; echo late`, "cost $ late"},
		{`printf '\033[1m10%%\033[m     \r100%%\n'`, "100%"},
		{`printf 'a\nb\n\033[2Ac\n\n'`, "c\nb"},
		{"echo " + long, long},
		{"cd /usr", ""},
		{"echo 日本語 >&2", "日本語"},
	} {
		term.runs(test[0], test[1])
	}
}

func TestOutputIsWhatTheCommandWrote(t *testing.T) { onEach(t, allShells, setup{}, checkOutputs) }

func TestOutputIsTheSameWithoutMarks(t *testing.T) {
	onEach(t, []string{bash, "dash", "zsh -f", "fish", "busybox ash"}, unmarked, func(term *terminal) {
		checkOutputs(term)
		if code := term.exec("false").ExitCode; code != nil {
			term.Errorf("got the exit code %d", *code)
		}
	})
}

func TestNoPartOfAnyPromptIsOutput(t *testing.T) {
	t.Parallel()
	const fishPrompt = "function fish_prompt; echo; echo top $PWD; printf 'go: '; end\n" +
		"function fish_right_prompt; date +%N; end\n"
	for name, test := range map[string]struct{ shell, file, content string }{
		"bash, several lines":   {"bash", ".bashrc", `PS1='\n\w \#\n\[\e[1m\]go:\[\e[m\] '`},
		"bash, printed by hook": {"bash", ".bashrc", `PROMPT_COMMAND='echo "top $?"'; PS1=''; PS0='running\n'`},
		"bash, as login shell":  {"bash -l", ".bash_profile", `PROMPT_COMMAND='echo top'; PS1='a\nb '`},
		"bash, starship":        {"bash", ".bashrc", `eval "$(starship init bash)"`},
		"zsh, on the right":     {"zsh", ".zshrc", "PROMPT=$'top %~\\ngo: '; RPROMPT='%* %?'; PROMPT_EOL_MARK='<end>'"},
		"zsh, printed by hook":  {"zsh", ".zshrc", "precmd() { print top }; precmd_functions=(); PROMPT=''"},
		"zsh, starship":         {"zsh", ".zshrc", `eval "$(starship init zsh)"`},
		"fish, on the right":    {"fish", ".config/fish/config.fish", fishPrompt},
		"fish, starship":        {"fish", ".config/fish/config.fish", "starship init fish | source"},
		"fish 4, starship":      {"fish4", ".config/fish/config.fish", "starship init fish | source"},
		"dash, several lines":   {"dash", "rc", "PS1='top $PWD\ngo: '"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			if strings.Contains(test.content, "starship") {
				need(t, "starship")
			}
			files := map[string]string{test.file: test.content + "\n"}
			term := start(t, test.shell, setup{files: files, env: map[string]string{"ENV": "$HOME/rc"}})
			checkOutputs(term)
			term.exitsWith("sh -c 'exit 7'", 7)
		})
	}
}

func TestOutputBeforeAChangedPromptIsKept(t *testing.T) {
	onEach(t, posixShells, setup{}, func(term *terminal) {
		term.runs(`printf 'one\ntwo'; PS1='new> '`, "one\ntwo")
		if strings.HasSuffix(term.Name(), "dash") {
			needReaders(term.T)
		}
		term.runs(`printf three; PS1="(venv) $PS1"`, "three")
		term.exitsWith(`PS1=$(printf 'a\nb%s ' :); sh -c 'exit 3'`, 3)
		result := term.runs("printf $?", "3")
		if strings.Contains(screenText(result), "tuiharness") {
			term.Errorf("the screen shows something of ours:\n%s", screenText(result))
		}
	})
}

func TestOutputBeforeAChangedPromptIsKeptWithoutMarks(t *testing.T) {
	onEach(t, posixShells, unmarked, func(term *terminal) {
		term.runs(`printf 'one\ntwo'; PS1='new> '`, "one\ntwo")
		term.runs("printf three", "three")
	})
}

func TestATabReachesTheCommandOrIsRefused(t *testing.T) {
	onEach(t, posixShells, setup{}, func(term *terminal) { term.runs("echo 'a\tb'", "a\tb") })
	start(t, "fish", setup{}).refuses("echo 'a\tb'", fault.InvalidInput, "tab")
	term := start(t, "zsh -f", setup{})
	term.exec("unset zle_bracketed_paste")
	term.refuses("echo 'a\tb'", fault.InvalidInput, "tab")
	term.runs("echo clean", "clean")
}

func TestVeryLongOutputKeepsItsEnd(t *testing.T) {
	t.Parallel()
	result := start(t, bash, setup{}).exec("seq 100002")
	isTheEnd := strings.HasPrefix(result.Output, "3\n4\n") && strings.HasSuffix(result.Output, "\n100002")
	if !result.Truncated || !isTheEnd {
		t.Errorf("truncated is %v, and the output starts with %.20q", result.Truncated, result.Output)
	}
}

func TestALineThatFillsItsRowOrTheScreen(t *testing.T) {
	onEach(t, []string{bash, "zsh -f", "fish", "fish4", "busybox ash"}, unmarked, func(term *terminal) {
		for length := 30; length < 80; length++ {
			word := strings.Repeat("x", length)
			term.runs("echo "+word, word)
		}
		term.must("resize", params{"cols": 20, "rows": 4})
		word := strings.Repeat("x", 200)
		term.runs("echo "+word, word)
	})
}

func TestOutputThroughTeeIsWhole(t *testing.T) {
	for _, redirection := range []string{"exec > >(tee log) 2>&1", "exec > >(tee log)"} {
		t.Run(redirection, func(t *testing.T) {
			onEach(t, []string{bash, "zsh -f"}, setup{}, func(term *terminal) {
				term.runs(redirection, "")
				for range 30 {
					term.runs("echo one; echo two", "one\ntwo")
				}
				term.exitsWith("false", 1)
			})
		})
	}
}

func TestAShellWithoutStderrOrOnTheAlternateScreen(t *testing.T) {
	onEach(t, posixShells, setup{}, func(term *terminal) {
		term.exitsWith(`printf '\033[?1049h'`, 0)
		term.runs("echo one", "one")
		if strings.HasSuffix(term.Name(), "dash") {
			needReaders(term.T)
		}
		term.runs("exec 2>/dev/null", "")
		term.runs("echo two", "two")
	})
}

func TestWhatBashPrintsOutsideACommand(t *testing.T) {
	t.Parallel()
	term := start(t, bash, setup{})
	term.runs(`echo "hi!there"`, "bash: !there: event not found")
	term.runs("set -v", "")
	term.runs("echo a", "a")
}

func TestTheLineThatEndsTheShellHasItsExitCode(t *testing.T) {
	onEach(t, allShells, setup{}, func(term *terminal) { term.exitsWith("exit 3", 3) })
}

func TestAnAwaitedTextMayBeInThePrompt(t *testing.T) {
	t.Parallel()
	term := start(t, bash, setup{env: map[string]string{"PS1": "ready$ "}})
	term.runs("cd /", "", params{"wait_text": "ready$", "wait_in_prompt": true})
	term.refuses("cd /", fault.Timeout, "ready$", params{"wait_text": "ready$", "timeout_ms": 200})
}
