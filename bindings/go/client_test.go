package tuiharness_test

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
)

func TestCallReachesAnyMethod(t *testing.T) {
	f := newFixture(t)
	var info struct{ Version string }
	f.ok(f.client.Call(t.Context(), "info", nil, &info))
	if info.Version != api.Version {
		t.Errorf("got %+v", info)
	}
	wantCode(t, f.client.Call(t.Context(), "no_such_method", nil, nil), "VALIDATION_ERROR")
	wantCode(t, f.client.Call(t.Context(), "read", sdk.Params{"session": 99}, nil), "SESSION_NOT_FOUND")
}

func TestCallOnLetsLaterParametersReplaceEarlierOnes(t *testing.T) {
	f := newFixture(t)
	id := f.echoing("")
	f.ok(f.client.CallOn(t.Context(), id, "send", nil, sdk.Params{"text": "first"}, sdk.Params{"text": "second"}))
	f.received(id, "second")
}

func TestTextThatIsNotUTF8IsRefused(t *testing.T) {
	f := newFixture(t)
	_, err := f.client.Create(t.Context(), "cat", "caf\xe9")
	wantCode(t, err, "VALIDATION_ERROR")
	id := f.echoing("")
	wantCode(t, f.client.Type(t.Context(), id, "caf\xe9"), "VALIDATION_ERROR")
	f.received(id, "")
}

func TestEndingTheContextCancelsACall(t *testing.T) {
	f := newFixture(t)
	id := f.echoing("")
	short, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := f.client.Wait(short, id, sdk.WaitExit(), patient)
	wantCode(t, err, "CANCELLED")
	if !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("%v does not wrap the context's error", err)
	}
	f.received(id, "")
}

func TestOnlySomeErrorsAreRetryable(t *testing.T) {
	f := newFixture(t)
	id := f.echoing("")
	_, timeout := f.client.Wait(t.Context(), id, sdk.WaitText("never"), sdk.WithTimeout(1))
	badKey := f.client.Press(t.Context(), id, "Entr")
	for _, c := range []struct {
		err       error
		code      string
		retryable bool
	}{{timeout, "TIMEOUT", true}, {badKey, "INVALID_KEY", false}, {io.EOF, "", false}, {nil, "", false}} {
		wantCode(t, c.err, c.code)
		if sdk.IsRetryable(c.err) != c.retryable {
			t.Errorf("%v: retryable is not %v", c.err, c.retryable)
		}
	}
}
