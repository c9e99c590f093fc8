package tuiharness_test

import (
	"strings"
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

func errorOf[T any](_ T, err error) error { return err }

func TestTwoValuesForOneParameterAreRefusedBeforeAnyInput(t *testing.T) {
	f := newFixture(t)
	ctx, c := t.Context(), f.client
	id := f.echoing("")
	typing := []sdk.Step{{Type: "type", Text: "x"}}
	for name, err := range map[string]error{
		"two texts":        errorOf(c.Wait(ctx, id, sdk.WaitText("never"), sdk.WaitText("ready"))),
		"two patterns":     errorOf(c.Wait(ctx, id, sdk.WaitRegex("never"), sdk.WaitRegex("ready"))),
		"two gone texts":   errorOf(c.Wait(ctx, id, sdk.WaitGone("ready"), sdk.WaitGone("never"))),
		"two kinds":        errorOf(c.Wait(ctx, id, sdk.WaitText("ready"), sdk.WaitStable())),
		"two sessions":     errorOf(c.Screenshot(ctx, id, sdk.Option{"session": 99})),
		"exec, two texts":  errorOf(c.Exec(ctx, id, "x", sdk.WaitText("never"), sdk.WaitText("x"))),
		"exec, two names":  errorOf(c.Exec(ctx, id, "x", sdk.Option{"wait_text": "never"}, sdk.WaitText("x"))),
		"exec, two kinds":  errorOf(c.Exec(ctx, id, "x", sdk.WaitText("x"), sdk.WaitRegex("x"))),
		"exec, two gone":   errorOf(c.Exec(ctx, id, "x", sdk.WaitGone("a"), sdk.WaitGone("b"))),
		"exec, two waits":  errorOf(c.Exec(ctx, id, "x", sdk.WaitGone("a"), sdk.WaitStable())),
		"exec, two lines":  errorOf(c.Exec(ctx, id, "x", sdk.Option{"input": "y"})),
		"type, a wait":     c.Type(ctx, id, "x", sdk.WaitText("y")),
		"input, two bytes": c.Input(ctx, id, "x", sdk.Option{"base64": "eQ=="}),
		"choose":           c.Choose(ctx, id, "x", sdk.Option{"label": "y"}),
		"pipeline":         errorOf(c.Pipeline(ctx, id, typing, sdk.Option{"steps": nil})),
	} {
		t.Run(name, func(t *testing.T) { wantCode(t, err, "VALIDATION_ERROR") })
	}
	f.received(id, "")
}

func TestARefusalDoesNotRepeatASecret(t *testing.T) {
	f := newFixture(t)
	err := f.client.Type(t.Context(), f.echoing(""), "hunter2", sdk.Option{"secret": true}, sdk.WaitText("y"))
	if err == nil || strings.Contains(err.Error(), "hunter2") {
		t.Errorf("got %v", err)
	}
}

func TestTheSameValueMayBeGivenTwice(t *testing.T) {
	f := newFixture(t)
	ready := sdk.WaitText("ready")
	options := []sdk.Option{ready, ready, sdk.WithScrollback(3), {"scrollback": int64(3)}}
	f.shows(must(f.client.Wait(t.Context(), f.echoing(""), options...)), "ready:")
}

func TestTheLastTimeoutCounts(t *testing.T) {
	f := newFixture(t)
	id := f.shell()
	_, err := f.client.Wait(t.Context(), id, sdk.WaitText("never"), patient, sdk.WithTimeout(7))
	wantCode(t, err, "TIMEOUT")
	if !strings.Contains(err.Error(), "after 7 ms") {
		t.Errorf("got %v", err)
	}
	invalid := sdk.WithTimeout(-1)
	wantCode(t, errorOf(f.client.Exec(t.Context(), id, "true", patient, invalid)), "VALIDATION_ERROR")
	f.ok(errorOf(f.client.Exec(t.Context(), id, "true", sdk.WaitStable(), invalid, patient)))
}

func TestALaterOptionOverridesADefault(t *testing.T) {
	f := newFixture(t)
	screen, err := f.client.Screenshot(t.Context(), f.echoing(""), sdk.WithFull(), sdk.WithDiff())
	f.ok(err)
	if screen.Lines != nil || len(screen.Changes) == 0 {
		t.Errorf("got %+v", screen)
	}
}
