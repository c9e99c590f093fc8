package shell_test

import (
	"os"
	"os/user"
	"path/filepath"
	"testing"

	"github.com/tuiharness/tuiharness/core/fault"
)

func TestNestedShellsAndRepls(t *testing.T) {
	onEach(t, allShells, setup{}, func(term *terminal) {
		for _, inner := range []string{"dash", bash, "zsh -f"} {
			term.waits(inner, "")
			term.runs("echo inner", "inner")
			term.runs("sleep 0.3; printf late", "late")
			term.waits("python3 -q", "")
			term.runs("6 * 7", "42")
			term.runs("exit()", "")
			term.exitsWith("exit 3", 3)
		}
	})
}

func TestAShellThatReplacesItself(t *testing.T) {
	onEach(t, posixShells, setup{}, func(term *terminal) {
		term.waits("exec "+bash, "")
		term.runs("echo replaced", "replaced")
	})
}

var pythons = []string{"python3 -q", "python3.12 -q", "python3.13 -q", "python3.14 -q"}

func TestPython(t *testing.T) {
	onEach(t, pythons, setup{}, func(term *terminal) {
		term.runs("import time; time.sleep(0.4); 6 * 7", "42")
		term.runs(`print("a\tb", end="")`, "a\tb")
		term.waits("input('Go on? ')", "Go on? ", params{"wait_text": "Go on?"})
		term.runs("yes", "'yes'")
		term.waits("(1 +", "")
		term.runs("2)", "3")
		term.waits("for i in 1, 2:", "")
		term.waits("    print(i)", "")
		term.runs("", "1\n2")
		term.runsWith("1 / 0", "ZeroDivisionError")
	})
}

func TestSeveralStatementsInPython(t *testing.T) {
	const statements = "x = 20\nif x:\n    x += 1\nprint(x * 2)"
	onEach(t, []string{"python3.13 -q", "python3.14 -q", "ipython --no-banner"}, setup{}, func(term *terminal) {
		term.runs(statements, "42")
		term.runs("for i in 1, 2:\n    print(i)", "1\n2")
		term.runs("print('next')", "next")
	})
	start(t, "python3.12 -q", setup{}).refuses(statements, fault.InvalidInput, "bracketed paste")
}

func TestNode(t *testing.T) {
	t.Parallel()
	term := start(t, "node", setup{})
	term.runs("await new Promise((done) => setTimeout(done, 600, 7))", "7")
	term.waits("function twice(x) {", "")
	term.runs("return 2 * x }", "undefined")
	term.runs("twice(21)", "42")
}

func TestSqlite(t *testing.T) {
	t.Parallel()
	term := start(t, "sqlite3", setup{})
	term.waits("select", "")
	term.runs("6 * 7;", "42")
	term.waits("select 1; select", "")
	term.runs("2;", "1\n2")
}

func TestPsql(t *testing.T) {
	t.Parallel()
	need(t, "pg_virtualenv")
	term := start(t, bash, setup{})
	term.waitsAnyhow("pg_virtualenv -t psql -At")
	term.waits("select", "")
	term.runs("6 * 7 from pg_sleep(0.4);", "42")
	needReaders(t)
	term.runs("begin;", "BEGIN")
	term.waitsAnyhow("select generate_series(1, 500);")
	term.refuses("select 1;", fault.InvalidInput, "has the terminal")
	term.must("send", params{"text": "q"})
	term.runs("commit;", "COMMIT")
	term.exitsWith(`\q`, 0)
}

func TestGdb(t *testing.T) {
	t.Parallel()
	need(t, "gdb")
	const program = "#include <stdio.h>\n#include <unistd.h>\n" +
		"int main() {\n int n; printf(\"n? \"); scanf(\"%d\", &n);\n usleep(400000);\n return n; }\n"
	term := start(t, bash, setup{files: map[string]string{"a.c": program}})
	term.exitsWith("cc -g a.c", 0)
	term.waitsAnyhow("gdb -q a.out")
	term.runsWith("break 6", "Breakpoint 1")
	term.waitsAnyhow("run")
	term.runsWith("21", "return n")
	term.runs("print n * 2", "$1 = 42")
	term.waitsAnyhow("quit")
	term.exitsWith("y", 0)
}

