package api_test

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/tidwall/gjson"
	"go.uber.org/goleak"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/proc"
)

func TestMain(m *testing.M) {
	// regexp2 keeps its clock running for a while after a search.
	goleak.VerifyTestMain(m, goleak.IgnoreAnyFunction("github.com/dlclark/regexp2.runClock"))
}

// patient is a timeout that only a broken test reaches, however loaded the machine is.
const patient = 30_000

var emulators = []string{"xterm", "vt10x"}

type object = map[string]any

// driver calls the method table as a front end does: with JSON in and out.
type driver struct {
	*testing.T
	registry *api.Registry
	client   *api.Client
	emulator string
}

func newDriver(t *testing.T) *driver {
	registry := api.NewRegistry(os.Environ)
	d := &driver{T: t, registry: registry, client: registry.NewClient()}
	t.Cleanup(func() { d.ok("close_all", object{"signal": "SIGKILL"}) })
	return d
}

func parallelDriver(t *testing.T) *driver {
	t.Parallel()
	return newDriver(t)
}

func onEachEmulator(t *testing.T, test func(*driver)) {
	t.Parallel()
	for _, emulator := range emulators {
		t.Run(emulator, func(t *testing.T) {
			d := parallelDriver(t)
			d.emulator = emulator
			test(d)
		})
	}
}

func (d *driver) call(ctx context.Context, method string, params any) gjson.Result {
	raw, isRaw := params.(string)
	if !isRaw {
		encoded, err := json.Marshal(params)
		if err != nil {
			d.Error(err)
		}
		raw = string(encoded)
	}
	reply := d.client.Call(ctx, api.Request{Method: method, Params: []byte(raw)}).JSON()
	if !json.Valid(reply) {
		d.Errorf("%s gave invalid JSON: %q", method, reply)
	}
	return gjson.ParseBytes(reply)
}

func (d *driver) ok(method string, params any) gjson.Result {
	d.Helper()
	reply := d.call(context.Background(), method, params)
	if !reply.Get("ok").Bool() {
		d.Fatalf("%s failed with %s: %s", method, reply.Get("error.code"), reply.Get("error.message"))
	}
	return reply.Get("result")
}

func (d *driver) fails(method string, params any, code string, mentions ...string) gjson.Result {
	d.Helper()
	return d.isError(d.call(context.Background(), method, params), code, mentions...)
}

func (d *driver) isError(reply gjson.Result, code string, mentions ...string) gjson.Result {
	d.Helper()
	failure := reply.Get("error")
	if failure.Get("code").Str != code {
		d.Fatalf("want %s, got %.600s", code, reply.Raw)
	}
	for _, text := range mentions {
		if message := failure.Get(
			"message",
		).Str + "\n" + failure.Get(
			"suggestion",
		).Str; !strings.Contains(
			message,
			text,
		) {
			d.Errorf("the error does not mention %q:\n%s", text, message)
		}
	}
	return failure
}

// equal compares a part of a result with its JSON, or a string with its text.
func (d *driver) equal(got gjson.Result, want string) {
	d.Helper()
	if got.Raw != want && (got.Type != gjson.String || got.Str != want) {
		d.Errorf("got  %s\nwant %s", got.Raw, want)
	}
}

func (d *driver) need(program string) {
	d.Helper()
	if _, err := exec.LookPath(program); err == nil {
		return
	}
	if os.Getenv("CI") == "true" {
		d.Fatalf("%s is not installed", program)
	}
	d.Skipf("%s is not installed", program)
}

// needSetsid skips a test whose script has that command, where there is none, as on macOS.
func (d *driver) needSetsid(script string) {
	d.Helper()
	if strings.Contains(script, "setsid ") {
		d.need("setsid")
	}
}

// terminal is a driver with one session.
type terminal struct {
	*driver
	id      int64
	spawned gjson.Result
}

