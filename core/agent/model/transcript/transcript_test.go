package transcript

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

func convertFiles(t *testing.T, contents map[string]string) (string, error) {
	dir := t.TempDir()
	for name, content := range contents {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	script, err := Convert(filepath.Join(dir, "main.jsonl"))
	return string(script), err
}

// Each transcript in testdata has its script beside it.
func TestEachFormatBecomesItsScript(t *testing.T) {
	scripts, _ := filepath.Glob("testdata/*.script.json")
	if len(scripts) != len(formats) {
		t.Fatalf("there are %d samples for %d formats", len(scripts), len(formats))
	}
	for _, path := range scripts {
		want, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		got, err := Convert(strings.TrimSuffix(path, ".script.json") + ".jsonl")
		if err != nil || string(got) != gjson.GetBytes(want, "@ugly").Raw {
			t.Errorf("%s should be %s, and the error is %v", path, got, err)
		}
	}
}

const (
	prompt   = `{"type": "user", "message": {"role": "user", "content": "go"}}`
	response = `{"type": "assistant", "message": {"role": "assistant", "content": "Hi"}}`
)

func TestAFileMayBeSavedInAnyWayAndStillGrow(t *testing.T) {
	content := "\ufeff" + prompt + "\r\n\r\n" + response + "\r\n" + `{"type": "us`
	got, err := convertFiles(t, map[string]string{"main.jsonl": content})
	if err != nil || got != `[{"prompt":"go","replies":[{"text":"Hi"}]}]` {
		t.Errorf("the script is %s, and the error %v", got, err)
	}
}

func TestSubagentsGetRulesToo(t *testing.T) {
	session := prompt + "\n" + response
	child := strings.Replace(session, "go", "task", 1)
	got, err := convertFiles(t, map[string]string{"main.jsonl": session, "main/subagents/agent-1.jsonl": child})
	if err != nil || gjson.Get(got, "#.prompt").Raw != `["go","task"]` {
		t.Errorf("the script is %s, and the error %v", got, err)
	}
}

func TestABadFileGetsAnErrorThatSaysWhy(t *testing.T) {
	for content, want := range map[string]string{
		"":                             "is not a transcript of a known agent",
		`{"name": "package"}`:          "is not a transcript of a known agent",
		prompt + "\nsome\n" + response: "line 2 of the transcript",
		prompt:                         "has no reply of a model",
	} {
		_, err := convertFiles(t, map[string]string{"main.jsonl": content})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives the error %v", content, err)
		}
	}
}

func TestOnlyTheWholeDirectoryBecomesAPlaceholder(t *testing.T) {
	for text, want := range map[string]string{
		"cd /app && ls /app/src": "cd {{workspace}} && ls {{workspace}}/src",
		"/app /app":              "{{workspace}} {{workspace}}",
		"It is in /app.":         "It is in {{workspace}}.",
		"/apple /app.js src/app": "/apple /app.js src/app",
		"{{workspace}}":          "{{!workspace}}",
	} {
		if got := portable(text, "/app"); got != want {
			t.Errorf("%q becomes %q, not %q", text, got, want)
		}
	}
}