// The server runs as the client's ProxyCommand, so no port is opened.
func TestThroughSSH(t *testing.T) {
	t.Parallel()
	need(t, "ssh")
	sshd := need(t, "/usr/sbin/sshd")
	term := start(t, bash, setup{})
	key := filepath.Join(term.home, "key")
	term.exitsWith("ssh-keygen -q -t ed25519 -N 'open sesame' -f key", 0)
	term.exitsWith("ssh-keygen -q -t ed25519 -N '' -f host", 0)
	if current, _ := user.Current(); current.Uid == "0" {
		_ = os.MkdirAll("/run/sshd", 0o755) // As root, sshd needs this, and says so if it is not there.
	}
	term.write("sshd.conf", "HostKey "+term.home+"/host\nAuthorizedKeysFile "+key+".pub\nStrictModes no\nUsePAM no\n")
	term.write("ssh.conf", "ProxyCommand "+sshd+" -i -f "+term.home+"/sshd.conf\nIdentityFile "+key+"\n"+
		"UserKnownHostsFile /dev/null\nStrictHostKeyChecking no\nLogLevel ERROR\n")

	for _, remote := range []string{bash, "dash"} {
		term.waitsAnyhow("ssh -t -F ssh.conf localhost " + remote)
		term.waits("open sesame", "", params{"secret": true})
		term.runs("echo far", "far")
		term.runs("printf 'Working... '; sleep 0.8; echo done", "Working... done")
		term.runs("cd /usr", "")
		term.waits("printf 'Go on? '; read x; echo got $x", "Go on? ")
		term.runs("yes", "got yes")
		term.waits("python3 -q", "")
		term.runs("6 * 7", "42")
		term.runs("exit()", "")
		term.exitsWith("exit 4", 4)
	}
	term.waitsAnyhow("ssh -F ssh.conf localhost 'sleep 0.8; echo remote'")
	term.runs("open sesame", "remote", params{"secret": true})
}

func TestIrb(t *testing.T) {
	onEach(t, []string{"irb", "irb --nomultiline"}, setup{}, func(term *terminal) {
		for range 15 { // This reaches the last row, where the line editor scrolls.
			term.runs("1 + 1", "=> 2")
		}
		term.waits("def twice(x)", "")
		term.waits("2 * x", "")
		term.runs("end", "=> :twice")
		term.runs("puts twice(21)", "42\n=> nil")
	})
}

func TestAReplThatReadsWithoutAPromptIsWaiting(t *testing.T) {
	t.Parallel()
	needReaders(t)
	term := start(t, "perl -de0", setup{})
	term.waits("$x = <STDIN>", "")
	term.runs("typed", "")
	term.runsWith("p $x", "typed")
}

func TestANestedShellTakesABarePrompt(t *testing.T) {
	t.Parallel()
	term := start(t, bash, setup{})
	term.waits("dash", "")
	term.runs(`PS1="> "`, "")
	term.runs("echo a", "a")
}

func TestInsideTmux(t *testing.T) {
	t.Parallel()
	need(t, "tmux")
	term := start(t, bash, setup{})
	term.waitsAnyhow("tmux -f /dev/null -S socket new dash")
	term.runs("echo a", "a")
	term.runs("sleep 0.5; seq 3", "1\n2\n3")
	term.runs("true", "")
	term.waits("printf 'Go on? '; read x; echo got $x", "Go on? ")
	term.runs("yes", "got yes")
	term.waits("stty -echo; printf 'Password: '; read x; stty echo; echo; echo $x", "Password: ")
	term.runs("unseen", "unseen")
	if result := term.runsWith("seq 100", "99\n100"); !result.Truncated {
		t.Error("output that has left the screen is not reported as truncated")
	}
	term.waitsAnyhow("seq 500 | less")
	term.refuses("echo second", fault.InvalidInput, "has the terminal")
	term.must("send", params{"text": "q"})
	term.exitsWith("exit", 0)
}
