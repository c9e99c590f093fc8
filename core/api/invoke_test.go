package api_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

func TestInvokeTakesNilParams(t *testing.T) {
	d := parallelDriver(t)
	result, err := api.Invoke[*api.InfoResult](t.Context(), d.client, "info", nil)
	if err != nil || result.Version != api.Version {
		t.Fatalf("got %+v, %v", result, err)
	}
}

func TestInvokeRefusesAWrongResultTypeBeforeTheMethodRuns(t *testing.T) {
	d := parallelDriver(t)
	params := object{"command": "cat"}
	_, byValue := api.Invoke[api.SpawnResult](t.Context(), d.client, "spawn", params)
	_, ofAnother := api.Invoke[*api.WaitResult](t.Context(), d.client, "spawn", params)
	_, asInterface := api.Invoke[error](t.Context(), d.client, "spawn", params)
	for _, err := range []error{byValue, ofAnother, asInterface} {
		if err == nil || fault.From(err).Code != fault.Validation ||
			!strings.Contains(err.Error(), "*api.SpawnResult") {
			t.Errorf("want an error that names the right type, got %v", err)
		}
	}
	d.equal(d.ok("list", "").Get("sessions.#"), "0")
}

func TestInvokeReportsParamsThatAreNotJSON(t *testing.T) {
	d := parallelDriver(t)
	_, err := api.Invoke[any](t.Context(), d.client, "spawn", object{"command": make(chan int)})
	if err == nil || fault.From(err).Code != fault.Validation {
		t.Errorf("got %v", err)
	}
}

func TestTheEnvironmentIsReadOnlyWhileTheCallerIsInStart(t *testing.T) {
	t.Parallel()
	var inStart atomic.Bool
	var reads atomic.Int32
	client := api.NewRegistry(func() []string {
		if !inStart.Load() {
			t.Error("the environment was read after Start had returned")
		}
		reads.Add(1)
		return []string{"PATH=" + os.Getenv("PATH"), "CI=true", "PS1=> "}
	}).NewClient()
	defer client.Call(context.Background(), api.Request{Method: "close_all"})

	missing := filepath.Join(t.TempDir(), "missing.txt")
	for _, test := range []struct {
		method, params string
		code           fault.Code
	}{
		{"spawn", `{"command": "cat"}`, ""},
		{"snapshot", `{"session": 1, "path": "` + missing + `"}`, fault.AssertionFailed},
		{"agent_launch", `{"command": "sh", "prompt": "> $"}`, ""},
		{"agent_auth", `{"agent": "none such"}`, fault.Validation},
	} {
		before := reads.Load()
		inStart.Store(true)
		_, rest := client.Start(api.Request{Method: test.method, Params: []byte(test.params)})
		inStart.Store(false)
		var code fault.Code
		if reply := rest(t.Context()); !reply.OK {
			code = reply.Error.Code
		}
		if code != test.code || reads.Load() != before+1 {
			t.Errorf("%s gave %q after %d reads, want %q after 1", test.method, code, reads.Load()-before, test.code)
		}
	}
}

func TestFindTakesANameOrAHandle(t *testing.T) {
	d := parallelDriver(t)
	d.sh("cat")
	d.sh("cat", object{"name": "editor"})
	for _, name := range []string{"editor", "2", "00000002"} {
		d.equal(d.ok("find", object{"name": name}).Get("session"), "2")
	}
	d.fails("find", object{"name": "editr"}, "SESSION_NOT_FOUND", `did you mean "editor"`)
	d.fails("find", object{"name": ""}, "SESSION_NOT_FOUND")
	d.fails("find", object{"name": "3"}, "SESSION_NOT_FOUND", "no session 3")
}
