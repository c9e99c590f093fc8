package tuiharness_test

import (
	"net/http"
	"strings"
	"testing"
)

func TestAModelPlaysATranscriptUntilItIsClosed(t *testing.T) {
	f := newFixture(t)
	script := must(f.client.ScriptFromTranscript(t.Context(), "../../core/agent/model/transcript/testdata/codex.jsonl"))
	model := must(f.client.StartModel(t.Context(), script))
	if err := model.Script(t.Context(), map[string]string{"hello": "Hi"}); err != nil {
		t.Fatal(err)
	}
	for prompt, status := range map[string]int{"hello": http.StatusOK, "More": http.StatusTooManyRequests} {
		response := must(http.Post(model.URL+"/v1/responses", "", strings.NewReader(`{"input": "`+prompt+`"}`)))
		response.Body.Close()
		if response.StatusCode != status {
			t.Errorf("%s gets %s", prompt, response.Status)
		}
	}
	if requests := must(model.Requests(t.Context())); len(requests) != 2 {
		t.Errorf("the requests are %+v", requests)
	}
	if err := model.Close(t.Context()); err != nil {
		t.Fatal(err)
	}
	if _, err := model.Requests(t.Context()); err == nil {
		t.Error("the closed model still has requests")
	}
}
