package tuitest

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/audit"
)

// Audit checks what every terminal program should get right, and fails the test with each finding. It takes
// [WithArgs], [WithDir], [WithEnv], [WithSize], [WithQuit] and [WithChecks].
func Audit(t testing.TB, command string, options ...Option) {
	t.Helper()
	report, err := invoke[*api.AuditReport]("audit", withOptions(params{"command": command}, options))
	if err != nil {
		t.Fatal(explain(err))
	}
	var findings []string
	for _, check := range report.Checks {
		if check.Status == audit.Fail {
			findings = append(findings, check.Name+": "+check.Detail, check.Fix)
		}
	}
	if len(findings) > 0 {
		t.Fatal(strings.Join(findings, "\n"))
	}
}

// WithQuit names the keys that end an audited program. Each word is the name of a key, or else a text to type.
func WithQuit(keys ...string) Option { return set("quit", keys) }

// WithChecks has an audit run only the checks with these names.
func WithChecks(names ...string) Option { return set("checks", names) }
