package cli

import (
	"strings"
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
)

func TestADaemonOfAnotherVersionIsExplained(t *testing.T) {
	failure := fault.From(CheckVersion(sdk.Status{Version: "0.0.1", Pid: 7}))
	if !strings.Contains(failure.Message, "(pid 7) is version 0.0.1") {
		t.Errorf("the message is %q", failure.Message)
	}
	if !strings.Contains(failure.Suggestion, "daemon stop") {
		t.Errorf("the suggestion is %q", failure.Suggestion)
	}
}
