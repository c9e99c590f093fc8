package api_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"
)

func (d *driver) agentParams(options ...object) object {
	env := object{"PATH": os.Getenv("PATH"), "HOME": os.Getenv("HOME"), "TMPDIR": d.TempDir()}
	return merged(object{"search_from": d.TempDir(), "timeout_ms": patient, "base_env": env}, options)
}

func (d *driver) launch(options ...object) *terminal {
	d.Helper()
	launched := d.ok("agent_launch", d.agentParams(options...))
	return &terminal{d, launched.Get("session").Int(), launched}
}

var (
	pythonREPL = object{
		"command": "python3", "args": []string{"-q"}, "prompt": ">>> $", "env": object{"PYTHON_BASIC_REPL": "1"},
	}
	shellREPL = object{"command": "sh", "prompt": `^\$ $`, "env": object{"PS1": "$ "}}
)

func (t *terminal) ask(prompt string, options ...object) gjson.Result {
	t.Helper()
	return t.ok("agent_ask", t.with(merged(object{"prompt": prompt}, options)))
}

func (t *terminal) answer(params object) gjson.Result {
	t.Helper()
	return t.ok("agent_answer", t.with(params))
}

func (d *driver) write(path, content string) string {
	d.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		d.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		d.Fatal(err)
	}
	return path
}

func (d *driver) exists(path string, want bool) {
	d.Helper()
	if _, err := os.Stat(path); (err == nil) != want {
		d.Errorf("whether %s exists should be %v", path, want)
	}
}

func TestAREPLsTurnIsTheTextThatItAdded(t *testing.T) {
	onEachEmulator(t, func(d *driver) {
		repl := d.launch(pythonREPL, object{"emulator": d.emulator})
		for _, turn := range [][2]string{
			{"6 * 7", "42"},
			{"import time", ""},
			{`print(">>> ", end="", flush=True); time.sleep(.3); print("late")`, ">>> late"},
			{"for word in 'ab':\n  print(word)\n\nprint('c')", "a\nb\nc"},
			{"print('x' * 150, end='')", strings.Repeat("x", 150)},
			{"len('" + strings.Repeat("é", 9000) + "')", "9000"},
		} {
			if !showsWaits && strings.Contains(turn[0], ">>>") {
				continue // Only the system can tell that output from the prompt.
			}
			d.equal(repl.ask(turn[0]).Get("[status,reply]"), fmt.Sprintf(`["done",%q]`, turn[1]))
		}
	})
}

func TestAREPLQueuesIsInterruptedAndExits(t *testing.T) {
	d := parallelDriver(t)
	repl := d.launch(pythonREPL)
	started := repl.ask("print('go' * 2); __import__('time').sleep(999)", object{"wait": false})
	d.equal(started.Get("status"), "running")
	repl.waitFor("gogo")
	d.fails("agent_ask", repl.with(object{"prompt": "print('never')", "timeout_ms": 1}), "TIMEOUT", "gogo")
	d.equal(d.ok("thread_state", repl.with()).Get("state.queue"), "[]")

	stopped := d.ok("agent_interrupt", repl.with())
	d.equal(stopped.Get("status"), "interrupted")
	if !strings.HasSuffix(stopped.Get("reply").Str, "KeyboardInterrupt") {
		t.Errorf("the reply is %s", stopped.Get("reply"))
	}
	d.fails("agent_answer", repl.with(object{"approve": true}), "INVALID_INPUT", "no dialog")
	d.fails("agent_ask", repl.with(object{"prompt": " \n"}), "VALIDATION_ERROR", "empty")
	exit := object{"prompt": "print('bye' * 2); exit(3)"}
	d.fails("agent_ask", repl.with(exit), "SESSION_EXITED", "code 3", "byebye")
	d.fails("agent_ask", repl.with(object{"prompt": "1"}), "SESSION_EXITED", "code 3")
	d.equal(d.ok("thread_state", repl.with()).Get("state.[status.phase,error.code]"), `["idle","SESSION_EXITED"]`)
}

