package thread_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/thread"
)

const startState = `{"b":"x","a":[1]}`

func set(path, value string) string {
	return `{"type":"set","path":[` + path + `],"value":` + value + `}`
}

func appendText(path, text string) string {
	return `{"type":"append-text","path":[` + path + `],"value":"` + text + `"}`
}

func frameOf(operations ...string) string {
	return "aui-state:[" + strings.Join(operations, ",") + "]\n"
}

func applyToStart(frame string) (string, error) {
	return decode("data-stream", []byte(frameOf(set("", startState))+frame))
}

func TestOperations(t *testing.T) {
	for frame, want := range map[string]string{
		frameOf(set(`"b"`, "2"), set(`"a","1","k"`, "3")):                 `{"b":2,"a":[1,{"k":3}]}`,
		frameOf(set(`"n","0"`, "1")):                                      `{"b":"x","a":[1],"n":{"0":1}}`,
		frameOf(appendText(`"b"`, `\ud83d`), appendText(`"b"`, `\ude42`)): `{"b":"x\ud83d\ude42","a":[1]}`,
	} {
		if state, err := applyToStart(frame); state != want || err != nil {
			t.Errorf("%s gives %s and %v", frame, state, err)
		}
	}
}

func TestABadFrameChangesNothing(t *testing.T) {
	tooDeep := strings.Repeat(`"k",`, thread.MaxDepth) + `"k"`
	for _, c := range []struct{ frame, failure string }{
		{frameOf(appendText(`"b"`, "y"), set(`"n","m"`, "1"), set(`"a","1"`, "1"), "{}"), "not a set"},
		{frameOf(set(`"a",0`, "1")), "leads nowhere"},
		{frameOf(set(`"a","00"`, "1")), "leads nowhere"},
		{frameOf(set(`"b","c"`, "1")), "leads nowhere"},
		{frameOf(appendText(`"new"`, "y")), "finds no text"},
		{frameOf(set(tooDeep, "1")), "deep"},
		{frameOf(strings.Repeat("[", 1<<20)), "deep"},
		{frameOf(strings.Repeat(" ", thread.MaxFrameBytes)), "longer than"},
	} {
		state, err := applyToStart(c.frame)
		if state != startState || !strings.Contains(fmt.Sprint(err), c.failure) {
			t.Errorf("%.80s gives %s and %.200v", c.frame, state, err)
		}
	}
}

func TestAResponseInTheWrongFormatIsAnError(t *testing.T) {
	for _, c := range []struct{ protocol, response, failure string }{
		{"data-stream", "data: [DONE]\n\n", "choose the protocol"},
		{"data-stream", "<html lang=a:b>\n", "not a line of a data stream"},
		{"data-stream", "0:\"text\"\n3:{\"error\":\"newer\"}\n", "newer"},
		{"assistant-transport", "event: ping\ndata: {}\n\n", "named"},
		{"assistant-transport", "aui-state:[]\n", "without [DONE]"},
	} {
		if _, err := decode(c.protocol, []byte(c.response)); !strings.Contains(fmt.Sprint(err), c.failure) {
			t.Errorf("%q gives %v", c.response, err)
		}
	}
}

func TestAByteOrderMarkIsSkippedHoweverItIsSplit(t *testing.T) {
	for name, protocol := range thread.Protocols {
		frame := must((&thread.Encoder{Protocol: protocol}).State(1))
		for _, pieces := range splitsOf([]byte("\ufeff" + string(frame) + protocol.End)) {
			if state, err := decode(name, pieces...); state != "1" || err != nil {
				t.Fatalf("%q gives %s and %v", pieces, state, err)
			}
		}
	}
}

func TestALineShorterThanAByteOrderMarkIsNotHeldBack(t *testing.T) {
	decoder := &thread.Decoder{Protocol: thread.Protocols["data-stream"]}
	if _, err := decoder.Write([]byte("x\n")); !strings.Contains(fmt.Sprint(err), "not a line") {
		t.Errorf("got %v", err)
	}
}
