package adapter

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/screen"
)

func builtIn(t *testing.T, name string) *profile.Profile {
	p, err := profile.Load(profile.Choice{Agent: name, SearchFrom: t.TempDir()})
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func appendTo(t *testing.T, path, text string) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	if _, err := file.WriteString(text); err != nil {
		t.Fatal(err)
	}
}

func TestDialogsAreReadFromTheScreen(t *testing.T) {
	for _, c := range []struct{ agent, screen, want string }{
		{
			"claude",
			"1. old\n────\nRun it?\n╌╌\nls\n  1. Yes\n❯ 2. Yes, always  (more)\n                  about it\n  3. No",
			`"Run it?\nls" ["Yes" "Yes, always" "No"] marked 1, approval 0`,
		},
		{"claude", "old\n\n\nTrust?\n\n❯ No\n    about it\n  Yes\n", `"Trust?" ["No" "Yes"] marked 0, approval 1`},
		{"claude", "Sure?\n  Accept   ❯ Decline", `"Sure?" ["Accept" "Decline"] marked 1, approval 0`},
		{"codex", "Field 1/2\nPick\n› 1. Red\n  2. Blue", `"Pick" ["Red" "Blue"] marked 0, approval -1`},
		{"codex", "Nothing is marked\n  1. Red", "none"},
	} {
		got := "none"
		reader := dialogReader{profile: builtIn(t, c.agent), cols: 100}
		if d := reader.read(strings.Split(c.screen, "\n")); d != nil {
			got = fmt.Sprintf("%q %q marked %d, approval %d", d.Text, d.Labels(), d.Marked, d.Approval())
		}
		if got != c.want {
			t.Errorf("%q is read as %s", c.screen, got)
		}
	}
}

func TestPatternsCountRowsWithoutTheBlankOnes(t *testing.T) {
	lines := []string{"■ Out of cheese", "", "Unrecognized command '/x'", "› ", "", ""}
	want := event.ScreenChanged{Cols: 9, AtPrompt: true, Failure: "Out of cheese", UnknownCommands: []string{"/x"}}
	if got := readScreen(dialogReader{profile: builtIn(t, "codex"), cols: 9}, lines); !reflect.DeepEqual(got, want) {
		t.Errorf("the screen is read as %+v", got)
	}
}

func TestOnlyABlockedRecordOverrulesTheMainOne(t *testing.T) {
	done := screen.Status{State: "done", Starts: 2}
	for _, c := range []struct {
		records []screen.Status
		want    event.StatusReported
	}{
		{nil, event.StatusReported{}},
		{[]screen.Status{done, {ID: "a", State: "working"}}, event.StatusReported{Activity: event.Idle, Starts: 2}},
		{
			[]screen.Status{{ID: "a", State: "blocked", Kind: "question"}, done},
			event.StatusReported{Activity: event.Blocked, Starts: 2, Kind: event.Question},
		},
		{[]screen.Status{{State: "blocked", Kind: "input"}}, event.StatusReported{Activity: event.Blocked}},
		{
			[]screen.Status{{State: "blocked", Kind: "auth", Message: "401"}},
			event.StatusReported{Activity: event.Failed, Failure: "401"},
		},
	} {
		if got := readStatus(c.records); got != c.want {
			t.Errorf("%+v is read as %+v", c.records, got)
		}
	}
}

func TestWhichArgumentsMayEndInAPrompt(t *testing.T) {
	for args, want := range map[string]bool{
		"":                    false,
		"hello":               true,
		"--continue":          false,
		"--model|opus":        false,
		"--verbose|two words": true,
		`--settings|{"a": 1}`: false,
		"--verbose|--|hello":  true,
	} {
		if got := mayEndInPrompt(strings.FieldsFunc(args, func(char rune) bool { return char == '|' })); got != want {
			t.Errorf("%s gives %v", args, got)
		}
	}
}

func TestASubagentsHooksNeitherStartATurnNorNameTheTranscript(t *testing.T) {
	for fields, want := range map[string]Hook{
		`"UserPromptSubmit"`:                    {Signal: event.PromptSubmitted{}, Transcript: "t"},
		`"UserPromptSubmit", "agent_id": "a"`:   {},
		`"PermissionRequest", "agent_id": "a"`:  {Signal: event.PermissionRequested{Kind: event.Permission}},
		`"Stop", "last_assistant_message": "x"`: {Signal: event.ReplyFinished{Text: "x"}, Transcript: "t"},
		`"SessionEnd"`:                          {},
	} {
		payload := gjson.Parse(`{"transcript_path": "t", "hook_event_name": ` + fields + `}`)
		if got := ReadCommonHook(payload); !reflect.DeepEqual(got, want) {
			t.Errorf("%s is read as %+v", fields, got)
		}
	}
}

func TestTheHookLogTakesOnlyWholeObjects(t *testing.T) {
	path := filepath.Join(t.TempDir(), "hooks.jsonl")
	log := NewHookLog(path)
	if log.Read() {
		t.Error("a missing file has payloads")
	}
	appendTo(t, path, "\n[]\n{broken\n{\"hook_event_name\": \"A\"}\r\n{\"hook_event_name\"")
	log.Read()
	appendTo(t, path, ": \"B\"}\n")
	log.Read()
	if len(log.Named("")) != 2 || len(log.Named("B")) != 1 {
		t.Errorf("the payloads are %s", log.Payloads)
	}
}

// saying is a format whose every line is a text of the assistant's.
type saying struct{ Format }

func (saying) ReadRecord(line gjson.Result) []event.Record {
	return []event.Record{event.Said{Text: line.Get("text").Str}}
}

func expectSaid(t *testing.T, records []event.Record, want ...string) {
	t.Helper()
	var got []string
	for _, record := range records {
		got = append(got, record.(event.Said).Text)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestThePastOfAResumedSessionIsLeftOutOfATurn(t *testing.T) {
	path := filepath.Join(t.TempDir(), "resumed.jsonl")
	later := time.Now().Add(time.Hour).Format(time.RFC3339)
	appendTo(t, path, `{"text": "past", "timestamp": "2001-01-01T00:00:00Z"}`+"\n")
	appendTo(t, path, `{"text": "new", "timestamp": "`+later+`"}`+"\n")
	for phase, want := range map[turn.Phase][]string{turn.InTurn: {"new"}, turn.Launching: {"past", "new"}} {
		followed := newTranscripts(Setup{Profile: &profile.Profile{}, ConfigDir: t.TempDir()}, saying{})
		followed.name(path)
		expectSaid(t, followed.read(phase), want...)
	}
}

func TestWithoutHooksTheNewTranscriptOfOurDirectoryIsFound(t *testing.T) {
	config := filepath.Join(t.TempDir(), "odd [name]")
	if err := os.Mkdir(config, 0o700); err != nil {
		t.Fatal(err)
	}
	write := func(name, cwd string) {
		appendTo(t, filepath.Join(config, name+".jsonl"), fmt.Sprintf("{\"text\": %q, \"cwd\": %q}\n", name, cwd))
	}
	write("earlier", "/ours")
	setup := Setup{Profile: &profile.Profile{Transcripts: "*.jsonl"}, Dir: "/ours", ConfigDir: config}
	followed := newTranscripts(setup, saying{})
	write("another test's", "/ours2")
	write("this", "/ours")
	expectSaid(t, followed.read(turn.InTurn), "this")
}