func merged(base object, more []object) object {
	for _, extra := range more {
		maps.Copy(base, extra)
	}
	return base
}

func (d *driver) spawn(argv []string, options ...object) *terminal {
	d.Helper()
	d.need(argv[0])
	spawned := d.ok("spawn", merged(object{
		"command":    argv[0],
		"args":       argv[1:],
		"emulator":   d.emulator,
		"timeout_ms": patient,
		"settle_ms":  patient,
		"base_env": object{
			"PATH":     os.Getenv("PATH"),
			"HOME":     d.TempDir(),
			"LANG":     proc.UTF8Locale(),
			"PS1":      "$ ",
			"HISTFILE": "",
		},
	}, options))
	return &terminal{d, spawned.Get("session").Int(), spawned}
}

func (d *driver) sh(script string, options ...object) *terminal {
	d.Helper()
	d.needSetsid(script)
	return d.spawn([]string{"sh", "-c", script}, options...)
}

func (d *driver) python(script string, options ...object) *terminal {
	d.Helper()
	d.needSetsid(script)
	return d.spawn([]string{"python3", "-c", script}, merged(object{"base_env": nil}, options))
}

func (d *driver) bash(options ...object) *terminal {
	d.Helper()
	return d.spawn([]string{"bash", "--norc", "--noprofile"}, options...)
}

// printed returns the terminal of a program that has written text, as printf reads it, and ended.
func (d *driver) printed(text string, options ...object) *terminal {
	d.Helper()
	term := d.spawn([]string{"printf", text}, options...)
	term.wait(object{"exit": true})
	return term
}

// echoing runs a program that writes setup, as printf reads it, and then shows each byte that it gets.
func (d *driver) echoing(setup string, options ...object) *terminal {
	d.Helper()
	term := d.sh(`stty raw -echo; printf '`+setup+`ready '; exec cat -v`, options...)
	term.waitFor("ready")
	return term
}

func (t *terminal) with(params ...object) object { return merged(object{"session": t.id}, params) }

func (t *terminal) send(input object) gjson.Result {
	t.Helper()
	return t.ok("send", t.with(object{"settle_ms": patient}, input))
}

func (t *terminal) text(text string) gjson.Result {
	t.Helper()
	return t.send(object{"text": text})
}

func (t *terminal) press(keys ...string) gjson.Result {
	t.Helper()
	return t.send(object{"keys": keys})
}

func (t *terminal) read(options ...object) gjson.Result {
	t.Helper()
	return t.ok("read", t.with(options...))
}

func (t *terminal) wait(condition object) gjson.Result {
	t.Helper()
	return t.ok("wait", t.with(condition))
}

func (t *terminal) waitFor(text string) gjson.Result {
	t.Helper()
	return t.wait(object{"text": text})
}

func (t *terminal) close(options ...object) gjson.Result {
	t.Helper()
	return t.ok("close", t.with(options...))
}

// shows checks the whole viewport at once, without waiting.
func (t *terminal) shows(lines ...string) {
	t.Helper()
	var got []string
	for _, line := range t.read().Get("lines").Array() {
		got = append(got, line.Str)
	}
	if text, want := strings.TrimRight(strings.Join(got, "\n"), "\n"), strings.Join(lines, "\n"); text != want {
		t.Errorf("the screen shows\n%s\nwant\n%s", text, want)
	}
}

// received checks all that an echoing program has got.
func (t *terminal) received(shown string) {
	t.Helper()
	t.text("|")
	t.waitFor("|")
	t.shows("ready " + shown + "|")
}

// later runs a call in the background.
func (t *terminal) later(ctx context.Context, method string, params object) <-chan gjson.Result {
	reply := make(chan gjson.Result, 1)
	go func() { reply <- t.call(ctx, method, t.with(params)) }()
	return reply
}

func isAlive(pid int64) bool { return !errors.Is(syscall.Kill(int(pid), 0), syscall.ESRCH) }
