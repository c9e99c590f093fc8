package shell_test

import (
	"context"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
)

type params = map[string]any

// patient is a timeout that only a broken test reaches, however loaded the machine is.
const patient = 30_000

// terminal is a program in a session, with a home directory of its own.
type terminal struct {
	*testing.T
	client  *api.Client
	session int64
	home    string
}

// showsReaders reports whether the system shows what a sleeping program waits for, which macOS does not.
var showsReaders = sync.OnceValue(func() bool {
	client := api.NewRegistry(os.Environ).NewClient()
	defer client.Call(context.Background(), api.Request{Method: "close_all"})
	cat := params{"command": "cat", "settle_ms": patient}
	spawned, err := api.Invoke[*api.SpawnResult](context.Background(), client, "spawn", cat)
	return err != nil || spawned.Reason == session.Idle
})

// needReaders skips the rest of a test that only the system's word on who reads can pass.
func needReaders(t *testing.T) {
	t.Helper()
	if !showsReaders() {
		t.Skip("this system does not show who reads the terminal")
	}
}

// setup is what a test changes about a start.
type setup struct {
	// files are written into the home directory first.
	files map[string]string
	env   map[string]string
	spawn params
}

func need(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err == nil && strings.HasPrefix(program, "python") {
		err = exec.Command(path, "--version").Run() // pyenv has a shim also for a version that is not selected.
	}
	if err == nil {
		return path
	}
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s is not installed", program)
	}
	t.Skipf("%s is not installed", program)
	return ""
}

// start runs a command line, whose words have no spaces in them.
func start(t *testing.T, commandLine string, with setup) *terminal {
	t.Helper()
	argv := strings.Fields(commandLine)
	path := need(t, argv[0])
	if argv[0] == "fish4" { // A shell is recognised by its name, and this one is installed beside fish 3.
		argv[0], _ = filepath.EvalSymlinks(path)
	}
	term := &terminal{T: t, client: api.NewRegistry(os.Environ).NewClient(), home: t.TempDir()}
	for name, content := range with.files {
		term.write(name, content)
	}
	// fish would otherwise make completions from all manual pages, which takes the other tests' CPU.
	term.write(".local/share/fish/generated_completions/none", "")
	term.write(".cache/fish/generated_completions/none", "")
	env := map[string]string{"PATH": os.Getenv("PATH"), "HOME": term.home, "LANG": proc.UTF8Locale()}
	maps.Copy(env, with.env)
	spawn := params{"command": argv[0], "args": argv[1:], "base_env": env, "cwd": term.home, "timeout_ms": patient}
	maps.Copy(spawn, with.spawn)
	spawned, err := api.Invoke[*api.SpawnResult](t.Context(), term.client, "spawn", spawn)
	if err != nil {
		t.Fatal(err)
	}
	term.session = spawned.Session
	t.Cleanup(term.close)
	return term
}

func (t *terminal) close() {
	t.client.Call(t.Context(), api.Request{Method: "close_all", Params: []byte(`{"signal": "SIGKILL"}`)})
}

func (t *terminal) write(name, content string) {
	path := filepath.Join(t.home, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		t.Fatal(err)
	}
}

func call[R any](t *terminal, method string, given ...params) (R, error) {
	all := params{"session": t.session}
	for _, more := range given {
		maps.Copy(all, more)
	}
	return api.Invoke[R](t.Context(), t.client, method, all)
}

func (t *terminal) must(method string, given params) {
	t.Helper()
	if _, err := call[any](t, method, given); err != nil {
		t.Fatal(err)
	}
}

func (t *terminal) exec(line string, options ...params) *api.ExecResult {
	t.Helper()
	result, err := call[*api.ExecResult](t, "exec", append(options, params{"input": line})...)
	if err != nil {
		t.Fatalf("%q: %v", line, err)
	}
	return result
}

func (t *terminal) fail(line string, result *api.ExecResult, wanted string) {
	t.Helper()
	t.Fatalf("%q gave %q (finished %v, waiting %v at %q), want %s\n%s", line, result.Output, result.Finished,
		result.Waiting, result.Prompt, wanted, screenText(result))
}

// runs checks that a line finishes with exactly some output.
func (t *terminal) runs(line, output string, options ...params) *api.ExecResult {
	t.Helper()
	result := t.exec(line, options...)
	if !result.Finished || result.Waiting || result.Output != output {
		t.fail(line, result, "it finished with "+strconv.Quote(output))
	}
	return result
}

// runsWith is runs for output that has a text among other things.
func (t *terminal) runsWith(line, text string) *api.ExecResult {
	t.Helper()
	result := t.exec(line)
	if !result.Finished || !strings.Contains(result.Output, text) {
		t.fail(line, result, "it finished with "+text)
	}
	return result
}

func (t *terminal) exitsWith(line string, code int) {
	t.Helper()
	result := t.exec(line)
	if !result.Finished || result.ExitCode == nil || *result.ExitCode != code {
		t.Fatalf("%q gave %+v, want the exit code %d\n%s", line, result, code, screenText(result))
	}
}

// waits checks that a line comes to wait for input, with exactly some output.
func (t *terminal) waits(line, output string, options ...params) {
	t.Helper()
	if result := t.waitsAnyhow(line, options...); result.Output != output {
		t.fail(line, result, "the output "+output)
	}
}

func (t *terminal) waitsAnyhow(line string, options ...params) *api.ExecResult {
	t.Helper()
	result := t.exec(line, options...)
	if result.Finished || !result.Waiting || result.ExitCode != nil {
		t.fail(line, result, "it waiting")
	}
	return result
}

func (t *terminal) refuses(line string, code fault.Code, mention string, options ...params) {
	t.Helper()
	_, err := call[any](t, "exec", append(options, params{"input": line})...)
	if err == nil || fault.From(err).Code != code || !strings.Contains(fault.From(err).Headline(), mention) {
		t.Fatalf("%q gave %v, want %s with %q", line, err, code, mention)
	}
}

func screenText(result *api.ExecResult) string {
	return strings.TrimSpace(strings.Join(result.Screen.Lines, "\n"))
}

// onEach runs a test in parallel for each of some command lines.
func onEach(t *testing.T, commandLines []string, with setup, test func(*terminal)) {
	t.Parallel()
	for _, commandLine := range commandLines {
		t.Run(commandLine, func(t *testing.T) {
			t.Parallel()
			test(start(t, commandLine, with))
		})
	}
}

const bash = "bash --norc --noprofile"

var (
	posixShells = []string{bash, "dash", "zsh -f"}
	allShells   = []string{bash, "dash", "zsh -f", "fish", "fish4"}
	unmarked    = setup{spawn: params{"shell_integration": false}}
)