func TestAREPLsQuestionIsAnsweredAndItsOtherOutputHoldsNothingUp(t *testing.T) {
	d := parallelDriver(t)
	repl := d.launch(pythonREPL)
	asking := repl.ask("print('Hi', input('Name? '))")
	d.equal(asking.Get("[status,dialog.kind,dialog.text]"), `["needs_answer","input","Name? "]`)
	d.fails("agent_answer", repl.with(object{"approve": true}), "INVALID_INPUT", "one line of text")
	d.equal(repl.answer(object{"option": "Ada"}).Get("[status,reply]"), `["done","Name?\nHi Ada"]`)
	d.equal(repl.ask("print('Sure?'); input()").Get("[status,dialog.text]"), `["needs_answer","Sure?"]`)
	d.equal(repl.answer(object{"option": "yes"}).Get("[status,reply]"), `["done","Sure?\n'yes'"]`)
	shell := d.launch(shellREPL)
	d.equal(shell.ask("sh -c 'read word; echo got $word'\necho next").Get("status"), "needs_answer")
	d.equal(shell.answer(object{"option": "it"}).Get("reply"), "got it\nnext")
	repl.ask("if True: 1")
	d.equal(repl.answer(object{"approve": false}).Get("status"), "interrupted")

	repl.ask("import os, signal; signal.signal(signal.SIGUSR1, lambda *_: print('late' * 2))")
	d.sh("kill -USR1 " + repl.ask("os.getpid()").Get("reply").Str)
	repl.waitFor("latelate")
	d.equal(repl.ask("6 * 7").Get("reply"), "42")
}

func TestWhatAPersonTypesIntoAREPLIsInTheThread(t *testing.T) {
	d := parallelDriver(t)
	repl := d.launch(pythonREPL, object{"name": "py"})
	d.input(object{"kind": "text", "text": "print('a'); print('b')"})
	d.ok("agent_wait", repl.with())
	repl.press("Ctrl+C")
	repl.waitFor("KeyboardInterrupt\n>>> ")
	d.ok("agent_wait", repl.with())
	repl.text("1 + 2\x7f1")
	repl.press("Enter")
	repl.ask("3")
	texts := d.ok("thread_state", repl.with()).Get("state.messages.@values.#.parts.0.text")
	d.equal(texts, `["print('a'); print('b')","a\nb","1 + 1","2","3","3"]`)
}

func TestTheStateStaysSmallAndKeepsEachTurnsFailure(t *testing.T) {
	d := parallelDriver(t)
	shell := d.launch(shellREPL)
	message := func(id, text string) object {
		return object{"type": "send-message", "id": id, "parts": []object{{"type": "text", "text": text}}}
	}
	for range 18 {
		if reply := shell.ask("printf %0300000d 1").Get("reply").Str; len(reply) != 300_000 {
			t.Fatalf("the reply has %d bytes", len(reply))
		}
	}
	commands := []object{message("long", strings.Repeat("x", 5000)), message("next", "echo fine")}
	d.ok("thread_send", shell.with(object{"commands": commands}))
	d.ok("agent_wait", shell.with())
	state := d.ok("thread_state", shell.with()).Get("state")
	d.equal(state.Get("[error,messages.long.error.code]"), `[null,"INVALID_INPUT"]`)
	d.equal(state.Get("messages.@values.[0.parentId,#]"), `[null,33]`)
	shown := state.Get("messages.@values.1.parts.0.text").Str
	lacksOnlyItsMiddle := strings.Contains(shown, "0\n[the middle is left out]\n0") && strings.HasSuffix(shown, "1")
	if len(state.Raw) > 4<<20 || !lacksOnlyItsMiddle {
		t.Errorf("the state has %d bytes", len(state.Raw))
	}
}

func TestClosingEndsAnAsk(t *testing.T) {
	d := parallelDriver(t)
	repl := d.launch(shellREPL)
	asking := repl.later(context.Background(), "agent_ask", object{"prompt": "echo go$?; sleep 999"})
	repl.waitFor("go0")
	repl.close()
	d.isError(<-asking, "SESSION_EXITED")
}

