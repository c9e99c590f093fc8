package tuiharness_test

import (
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

func TestExecGivesTheOutputAndTheScreen(t *testing.T) {
	f := newFixture(t)
	executed := must(f.client.Exec(t.Context(), f.shell(), "echo $((6 * 7))", patient))
	if executed.Output != "42" || !executed.Finished {
		t.Errorf("got %+v", executed)
	}
	f.shows(executed.Screen, "$ echo $((6 * 7))", "42", "$")
}

func TestExecReturnsAtAnAwaitedText(t *testing.T) {
	for name, condition := range map[string]sdk.Option{
		"text":              sdk.WaitText("port 42"),
		"pattern":           sdk.WaitRegex(`port \d+`),
		"the method's name": {"wait_text": "port 42"},
	} {
		t.Run(name, func(t *testing.T) {
			f := newFixture(t)
			executed := must(f.client.Exec(t.Context(), f.shell(), "echo port $((6 * 7)); cat", condition, patient))
			if executed.Output != "port 42" || executed.Finished {
				t.Errorf("got %+v", executed)
			}
		})
	}
}

func TestExecWaitsForTheScreenAfterwards(t *testing.T) {
	f := newFixture(t)
	id := f.shell()
	executed := must(f.client.Exec(t.Context(), id, "echo old", sdk.WaitStable(), patient))
	f.shows(executed.Screen, "$ echo old", "old", "$")
	executed = must(f.client.Exec(t.Context(), id, `printf '\033[H\033[2J'`, sdk.WaitGone("old"), patient))
	f.shows(executed.Screen, "$")
}

func TestExecKeepsItsResultWhenTheWaitAfterwardsFails(t *testing.T) {
	f := newFixture(t)
	const line = "echo last; exec true"
	executed, err := f.client.Exec(t.Context(), f.shell(), line, sdk.WaitGone("last"), patient)
	wantCode(t, err, "SESSION_EXITED")
	if executed.Output != "last" {
		t.Errorf("got %+v", executed)
	}
	f.shows(executed.Screen, "$ "+line, "last")
}

func TestAPipelineReportsEachStep(t *testing.T) {
	f := newFixture(t)
	id := f.shell()
	steps := []sdk.Step{
		{Type: "exec", Input: "echo one", TimeoutMs: 30_000},
		{Type: "wait", Text: "never", TimeoutMs: 1},
		{Type: "screenshot"},
	}
	results := must(f.client.Pipeline(t.Context(), id, steps))
	if len(results) != 3 || *results[0].Output != "one" || results[1].Code != "TIMEOUT" {
		t.Fatalf("got %+v", results)
	}
	f.shows(*results[2].Screen, "$ echo one", "one", "$")
	if results := must(f.client.Pipeline(t.Context(), id, steps, sdk.StopOnError())); len(results) != 2 {
		t.Errorf("got %+v", results)
	}
}
