package thread

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
	"pgregory.net/rapid"
)

// decode returns the state after a response, and why it failed.
func decode(protocol string, pieces ...[]byte) (state string, err error) {
	document, _ := NewDocument([]byte(defaultState))
	decoder := &Decoder{Protocol: Protocols[protocol], Document: document}
	for _, piece := range pieces {
		if _, err = decoder.Write(piece); err != nil {
			return string(document.JSON()), err
		}
	}
	return string(document.JSON()), decoder.Close()
}

func toJSON(t testing.TB, value any) gjson.Result {
	encoded, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return gjson.ParseBytes(encoded)
}

// outline is a view with ids in place of messages, as the vectors have it.
func outline(transcript gjson.Result) map[string]any {
	subagents := map[string]any{}
	for call, inner := range transcript.Get("subagents").ForEach {
		subagents[call.Str] = outline(inner)
	}
	return map[string]any{"messages": transcript.Get("messages.#.id").Value(), "subagents": subagents}
}

func vectors(t testing.TB) (cases []gjson.Result, streams [][]byte) {
	expected, err := os.ReadFile("testdata/expected.json")
	cases = gjson.GetBytes(expected, "cases").Array()
	if len(cases) != 21 {
		t.Fatalf("there are %d cases: %v", len(cases), err)
	}
	for _, c := range cases {
		stream, err := os.ReadFile("testdata/" + c.Get("file").Str)
		if err != nil {
			t.Fatal(err)
		}
		streams = append(streams, stream)
	}
	return cases, streams
}

func TestTheVectorsPassHoweverTheyAreSplit(t *testing.T) {
	cases, streams := vectors(t)
	for index, c := range cases {
		t.Run(c.Get("file").Str, func(t *testing.T) {
			stream := streams[index]
			var splits [][][]byte
			for at := range stream {
				splits = append(splits, [][]byte{stream[:at], stream[at:]}, slices.Collect(slices.Chunk(stream, at+1)))
			}
			for _, pieces := range splits {
				state, err := decode(c.Get("protocol").Str, pieces...)
				loop := Loop{Reconnect: true}
				if request := loop.Tick().Start; err != nil {
					loop.End(request.Number, err.Error())
				} else {
					loop.End(request.Number, "")
				}
				shown, showErr := loop.Show([]byte(state))
				if showErr != nil {
					t.Fatal(showErr)
				}
				got := toJSON(t, shown)
				if (err != nil) != c.Get("requestFails").Bool() || shown.Status != c.Get("clientStatus").Str ||
					!reflect.DeepEqual(got.Get("state").Value(), c.Get("finalState").Value()) {
					t.Fatalf("in %d pieces: %v\n%s", len(pieces), err, got.Raw)
				}
				want := c.Get(`{"messages":mainTranscript,"subagents":subagents}`).Value()
				if c.Get("mainTranscript").Exists() && !reflect.DeepEqual(any(outline(got)), want) {
					t.Fatalf("the view is %v, not %v", outline(got), want)
				}
			}
		})
	}
}

func TestOperations(t *testing.T) {
	const start = `aui-state:[{"type":"set","path":[],"value":{"b":"x","a":[1]}}]` + "\n"
	deep := strings.Repeat(`"k",`, MaxDepth)
	for _, c := range []struct{ frame, state, failure string }{
		{`{"type":"set","path":["b"],"value":2},{"type":"set","path":["a","1","k"],"value":3}`, `{"b":2,"a":[1,{"k":3}]}`, ""},
		{`{"type":"set","path":["n","0"],"value":1}`, `{"b":"x","a":[1],"n":{"0":1}}`, ""},
		{`{"type":"append-text","path":["b"],"value":"\ud83d"},{"type":"append-text","path":["b"],"value":"\ude42"}`, `{"b":"x\ud83d\ude42","a":[1]}`, ""},
		{`{"type":"append-text","path":["b"],"value":"y"},{"type":"set","path":["n","m"],"value":1},{"type":"set","path":["a","1"],"value":1},{}`, "", "not a set"},
		{`{"type":"set","path":["a",0],"value":1}`, "", "leads nowhere"},
		{`{"type":"set","path":["a","00"],"value":1}`, "", "leads nowhere"},
		{`{"type":"set","path":["b","c"],"value":1}`, "", "leads nowhere"},
		{`{"type":"set","path":[` + deep + `"k"],"value":1}`, "", "deep"},
		{strings.Repeat("[", 1<<20), "", "deep"},
		{strings.Repeat(" ", MaxFrameBytes), "", "longer than"},
	} {
		state, err := decode("data-stream", []byte(start+"aui-state:["+c.frame+"]\n"))
		if c.failure != "" {
			c.state = `{"b":"x","a":[1]}`
		}
		if state != c.state || (err != nil) != (c.failure != "") || !strings.Contains(fmt.Sprint(err), c.failure) {
			t.Errorf("%.80s gives %s and %.200v", c.frame, state, err)
		}
	}
}