func TestTheWorkspaceIsARepositoryThatIsRemovedUnlessKept(t *testing.T) {
	d := parallelDriver(t)
	source := filepath.Dir(d.write(filepath.Join(t.TempDir(), "copied.txt"), "copied"))
	// A FIFO could not be copied, so this shows that .git is not even tried.
	if err := syscall.Mkfifo(filepath.Join(source, ".git"), 0o600); err != nil {
		t.Fatal(err)
	}
	contents := object{"bin/run": "#!/bin/sh\necho ran", "a.json": object{"b": 1}}
	shell := d.launch(shellREPL, object{"copy": source, "files": contents})
	listing := shell.ask("bin/run; git ls-files; git status --short; cat a.json")
	d.equal(listing.Get("reply"), "ran\na.json\nbin/run\ncopied.txt\n{\"b\": 1}")
	shell.close()
	d.exists(filepath.Dir(shell.spawned.Get("workspace").Str), false)

	for _, options := range []object{{"keep": true}, {"cwd": source}} {
		kept := d.launch(shellREPL, options)
		kept.close()
		d.exists(kept.spawned.Get("workspace").Str, true)
	}
	for _, failed := range []bool{false, true} {
		group := object{"group": d.ok("open_group", object{}).Get("group").Int()}
		member := d.launch(shellREPL, group)
		member.close()
		workspace := member.spawned.Get("workspace").Str
		text := d.ok("report", merged(object{"failed": failed}, []object{group})).Get("text").Str
		if strings.Contains(text, filepath.Dir(workspace)) != failed {
			t.Errorf("with failed %v, the report is %s", failed, text)
		}
		d.ok("close_all", group)
		d.exists(workspace, failed)
	}
}

func TestABadLaunchIsRefusedAndLeavesNothing(t *testing.T) {
	d := parallelDriver(t)
	home, temporary := t.TempDir(), t.TempDir()
	env := object{"base_env": object{"PATH": os.Getenv("PATH"), "HOME": home, "TMPDIR": temporary}}
	claude := object{"agent": "claude", "command": "false"}
	script := func(replies ...any) object { return object{"script": []object{{"prompt": "a", "replies": replies}}} }
	profile := func(key string, value any) object { return object{"profile": object{key: value}} }
	ownConfig := object{"config_dir": home, "base_env": object{"CLAUDE_CONFIG_DIR": home}}
	twoCalls := object{"command": "ls", "subagent": "x"}
	neverReady := object{"prompt": "never", "profile": object{"launch_timeout_ms": 2000}}
	for _, c := range []struct {
		base, params   object
		code, mentions string
	}{
		{claude, object{"agent": "cluade"}, "VALIDATION_ERROR", `did you mean "claude"`},
		{claude, object{"config_dir": "~/.claude"}, "VALIDATION_ERROR", "your own configuration"},
		{claude, ownConfig, "VALIDATION_ERROR", "your own configuration"},
		{claude, profile("Args", []string{}), "VALIDATION_ERROR", `did you mean "args"`},
		{claude, profile("timeout_ms", 4_000_000_000), "VALIDATION_ERROR", "over a week"},
		{claude, profile("timeout_ms", "5s"), "VALIDATION_ERROR", "timeout_ms must be a whole number"},
		{claude, object{"permission_mode": "yolo"}, "VALIDATION_ERROR", "skip"},
		{claude, profile("bussy", "x"), "VALIDATION_ERROR", `did you mean "busy"`},
		{claude, profile("sources", []string{"psychic"}), "VALIDATION_ERROR", "hooks"},
		{claude, profile("config", object{"../x.json": object{}}), "VALIDATION_ERROR", "not inside"},
		{claude, script("one", "two"), "VALIDATION_ERROR", "would never be sent"},
		{claude, script(twoCalls), "VALIDATION_ERROR", "only one of command and subagent"},
		{claude, script(object{"status": 200}), "VALIDATION_ERROR", "from 400 to 599"},
		{claude, script("fine"), "LAUNCH_FAILED", "exited with code 1 while starting"},
		{shellREPL, script("fine"), "VALIDATION_ERROR", "no way to use a scripted model"},
		{shellREPL, object{"files": object{"../out": ""}}, "VALIDATION_ERROR", "not inside the workspace"},
		{shellREPL, object{"files": object{"a.txt": 1}}, "VALIDATION_ERROR", "must be a string"},
		{shellREPL, object{"prompt": "("}, "VALIDATION_ERROR", "bad pattern"},
		{shellREPL, neverReady, "TIMEOUT", "a prompt that matches /never/"},
		{shellREPL, object{"command": "no-such-program"}, "LAUNCH_FAILED", "no-such-program"},
		{shellREPL, object{"copy": "/no/such/directory"}, "FILE_ERROR", "cannot copy"},
	} {
		d.fails("agent_launch", d.agentParams(env, c.base, c.params), c.code, c.mentions)
	}
	d.equal(d.ok("list", object{}).Get("sessions"), "[]")
	for _, dir := range []string{home, temporary} {
		if left, _ := os.ReadDir(dir); len(left) > 0 {
			t.Errorf("%v is left", left)
		}
	}
	d.fails("agent_wait", d.bash().with(), "VALIDATION_ERROR", "holds no conversation")
}

