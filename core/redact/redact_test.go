package redact_test

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/redact"
)

func TestEveryTextOfAnErrorHidesASecret(t *testing.T) {
	const secret = "hunter2"
	err := fault.New(fault.Unscripted, "no rule for %s", secret).Suggest("Try %s.", secret).With("prompt", secret)
	got := redact.Error(err, []string{secret})
	if got.Message != "no rule for *******" || got.Suggestion != "Try *******." || got.Context["prompt"] != "*******" {
		t.Errorf("got %+v", *got)
	}
}
