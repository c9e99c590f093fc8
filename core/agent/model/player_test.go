package model

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
)

func assistant(text string) string { return fmt.Sprintf(`{"role": "assistant", "content": %q}`, text) }

func TestARuleCanBeForOneOccurrenceOfItsPrompt(t *testing.T) {
	second := rule(t, "again", Reply{Text: "second"})
	second.Occurrence = 2
	server := start(t, second, rule(t, "again", Reply{Text: "any"}))
	var history []string
	for _, want := range []string{"any", "second", "any"} {
		history = append(history, user("again"))
		if got := said(t, server, history...); got != want {
			t.Errorf("%s gets %q, not %q", history, got, want)
		}
		history = append(history, assistant(want))
	}
}

func TestAReplyUsesToolResults(t *testing.T) {
	captures := map[string]*screen.Pattern{"id": pattern(t, `id: (.*)`), "none": pattern(t, "none such")}
	for text, want := range map[string]string{
		"{{tool_result}}!":           `id: "7"!`,
		"{{id}} and {{other}}":       `"7" and {{other}}`,
		"{{!id}} {{!other}}":         "{{id}} {{!other}}",
		Escape("{{!tool_result}} a"): "{{!tool_result}} a",
		"{{none}}":                   "the script captures none with /none such/, but no tool result matches",
		"{{workspace}}":              "the script uses {{workspace}}, but the request names no directory",
	} {
		server := start(t, rule(t, "go", Reply{Text: text, Captures: captures}))
		if got := said(t, server, user("earlier"), bashCall, toolResult, user("go")); !strings.HasPrefix(got, want) {
			t.Errorf("%q becomes %q, not %q", text, got, want)
		}
	}
}

func TestACapturedTextStaysInsideItsString(t *testing.T) {
	call := Action{Tool: &Tool{Name: "Bash", Input: json.RawMessage(`{"list": ["{{tool_result}}"], "n": 1}`)}}
	server := start(t, rule(t, "go", calling(Action{Command: "ls"}), calling(call)))
	_, response := post(t, server.URL+anthropicURL, messages(user("go"), bashCall, toolResult))
	if got := response.Get("content.0.input").Raw; got != `{"list":["id: \"7\""],"n":1}` {
		t.Errorf("the input is %s", got)
	}
}

func TestAToolMustBeOnOffer(t *testing.T) {
	const searching = `{"tools": [{"name": "ToolSearch"}], "system": "Deferred:\nWebFetch\nWebSearch",
		"messages": [{"role": "user", "content": "go"}]}`
	for _, c := range []struct {
		tool      Tool
		isOffered bool
	}{
		{Tool{Name: "ToolSearch"}, true},
		{Tool{Name: "WebFetch"}, true},
		{Tool{Name: "Web"}, false},
		{Tool{Name: "ToolSearch", Namespace: "other"}, false},
		{Tool{Name: "Web", Force: true}, true},
	} {
		c.tool.Input = json.RawMessage("{}")
		server := start(t, rule(t, "go", calling(Action{Tool: &c.tool})))
		_, response := post(t, server.URL+anthropicURL, searching)
		isCalled := response.Get("content.0.name").Str == c.tool.Name
		if failure := server.TakeUnscripted(); isCalled != c.isOffered || isCalled != (failure == nil) {
			t.Errorf("%+v gives %s and the failure %v", c.tool, response.Raw, failure)
		}
	}
}

func TestAnEditBecomesAPatchOfWholeLines(t *testing.T) {
	dir := t.TempDir()
	content := []byte("one two\r\nthree\r\ntwice twice\r\nend\r\n")
	if err := os.WriteFile(filepath.Join(dir, "a.txt"), content, 0o600); err != nil {
		t.Fatal(err)
	}
	body := fmt.Sprintf(`{"tools": [{"type": "custom", "name": "apply_patch"}], "input": "go", "instructions": %q}`,
		"<cwd>"+dir+"</cwd>")
	for _, c := range []struct{ old, new, want string }{
		{"two", "2", "@@\n-one two\n+one 2\n***"},
		{"two\nth", "", "@@\n-one two\n-three\n+one ree\n***"},
		{"three\n", "", "@@\n-three\n-twice twice\n+twice twice\n***"},
		{"end\n", "last\n", "@@\n-end\n+last\n***"},
		{"absent", "x", "@@\n-absent\n+x\n***"},
		{"twice", "x", "which has it 2 times"},
	} {
		server := start(t, rule(t, "go", calling(Action{Edit: &Edit{"a.txt", c.old, c.new}})))
		_, response := post(t, server.URL+responsesURL, body)
		if got := response.Get("[output.0.input,error.message].0").Str; !strings.Contains(got, c.want) {
			t.Errorf("replacing %q gives %q", c.old, got)
		}
	}
}

func TestCodexGoesOnAfterItsPlanIsApproved(t *testing.T) {
	const planMode = `{"role": "developer", "content": "Wrap it in <proposed_plan>."}`
	server := start(t, rule(t, "design", calling(Action{Plan: "Steps"}), Reply{Text: "Built"}))
	next := func(history ...string) string {
		_, response := post(t, server.URL+responsesURL, items(history...))
		return response.Get("output.0.content.0.text").Str
	}
	proposal := next(planMode, user("design"))
	if outside := next(user("design")); proposal != "<proposed_plan>\nSteps\n</proposed_plan>" || outside != "Steps" {
		t.Errorf("the plan is %q in plan mode, and %q outside", proposal, outside)
	}
	approved := []string{planMode, user("design"), assistant(proposal), user(planApproval)}
	if got := next(approved...); got != "Built" {
		t.Errorf("the approval gets %q", got)
	}
	server.Add([]Rule{rule(t, "Implement", Reply{Text: "Its own"})})
	if got := next(approved...); got != "Its own" {
		t.Errorf("an approval with a rule gets %q", got)
	}
}

func TestAnEmptyHistoryIsAnUnscriptedPrompt(t *testing.T) {
	server := start(t)
	_, response := post(t, server.URL+responsesURL, items())
	if got := response.Get("error.message").Str; !strings.Contains(got, `no reply to the prompt ""`) {
		t.Errorf("the response is %s", response.Raw)
	}
}
