package thread_test

import (
	"encoding/json"
	"regexp"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tuiharness/tuiharness/core/thread"
)

func anyJSON(depth int) *rapid.Generator[any] {
	scalars := rapid.SampledFrom([]any{nil, 1, true, "", "a", "a\"", "a\"\n<🙂", "b"})
	if depth == 0 {
		return scalars
	}
	keys := rapid.SampledFrom([]string{"a", "b", "0", "constructor"})
	arrays := rapid.SliceOfN(anyJSON(depth-1), 0, 3).AsAny()
	objects := rapid.MapOf(keys, anyJSON(depth-1)).AsAny()
	return rapid.OneOf(scalars, arrays, objects)
}

var refusedSegment = regexp.MustCompile(`"constructor"[\],]`)

func TestWhatIsEncodedDecodesToTheSameStates(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		name := rapid.SampledFrom([]string{"data-stream", "assistant-transport"}).Draw(r, "protocol")
		encoder := &thread.Encoder{Protocol: thread.Protocols[name]}
		var stream []byte
		for _, state := range rapid.SliceOfN(anyJSON(3), 1, 6).Draw(r, "states") {
			frame := must(encoder.State(state))
			stream = slices.Concat(stream, frame, []byte(encoder.Keepalive))
			got, err := decode(name, stream, []byte(encoder.End))
			if want := toJSON(state).Raw; got != want || err != nil {
				r.Fatalf("got %s, want %s: %v\n%s", got, want, err, stream)
			}
			if refusedSegment.Match(frame) {
				r.Fatalf("a path has a refused segment: %s", frame)
			}
		}
	})
}

func TestAGrowingTextIsAppended(t *testing.T) {
	encoder := &thread.Encoder{Protocol: thread.Protocols["data-stream"]}
	for _, c := range []struct{ state, frame string }{
		{`{"t":"a","__proto__":1}`, frameOf(set("", `{"t":"a","__proto__ ":1}`))},
		{`{"t":"a","__proto__":1}`, ""},
		{`{"t":"ab","__proto__":1}`, frameOf(appendText(`"t"`, "b"))},
	} {
		if frame := must(encoder.State(json.RawMessage(c.state))); string(frame) != c.frame {
			t.Errorf("%s gives %s", c.state, frame)
		}
	}
}
