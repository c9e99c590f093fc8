package turn

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/thread"
)

func TestADialogIsComparedWithTheCallsThatWait(t *testing.T) {
	echoes := strings.Repeat("echo rm -rf x\n", 3)
	for name, c := range map[string]struct {
		text         string
		mayLackStart bool
		commands     []string
		// want has the indexes of the commands that the dialog may be about.
		want      []int
		truncated bool
	}{
		"whole":             {text: "Run?\ntouch a", commands: []string{"touch a"}, want: []int{0}},
		"wrapped in a box":  {text: "│ touch a-lo │\n│ ng │", commands: []string{"touch a-long"}, want: []int{0}},
		"without its start": {text: "b\nc", commands: []string{"a\nb\nc"}, want: []int{0}, truncated: true},
		"without its end":   {text: "touch a…", commands: []string{"touch a; rm b"}, want: []int{0}, truncated: true},
		"a line that the others contain": {
			text: echoes, commands: []string{"rm -rf x\n" + echoes}, want: []int{0}, truncated: true,
		},
		"a control character": {text: "ls", commands: []string{"l\x1bs"}, want: []int{0}, truncated: true},
		"the second of two":   {text: "touch ab", commands: []string{"touch a", "touch ab"}, want: []int{1}},
		"two equal calls":     {text: "ls", commands: []string{"ls", "ls"}, want: []int{0}},
		"the shorter of two":  {text: "ls", commands: []string{"rm x\nls", "ls"}, want: []int{1}},
		"either of two": {
			text: "ls", mayLackStart: true, commands: []string{"rm x\nls", "ls"}, want: []int{0, 1}, truncated: true,
		},
		"no call":              {text: "ls"},
		"no call and no start": {text: "ls", mayLackStart: true, truncated: true},
	} {
		var calls []thread.Part
		for index, command := range c.commands {
			input, _ := json.Marshal(map[string]string{"command": command, "escalate": "please"})
			calls = append(calls, thread.Part{Input: input, Output: index})
		}
		subject := findSubject(&event.Dialog{Text: c.text, MayLackStart: c.mayLackStart}, calls, []string{"escalate"})
		var got []int
		for _, call := range subject.Calls {
			got = append(got, call.Output.(int))
		}
		if !slices.Equal(got, c.want) || subject.Truncated != c.truncated {
			t.Errorf("%s: the calls are %v, and truncated is %v", name, got, subject.Truncated)
		}
	}
}

func TestWithoutATranscriptTheCallComesFromTheHook(t *testing.T) {
	r := atWork(t, Settings{})
	request := event.PermissionRequested{Kind: event.Permission, ToolName: "Run", Input: `{"command": "rm x"}`}
	r.see(request, blockedOn(event.Permission, 1), dialogMarked(0)).expect(AwaitingCall)
	r.wait(transcriptLag).expect(Asking, "Offered permission")
	if got := r.subject(); !got.Truncated || string(got.Calls[0].Input) != request.Input {
		t.Errorf("the subject is %+v", got)
	}
}