func TestAResponseInTheWrongFormatIsAnError(t *testing.T) {
	for _, c := range [][3]string{
		{"data-stream", "data: [DONE]\n\n", "choose the protocol"},
		{"data-stream", "<html lang=a:b>\n", "not a line of a data stream"},
		{"data-stream", "0:\"text\"\n3:{\"error\":\"newer\"}\n", "newer"},
		{"assistant-transport", "event: ping\ndata: {}\n\n", "named"},
		{"assistant-transport", "aui-state:[]\n", "without [DONE]"},
	} {
		if _, err := decode(c[0], []byte(c[1])); !strings.Contains(fmt.Sprint(err), c[2]) {
			t.Errorf("%q gives %v", c[1], err)
		}
	}
}

func TestAViewSurvivesCycles(t *testing.T) {
	message := func(id, parent, call string) Message {
		m := Message{ID: id, Parts: []Part{{Type: ToolPart, ToolCallID: call}}}
		if parent != "" {
			m.ParentID = &parent
		}
		return m
	}
	shown := Messages{
		message("root", "", "t"), message("inner", "t", "t"), message("x", "y", ""), message("y", "x", ""), message("root", "root", "root"),
	}.View()
	want := `{"messages":["root","root"],"subagents":{"t":{"messages":["inner"],"subagents":{}}}}`
	if got := toJSON(t, outline(toJSON(t, shown))).Raw; got != want {
		t.Errorf("got %s", got)
	}
}

func anyJSON(depth int) *rapid.Generator[any] {
	scalars := rapid.SampledFrom([]any{nil, 1, true, "", "a", "a\"", "a\"\n<🙂", "b"})
	if depth == 0 {
		return scalars
	}
	keys := rapid.SampledFrom([]string{"a", "b", "0", "constructor"})
	return rapid.OneOf(scalars, rapid.SliceOfN(anyJSON(depth-1), 0, 3).AsAny(), rapid.MapOf(keys, anyJSON(depth-1)).AsAny())
}

func TestWhatIsEncodedDecodesToTheSameStates(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		name := rapid.SampledFrom([]string{"data-stream", "assistant-transport"}).Draw(r, "protocol")
		encoder := &Encoder{Protocol: Protocols[name]}
		var stream []byte
		for _, state := range rapid.SliceOfN(anyJSON(3), 1, 6).Draw(r, "states") {
			frame, err := encoder.State(state)
			stream = slices.Concat(stream, frame, []byte(encoder.Keepalive))
			got, decodeErr := decode(name, stream, []byte(encoder.End))
			if want := toJSON(t, state).Raw; got != want || err != nil || decodeErr != nil {
				r.Fatalf("got %s, want %s: %v %v\n%s", got, want, err, decodeErr, stream)
			}
			if strings.Contains(string(frame), `"constructor"]`) || strings.Contains(string(frame), `"constructor",`) {
				r.Fatalf("a path has a refused segment: %s", frame)
			}
		}
	})
}

func TestAGrowingTextIsAppended(t *testing.T) {
	encoder := &Encoder{Protocol: Protocols["data-stream"]}
	var frames string
	for _, state := range []string{`{"t":"a","__proto__":1}`, `{"t":"a","__proto__":1}`, `{"t":"ab","__proto__":1}`} {
		frame, _ := encoder.State(json.RawMessage(state))
		frames += string(frame)
	}
	want := `aui-state:[{"type":"set","path":[],"value":{"t":"a","__proto__ ":1}}]` + "\n" + `aui-state:[{"type":"append-text","path":["t"],"value":"b"}]` + "\n"
	if frames != want {
		t.Errorf("got %s", frames)
	}
}

func FuzzDecoders(f *testing.F) {
	_, streams := vectors(f)
	for _, stream := range streams {
		f.Add(stream, uint8(7))
	}
	f.Fuzz(func(t *testing.T, stream []byte, size uint8) {
		for name := range Protocols {
			whole, wholeErr := decode(name, stream)
			split, splitErr := decode(name, slices.Collect(slices.Chunk(stream, int(size)+1))...)
			if whole != split || fmt.Sprint(wholeErr) != fmt.Sprint(splitErr) || !json.Valid([]byte(whole)) {
				t.Fatalf("whole: %s, %v\nsplit: %s, %v", whole, wholeErr, split, splitErr)
			}
			loop := Loop{Waiting: []json.RawMessage{[]byte(`{"type":"send-message","id":"p","parts":[]}`)}}
			if shown, err := loop.Show([]byte(whole)); err == nil {
				toJSON(t, shown)
			}
		}
	})
}
