package tuiharness_test

import (
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

func TestAConversationWithAREPL(t *testing.T) {
	f := newFixture(t)
	shell := sdk.Option{"command": "sh", "prompt": "^> $", "env": map[string]string{"PS1": "> ", "ENV": ""}}
	id := must(f.client.LaunchAgent(t.Context(), "repl", shell, patient)).ID

	const question = `printf "Name? "; read name; echo "Hello, $name"`
	if turn := must(f.client.Ask(t.Context(), id, question)); turn.Status != "needs_answer" {
		t.Fatalf("the turn is %+v", turn)
	}
	if turn := must(f.client.Answer(t.Context(), id, "Ada")); !strings.HasSuffix(turn.Reply, "Hello, Ada") {
		t.Errorf("the turn is %+v", turn)
	}
	_, err := f.client.Approve(t.Context(), id)
	wantCode(t, err, "INVALID_INPUT")
	_, err = f.client.Deny(t.Context(), id)
	wantCode(t, err, "INVALID_INPUT")
}

func TestAQuestionTakesSeveralOptionsAndAText(t *testing.T) {
	t.Parallel()
	profile := sdk.Option{"config_file": must(filepath.Abs("../../tests/questions/e2e.toml"))}
	for want, choices := range map[string]sdk.Choices{
		"Chosen: Egg Kale; text: Corn": {Options: []string{"Kale", "Egg"}, Text: "Corn"},
		"Chosen: ; text: Corn":         {Text: "Corn"},
	} {
		t.Run(want, func(t *testing.T) {
			f := newFixture(t)
			id := must(f.client.LaunchAgent(t.Context(), "asker", profile, patient)).ID
			dialog := must(f.client.Ask(t.Context(), id, "go")).Dialog
			if dialog == nil || !dialog.Multiple || !dialog.TakesText {
				t.Fatalf("the dialog is %+v", dialog)
			}
			if turn := must(f.client.AnswerWith(t.Context(), id, choices)); turn.Reply != want {
				t.Errorf("the reply is %q", turn.Reply)
			}
		})
	}
}
