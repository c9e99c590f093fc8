package proc

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

// The programs of these tests are the test's own executable, in the role that this variable names.
const (
	roleVariable   = "TUIHARNESS_TEST_ROLE"
	reportVariable = "TUIHARNESS_TEST_REPORT"
	// consolePatience bounds the waits for something that must happen.
	consolePatience = time.Minute
)

// report is what a program has been given.
type report struct {
	Args, Env []string
	Dir       string
}

var roles = map[string]func(){
	"report": func() {
		dir, _ := os.Getwd()
		content, _ := json.Marshal(report{Args: os.Args[1:], Env: os.Environ(), Dir: dir})
		_ = os.WriteFile(os.Getenv(reportVariable), content, 0o600)
	},
	"greet": func() {
		fmt.Print("name?")
		name, _ := bufio.NewReader(os.Stdin).ReadString('\n')
		fmt.Printf("hello,%s!", strings.TrimSpace(name))
		os.Exit(7)
	},
	"flood": func() {
		for line := range 3000 {
			fmt.Printf("%d%s\n", line, strings.Repeat("x", 60))
		}
		fmt.Print("the-end")
	},
	"sleep": func() {
		fmt.Print("asleep")
		time.Sleep(time.Hour)
	},
	"spin": func() {
		for started := time.Now(); time.Since(started) < time.Hour; {
			runtime.Gosched()
		}
	},
	// This starts a process that has no console, and ends before it.
	"orphan": func() {
		orphan := exec.Command(os.Args[0])
		orphan.Env = append(os.Environ(), roleVariable+"=sleep")
		orphan.SysProcAttr = &windows.SysProcAttr{CreationFlags: windows.DETACHED_PROCESS}
		if orphan.Start() == nil {
			fmt.Printf("orphan=%d;", orphan.Process.Pid)
		}
	},
	"host": func() {
		if p, err := Start(inRole("sleep"), 80, 24); err == nil {
			fmt.Println(p.Pid)
			time.Sleep(time.Hour)
		}
	},
}

func init() {
	if role := roles[os.Getenv(roleVariable)]; role != nil {
		role()
		os.Exit(0)
	}
}

func inRole(role string, args ...string) Command {
	self, _ := os.Executable()
	env := local.Variables(os.Environ())
	env[roleVariable] = role
	return Command{Name: self, Args: args, Env: env}
}

// console is a running program with its output so far.
type console struct {
	*Process
	t      *testing.T
	output []byte
}

func startInConsole(t *testing.T, command Command) *console {
	t.Helper()
	p, err := Start(command, 80, 24)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		p.Close()
		if err := p.End(Kill, 0); err != nil {
			t.Error(err)
		}
	})
	return &console{Process: p, t: t}
}

// readUntil polls, since the tests have no session to watch the terminal.
func (c *console) readUntil(isDone func() bool) {
	c.t.Helper()
	buffer := make([]byte, maxUnreadBytes)
	for deadline := time.Now().Add(consolePatience); time.Now().Before(deadline); {
		wasDone := isDone()
		count := c.Read(buffer)
		c.output = append(c.output, buffer[:count]...)
		if wasDone && count == 0 {
			return
		}
		c.answer(string(buffer[:count]))
		time.Sleep(time.Millisecond)
	}
	c.t.Fatalf("timed out after the output %q", c.output)
}

// answer replies to the query for which a new console waits when it starts.
func (c *console) answer(output string) {
	if strings.Contains(output, "\x1b[c") {
		_, _ = c.Write(c.t.Context(), []byte("\x1b[?62c"), time.Time{})
	}
}

var escapes = regexp.MustCompile(`\x1b\[[?\d;]*[a-zA-Z]`)

func (c *console) text() string { return escapes.ReplaceAllString(string(c.output), "") }

func (c *console) await(text string) {
	c.t.Helper()
	c.readUntil(func() bool { return strings.Contains(c.text(), text) })
}

func (c *console) finish() {
	c.t.Helper()
	c.readUntil(func() bool { return isClosed(c.exited) })
}

func reportOf(t *testing.T, command Command) report {
	t.Helper()
	path := filepath.Join(t.TempDir(), "report.json")
	command.Env[reportVariable] = path
	c := startInConsole(t, command)
	c.finish()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatalf("%v, after the output %q", err, c.output)
	}
	var given report
	if err := json.Unmarshal(content, &given); err != nil {
		t.Fatal(err)
	}
	return given
}

