package api_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// endlessPause makes a test time out if submit pauses where it need not.
const endlessPause = 3_600_000

func (t *terminal) submit(text string) {
	t.Helper()
	t.send(object{"submit": text})
}

func TestSubmitRunsAnEditorsCommands(t *testing.T) {
	long := strings.Repeat("x", 600)
	inline := []string{"--cmd", "set t_ti= t_te="}
	for name, test := range map[string]struct {
		options  []string
		commands []string
		saved    string
	}{
		"write and quit":      {commands: []string{":wq"}, saved: "one\ntwo\n"},
		"with a line end":     {commands: []string{":wq\n"}, saved: "one\ntwo\n"},
		"search and keys":     {commands: []string{"/two", "dd", "ZZ"}, saved: "one\n"},
		"several lines":       {commands: []string{":1d\r\n:wq"}, saved: "two\n"},
		"a long command":      {commands: []string{":s/one/" + long, ":x"}, saved: long + "\ntwo\n"},
		"no alternate screen": {options: inline, commands: []string{":1d|x"}, saved: "two\n"},
	} {
		t.Run(name, func(t *testing.T) {
			d := parallelDriver(t)
			path := filepath.Join(t.TempDir(), "file")
			if err := os.WriteFile(path, []byte("one\ntwo\n"), 0o600); err != nil {
				t.Fatal(err)
			}
			term := d.spawn(append([]string{"vim", "--clean", "-n", path}, test.options...))
			for _, command := range test.commands {
				term.submit(command)
			}
			term.wait(object{"exit": true})
			if saved, err := os.ReadFile(path); string(saved) != test.saved {
				t.Errorf("the file has %q, %v", saved, err)
			}
		})
	}
}

func TestSubmitTypesAtAnEditorsLineThatLooksLikeAPrompt(t *testing.T) {
	d := parallelDriver(t)
	term := d.spawn([]string{"vim", "--clean", "-n"})
	term.text("i> quoted\x1b0w")
	term.submit("rQ")
	d.equal(term.read().Get("lines.0"), "> Quoted")
}

func TestSubmitPastesAtAFullScreenProgramsEmptyPrompt(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh(`stty raw -echo; printf '\033[?1049h\033[?2004h› \033[2mAsk\033[m\b\b\b'; exec cat -v`)
	term.waitFor("Ask")
	term.send(object{"submit": "? what", "pause_ms": endlessPause})
	term.shows("› ^[[200~? what^[[201~^M")
}

func TestSubmitTypesAtAPagersPromptOnTheNormalScreen(t *testing.T) {
	d := parallelDriver(t)
	for drawn, prompt := range map[string]string{":": ":", `\033[7m(END)\033[m`: "(END)"} {
		term := d.sh(`stty raw -echo; printf '\033=\033[?2004h` + drawn + `'; exec cat -v`)
		term.waitFor(prompt)
		term.send(object{"submit": "/word", "pause_ms": 0})
		term.shows(prompt + "/word^M")
	}
}

func TestSubmitSearchesInLessAndFiltersInFzf(t *testing.T) {
	d := parallelDriver(t)
	less := d.sh("seq 500 | less")
	less.submit("/^250")
	d.equal(less.read().Get("lines.0"), "250")

	fzf := d.sh(`echo "chose $(printf 'apple\npear\n' | fzf)"`)
	fzf.waitFor("2/2")
	fzf.submit("pea")
	fzf.waitFor("chose pear")
}

func TestSubmitTypesCommandsAndPastesProse(t *testing.T) {
	const (
		inline     = `\033[?2004h`
		fullScreen = `\033[?1049h` + inline
	)
	d := parallelDriver(t)
	for _, test := range []struct {
		setup    string
		text     string
		pause    int
		received string
	}{
		{setup: fullScreen, text: "/a b", received: "/a b^M"},
		{setup: fullScreen, text: "a\nb", pause: endlessPause, received: "^[[200~a^Mb^[[201~^M"},
		{setup: inline, text: "ls -l", pause: endlessPause, received: "^[[200~ls -l^[[201~^M"},
		{setup: inline + `\033=`, text: "ls", pause: endlessPause, received: "^[[200~ls^[[201~^M"},
		{setup: inline, text: "y", pause: endlessPause, received: "y^M"},
	} {
		term := d.echoing(test.setup)
		term.send(object{"submit": test.text, "pause_ms": test.pause})
		term.received(test.received)
	}
}

func TestADelayGivesTheProgramOneKeyAtATime(t *testing.T) {
	d := parallelDriver(t)
	term := d.python(`
import os, tty
tty.setraw(0)
os.write(1, b"ready")
while True:
    os.write(1, b" %d" % len(os.read(0, 100)))`)
	term.waitFor("ready")
	term.send(object{"text": "aé\x1b[A👩‍💻b", "delay_ms": 1})
	term.shows("ready 1 2 3 11 1")
	d.fails("send", term.with(object{"paste": "a", "delay_ms": 1}), "VALIDATION_ERROR", "delay_ms goes only with text")
}

func TestSlowTypingEndsWhenItIsCancelledOrTheProgramEnds(t *testing.T) {
	d := parallelDriver(t)
	slowly := object{"text": "XYZ", "delay_ms": endlessPause}
	term := d.echoing("")
	ctx, cancel := context.WithCancel(t.Context())
	typing := term.later(ctx, "send", slowly)
	term.waitFor("X")
	cancel()
	d.isError(<-typing, "CANCELLED")
	term.received("X")

	d.fails("send", d.sh("stty raw; head -c 1").with(slowly), "SESSION_EXITED", "1 of 3 keys")
}

func TestASecretThatIsTypedSlowlyStaysHidden(t *testing.T) {
	d := parallelDriver(t)
	secret := object{"text": "QZXJ\rWVKY", "secret": true, "delay_ms": 1}
	path := filepath.Join(t.TempDir(), "run.cast")
	term := d.sh("cat")
	d.ok("record", term.with(object{"path": path, "input": true}))
	term.send(secret)
	term.close()
	if recorded, err := os.ReadFile(path); err != nil || strings.ContainsAny(string(recorded), "QZWV") {
		t.Errorf("the recording has %s, %v", recorded, err)
	}

	secret["text"] = strings.Repeat("QZX", 10_000)
	term = d.sh("stty raw; head -c 3 >/dev/null")
	if failure := d.fails("send", term.with(secret), "SESSION_EXITED"); strings.Contains(failure.Raw, "QZX") {
		t.Errorf("the error shows the start of the secret: %.600s", failure.Raw)
	}
}
