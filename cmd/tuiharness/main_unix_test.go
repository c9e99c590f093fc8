//go:build linux || darwin

package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"

	"github.com/coder/websocket"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/tidwall/gjson"
	"golang.org/x/text/encoding/unicode"

	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/proc"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"tuiharness": main}) }

// noRaceDelay keeps a binary that was built with -race from sleeping for a second at its exit.
const noRaceDelay = "GORACE=atexit_sleep_ms=0"

func TestScripts(t *testing.T) {
	questionsDir := local.Absolute("../../tests/questions")
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			stateDir := "TUIHARNESS_STATE_DIR=" + filepath.Join(env.WorkDir, "s") // A socket's path must be short.
			env.Vars = append(env.Vars, "HOME="+env.WorkDir, stateDir, "LANG="+proc.UTF8Locale(), noRaceDelay)
			env.Setenv("QUESTIONS", questionsDir)
			env.Values["T"] = env.T()
			env.Defer(func() {
				stop := exec.Command("tuiharness", "daemon", "stop")
				stop.Env = []string{stateDir, "TUIHARNESS_TOKEN=secret", noRaceDelay}
				if output, err := stop.CombinedOutput(); err != nil {
					t.Errorf("the daemon did not stop: %s", output)
				}
			})
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"need": need, "exits": exits, "keep": keep, "sigkill": sigkill, "utf16": toUTF16,
			"awnping": awnPing, "awnstop": awnStop, "mode": mode,
		},
	})
}

// need PROGRAM skips the script without the program or, under CI, fails it.
func need(ts *testscript.TestScript, _ bool, args []string) {
	if _, err := exec.LookPath(args[0]); err == nil {
		return
	}
	if os.Getenv("CI") == "true" {
		ts.Fatalf("%s is not installed", args[0])
	}
	ts.Value("T").(testscript.T).Skip(args[0] + " is not installed")
}

// exits CODE ARGS... runs tuiharness and checks its exit code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec("tuiharness", args[1:]...); err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v", err)
	}
}

// keep NAME PATH sets a variable from the JSON on standard output.
func keep(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], gjson.Get(ts.ReadFile("stdout"), args[1]).String())
}

// sigkill PID kills a process and waits for its end.
func sigkill(ts *testscript.TestScript, _ bool, args []string) {
	signalAndWait(ts, args[0], syscall.SIGKILL)
}

// awnstop FILE interrupts the process of a PID file, as awn's "daemon stop" does, and waits for its end.
func awnStop(ts *testscript.TestScript, _ bool, args []string) {
	signalAndWait(ts, ts.ReadFile(args[0]), syscall.SIGINT)
}

// awnping SOCKET makes one call in awn's protocol.
func awnPing(ts *testscript.TestScript, _ bool, args []string) {
	ctx := context.Background()
	client := &http.Client{Transport: &http.Transport{DialContext: local.Dialer(ts.MkAbs(args[0]))}}
	socket, _, err := websocket.Dial(ctx, "ws://localhost/", &websocket.DialOptions{HTTPClient: client})
	ts.Check(err)
	defer socket.CloseNow()
	ts.Check(socket.Write(ctx, websocket.MessageText, []byte(`{"jsonrpc":"2.0","id":1,"method":"ping"}`)))
	_, _, err = socket.Read(ctx)
	ts.Check(err)
}

func signalAndWait(ts *testscript.TestScript, process string, signal syscall.Signal) {
	pid, err := strconv.Atoi(process)
	ts.Check(err)
	awaitExit := watchExit(ts, pid)
	ts.Check(syscall.Kill(pid, signal))
	for {
		err := awaitExit()
		if !errors.Is(err, syscall.EINTR) {
			ts.Check(err)
			return
		}
	}
}

// mode FILE prints a file's permissions in octal, which stat(1) does with other flags on each system.
func mode(ts *testscript.TestScript, _ bool, args []string) {
	info, err := os.Stat(ts.MkAbs(args[0]))
	ts.Check(err)
	_, err = fmt.Fprintf(ts.Stdout(), "%o\n", info.Mode().Perm())
	ts.Check(err)
}

// utf16 FILE saves a file again as PowerShell would.
func toUTF16(ts *testscript.TestScript, _ bool, args []string) {
	encoded, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(ts.ReadFile(args[0]))
	ts.Check(err)
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(encoded), 0o600))
}