func writeFile(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func skipUnderWine(t *testing.T, reason string) {
	t.Helper()
	if os.Getenv("TUIHARNESS_WINE") != "" {
		t.Skip("Wine " + reason)
	}
}

func TestConsoleCarriesInputOutputAndExitCode(t *testing.T) {
	c := startInConsole(t, inRole("greet"))
	c.await("name?")
	if _, err := c.Write(t.Context(), []byte("Zoë\r"), time.Time{}); err != nil {
		t.Fatal(err)
	}
	c.finish()
	if code := c.Wait().Code; code == nil || *code != 7 || !strings.Contains(c.text(), "hello,Zoë!") {
		t.Errorf("the program %v after %q", c.Wait(), c.output)
	}
}

func TestLastOutputComesBeforeTheExit(t *testing.T) {
	c := startInConsole(t, inRole("flood"))
	c.finish()
	if !strings.Contains(c.text(), "the-end") {
		t.Errorf("the output ends in %q", c.output[max(0, len(c.output)-200):])
	}
}

func TestEndingWorksThoughNobodyReads(t *testing.T) {
	c := startInConsole(t, inRole("flood"))
	c.await("0x")
	if err := c.End(Hangup, 100*time.Millisecond); err != nil || local.IsRunning(c.Pid) {
		t.Errorf("the program still runs: %v", err)
	}
}

func TestKillIsReportedAsASignal(t *testing.T) {
	c := startInConsole(t, inRole("sleep"))
	c.await("asleep")
	if err := c.Signal(Kill); err != nil {
		t.Fatal(err)
	}
	c.finish()
	if signal := c.Wait().Signal; signal == nil || *signal != "SIGKILL" {
		t.Errorf("the program %v", c.Wait())
	}
}

func TestHangupClosesTheConsole(t *testing.T) {
	skipUnderWine(t, "sends no CTRL_CLOSE_EVENT")
	c := startInConsole(t, inRole("sleep"))
	c.await("asleep")
	if err := c.Signal(Hangup); err != nil {
		t.Fatal(err)
	}
	c.finish()
	if c.Wait().Code == nil {
		t.Errorf("the program %v", c.Wait())
	}
}

func TestCtrlCWorksThoughTheHostIgnoresIt(t *testing.T) {
	_, _, _ = setConsoleCtrlHandler.Call(0, 1)
	defer func() { _, _, _ = setConsoleCtrlHandler.Call(0, 0) }()
	c := startInConsole(t, inRole("sleep"))
	c.await("asleep")
	if _, err := c.Write(t.Context(), []byte{keyInterrupt}, time.Time{}); err != nil {
		t.Fatal(err)
	}
	c.finish()
	if windows.RtlGetCurrentPeb().ProcessParameters.ConsoleFlags&1 == 0 {
		t.Error("the host no longer ignores Ctrl+C")
	}
}

func TestProbeCountsWork(t *testing.T) {
	skipUnderWine(t, "counts no CPU time for a job")
	c := startInConsole(t, inRole("spin"))
	c.readUntil(func() bool { return c.Activity(WholeTree).CPUTime > 100*time.Millisecond })
}

func TestDetachedOrphanLivesUntilTheEnd(t *testing.T) {
	c := startInConsole(t, inRole("orphan"))
	c.finish()
	match := regexp.MustCompile(`orphan=(\d+);`).FindStringSubmatch(c.text())
	if match == nil {
		t.Fatalf("the output is %q", c.output)
	}
	orphan, _ := strconv.Atoi(match[1])
	ended := watchProcess(t, orphan)
	if !slices.Contains(c.tree.Members(), orphan) {
		t.Errorf("the members are %v, without %d", c.tree.Members(), orphan)
	}
	if err := c.End(Hangup, 0); err != nil {
		t.Fatal(err)
	}
	ended()
}

// watchProcess returns a function that waits for the end of a process that runs now.
func watchProcess(t *testing.T, pid int) (ended func()) {
	t.Helper()
	process, err := windows.OpenProcess(windows.SYNCHRONIZE, false, uint32(pid))
	if err != nil || !local.IsRunning(pid) {
		t.Fatalf("the process %d does not run: %v", pid, err)
	}
	return func() {
		defer windows.CloseHandle(process)
		event, err := windows.WaitForSingleObject(process, uint32(consolePatience.Milliseconds()))
		if event != windows.WAIT_OBJECT_0 {
			t.Errorf("the process %d still runs: %v", pid, err)
		}
	}
}

func TestProgramDiesWithItsHost(t *testing.T) {
	ctx, kill := context.WithCancel(t.Context())
	defer kill()
	host := exec.CommandContext(ctx, inRole("host").Name)
	host.Env = append(os.Environ(), roleVariable+"=host")
	output, _ := host.StdoutPipe()
	if err := host.Start(); err != nil {
		t.Fatal(err)
	}
	var pid int
	if _, err := fmt.Fscan(output, &pid); err != nil {
		t.Fatal(err)
	}
	ended := watchProcess(t, pid)
	kill()
	_ = host.Wait() // It fails, having been killed.
	ended()
}

func TestArgumentsStayText(t *testing.T) {
	args := []string{"", "two words", `a"b`, `a\"b`, `end\`, `a b\`, "%OS%", "a&b|c>d", "^!", "日本語", "1\n2"}
	if given := reportOf(t, inRole("report", args...)).Args; !slices.Equal(given, args) {
		t.Errorf("the program got %q", given)
	}
}

// throughBatchFile runs a script that passes its arguments on, as npm's do.
func throughBatchFile(t *testing.T, args ...string) Command {
	t.Helper()
	command := inRole("report", args...)
	command.Dir = t.TempDir()
	writeFile(t, filepath.Join(command.Dir, "pass & on.cmd"), `@"`+command.Name+`" %*`+"\r\n")
	command.Name = `.\pass & on`
	return command
}

func TestArgumentsOfABatchFileStayText(t *testing.T) {
	args := []string{"plain", "", "two words", `end\`, "a&echo>made", "(a|b)", "a=b,c;d", "^", "!OS!"}
	if given := reportOf(t, throughBatchFile(t, args...)).Args; !slices.Equal(given, args) {
		t.Errorf("the program got %q", given)
	}
}

func TestBatchFileExpandsNoVariable(t *testing.T) {
	skipUnderWine(t, "has a cmd.exe that takes %% for % outside batch files too")
	args := []string{"%OS%", "100%", "%%"}
	if given := reportOf(t, throughBatchFile(t, args...)).Args; !slices.Equal(given, args) {
		t.Errorf("the program got %q", given)
	}
}

// Go splits a doubled quote by an older rule than the C runtime's, so this checks only that no command has run.
func TestQuoteDoesNotEndAnArgumentOfABatchFile(t *testing.T) {
	command := throughBatchFile(t, `"&echo>made&"`, `\"&echo>made&\"`)
	reportOf(t, command)
	if _, err := os.Stat(filepath.Join(command.Dir, "made")); err == nil {
		t.Error("an argument has run as a command")
	}
}

func TestShellLineIsLeftAsItIs(t *testing.T) {
	command := inRole("report")
	command.Args = []string{"/c", `"` + command.Name + `" "two words" %` + roleVariable + `%`}
	command.Name = "cmd"
	if given := reportOf(t, command).Args; !slices.Equal(given, []string{"two words", "report"}) {
		t.Errorf("the program got %q", given)
	}
}

func TestEnvironmentHasEachNameOnce(t *testing.T) {
	command := inRole("report")
	command.Env = map[string]string{roleVariable: "report", "NAME": "é", "name": "other"}
	env := reportOf(t, command).Env
	hasRoot := slices.ContainsFunc(env, func(entry string) bool { return strings.HasPrefix(entry, "SystemRoot=") })
	if !hasRoot || !slices.Contains(env, "NAME=é") || slices.Contains(env, "name=other") {
		t.Errorf("the environment is %q", env)
	}
}

func TestLookUp(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "bin"), 0o700); err != nil {
		t.Fatal(err)
	}
	for name := range strings.FieldsSeq(`bin\npx bin\npx.cmd bin\npx.js bin\a.exe bin\a.bat bin\v3.1.exe b.exe`) {
		writeFile(t, filepath.Join(dir, name), "")
	}
	cases := []struct{ name, extensions, want string }{
		{name: "npx", extensions: ".JS;.CMD", want: `bin\npx.cmd`},
		{name: "a", want: `bin\a.exe`},
		{name: "a", extensions: ".BAT;.EXE", want: `bin\a.bat`},
		{name: "a.bat", want: `bin\a.bat`},
		{name: "v3.1", want: `bin\v3.1.exe`},
		{name: "bin/a", want: `bin\a.exe`},
		{name: `bin\a.bat. `, want: `bin\a.bat`},
		{name: `.\b`, want: "b.exe"},
		{name: "b"},
	}
	for _, c := range cases {
		command := Command{Name: c.name, Dir: dir, Env: map[string]string{"Path": `;"bin"`, "PathExt": c.extensions}}
		path, _ := command.Executable()
		if strings.TrimPrefix(path, dir+`\`) != c.want {
			t.Errorf("%q with %q is %q, want %q", c.name, c.extensions, path, c.want)
		}
	}
}

func TestBadCommandsAreRefused(t *testing.T) {
	dir := t.TempDir()
	writeFile(t, filepath.Join(dir, "a.cmd"), "")
	writeFile(t, filepath.Join(dir, "a.exe"), "text")
	cases := map[string]Command{
		"not found in PATH":     {Name: "no-such-program"},
		"no such file":          {Name: `.\missing`},
		"working directory":     {Name: "cmd", Dir: filepath.Join(dir, "a.cmd")},
		"with a line end":       {Name: `.\a.cmd`, Dir: dir, Args: []string{"a\nb"}},
		"longer than 8191":      {Name: `.\a.cmd`, Dir: dir, Args: []string{strings.Repeat("a", 9000)}},
		"longer than 32766":     {Name: "cmd", Args: []string{strings.Repeat("a", 40000)}},
		`cannot start "./a.exe`: {Name: "./a.exe", Dir: dir},
	}
	for want, command := range cases {
		_, err := Start(command, 80, 24)
		if err == nil || !strings.Contains(fault.From(err).Message, want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