func TestTheHostsOwnConfigIsRefusedAlsoWithACleanEnvironment(t *testing.T) {
	t.Setenv("HOME", t.TempDir())
	d := newDriver(t)
	clean := object{"agent": "codex", "command": "false", "config_dir": "~/.codex", "base_env": object{}}
	d.fails("agent_launch", d.agentParams(clean), "VALIDATION_ERROR", "your own configuration")
}

func TestE2ETomlIsFoundAboveAndReadAsPeopleSaveIt(t *testing.T) {
	d := parallelDriver(t)
	project, home := t.TempDir(), t.TempDir()
	d.write(filepath.Join(project, "bin/my agent"), "#!/bin/sh\necho \"$@ in $MY_HOME\"; PS1='> ' exec sh")
	d.write(filepath.Join(home, "agent/settings.json"), "\ufeff"+`{"mine": 12345678901234567890, "list": ["a"]}`)
	d.write(filepath.Join(project, "e2e.toml"), "\ufeff"+strings.ReplaceAll(`default = "mine"

[agents.base]
command = "./bin/my agent"
prompt = '^> $'
config_env = "MY_HOME"
config."settings.json" = { list = ["b"], trusted = "{workspace}" }

[agents.mine]
extends = "base"
config_dir = "~/agent"
args = ["one"]
`, "\n", "\r\n"))
	env := object{"PATH": os.Getenv("PATH"), "HOME": home, "TMPDIR": t.TempDir()}
	below := filepath.Join(project, "tests/deep")
	for range 2 {
		mine := d.launch(object{"search_from": below, "args": []string{"two"}, "base_env": env, "cols": 300})
		mine.waitFor("one two in " + filepath.Join(home, "agent"))
		settings, _ := os.ReadFile(filepath.Join(home, "agent/settings.json"))
		want := fmt.Sprintf(`[12345678901234567890,["a","b"],%s]`, mine.spawned.Get("workspace").Raw)
		d.equal(gjson.GetBytes(settings, "[mine,list.@ugly,trusted]"), want)
	}
	d.write(filepath.Join(home, "agent/settings.json"), "{broken")
	again := d.agentParams(object{"search_from": project, "base_env": env})
	d.fails("agent_launch", again, "FILE_ERROR", "settings.json")
}

func TestAFaultInE2ETomlNamesItsLine(t *testing.T) {
	d := parallelDriver(t)
	for _, c := range []struct{ content, mentions string }{
		{"[agents.claude]\n\ncomand = 'x'", `line 3: unknown key "comand"; did you mean "command"`},
		{"\ncommand = 'x'", `line 2: the key "command" is misplaced`},
		{"# Command = 'x'\n[agents.claude]\nCommand = 'x'", `line 3: unknown key "Command"; did you mean "command"`},
		{"\nDefault = 'claude'", `line 2: unknown key "Default"`},
		{"[claude]\ncommand = 'x'", `line 1: unknown key "claude"`},
		{"[agents.claude]\ntimeout_ms = '5s'", "line 2: agents.claude.timeout_ms must be a whole number"},
		{"[agents.claude]\n\nbusy = '('", "line 3: bad pattern"},
		{"[agents.claude]\ndeny_key = 'Escpae'", `line 2: unknown key "Escpae"`},
		{"[agents.claude]\ncommand = \"C:\\bin", "line 2: "},
		{"[agents.claude]\nextends = 'b'\n[agents.b]\nextends = 'claude'", "extends itself"},
	} {
		path := d.write(filepath.Join(t.TempDir(), "e2e.toml"), c.content)
		params := d.agentParams(object{"config_file": path, "command": "false"})
		d.fails("agent_launch", params, "VALIDATION_ERROR", c.mentions)
	}
}
