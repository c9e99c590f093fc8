package thread_test

import (
	"encoding/json"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread"
	"github.com/tuiharness/tuiharness/core/thread/client"
)

const emptyState = `{"messages":{},"queue":[],"files":{},"todos":[],"status":{"phase":"idle"},` +
	`"interrupt":null,"error":null}`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// decode returns the state after a response, and why it failed.
func decode(protocol string, pieces ...[]byte) (string, error) {
	document := must(thread.NewDocument([]byte(emptyState)))
	decoder := &thread.Decoder{Protocol: thread.Protocols[protocol], Document: document}
	for _, piece := range pieces {
		if _, err := decoder.Write(piece); err != nil {
			return string(document.JSON()), err
		}
	}
	return string(document.JSON()), decoder.Close()
}

func toJSON(value any) gjson.Result { return gjson.ParseBytes(must(json.Marshal(value))) }

// outline is a view with ids in place of messages, as the vectors have it.
func outline(transcript gjson.Result) map[string]any {
	subagents := map[string]any{}
	for call, inner := range transcript.Get("subagents").ForEach {
		subagents[call.Str] = outline(inner)
	}
	return map[string]any{"messages": transcript.Get("messages.#.id").Value(), "subagents": subagents}
}

// vector is a stream, with what assistant-ui's own client makes of it.
type vector struct {
	stream   []byte
	expected gjson.Result
}

func readVectors(t testing.TB) []vector {
	var vectors []vector
	for _, expected := range gjson.GetBytes(must(os.ReadFile("testdata/expected.json")), "cases").Array() {
		stream := must(os.ReadFile("testdata/" + expected.Get("file").Str))
		vectors = append(vectors, vector{stream: stream, expected: expected})
	}
	if len(vectors) != 21 {
		t.Fatalf("there are %d vectors", len(vectors))
	}
	return vectors
}

// splitsOf cuts a stream in two at each byte, and into pieces of each size.
func splitsOf(stream []byte) [][][]byte {
	var splits [][][]byte
	for at := range stream {
		splits = append(splits, [][]byte{stream[:at], stream[at:]}, slices.Collect(slices.Chunk(stream, at+1)))
	}
	return splits
}

// snapshotAfter returns what a client shows once its first request has ended with a state, and perhaps a failure.
func snapshotAfter(state string, failure error) gjson.Result {
	resumed := must(client.Step(nil, nil, client.Event{Kind: client.ResumeEvent}))
	started := must(client.Step(resumed.Loop, nil, client.Event{Kind: client.TickEvent}))
	end := client.Event{Kind: client.EndEvent, Request: started.Effects.Start.Number}
	if failure != nil {
		end.Failure = failure.Error()
	}
	return gjson.ParseBytes(must(client.Step(started.Loop, []byte(state), end)).Snapshot)
}

func TestTheVectorsPassHoweverTheyAreSplit(t *testing.T) {
	for _, v := range readVectors(t) {
		t.Run(v.expected.Get("file").Str, func(t *testing.T) {
			protocol := v.expected.Get("protocol").Str
			state, err := decode(protocol, v.stream)
			for _, pieces := range splitsOf(v.stream) {
				splitState, splitErr := decode(protocol, pieces...)
				if splitState != state || fmt.Sprint(splitErr) != fmt.Sprint(err) {
					t.Fatalf("in %d pieces: %v\n%s", len(pieces), splitErr, splitState)
				}
			}

			if fails := err != nil; fails != v.expected.Get("requestFails").Bool() {
				t.Errorf("the request ends with %v", err)
			}
			snapshot := snapshotAfter(state, err)
			if status := snapshot.Get("status").Str; status != v.expected.Get("clientStatus").Str {
				t.Errorf("the status is %s", status)
			}
			if !reflect.DeepEqual(snapshot.Get("state").Value(), v.expected.Get("finalState").Value()) {
				t.Errorf("the state is %s", snapshot.Get("state"))
			}
			if !v.expected.Get("mainTranscript").Exists() {
				return
			}
			want := v.expected.Get(`{"messages":mainTranscript,"subagents":subagents}`).Value()
			if got := outline(snapshot); !reflect.DeepEqual(any(got), want) {
				t.Errorf("the view is %v, not %v", got, want)
			}
		})
	}
}

func FuzzDecoders(f *testing.F) {
	for _, v := range readVectors(f) {
		f.Add(v.stream, uint8(7))
	}
	message := client.Event{
		Kind:    client.CommandEvent,
		Command: []byte(`{"type":"send-message","id":"p","parts":[{"type":"text","text":"hello"}]}`),
	}
	f.Fuzz(func(t *testing.T, stream []byte, size uint8) {
		for protocol := range thread.Protocols {
			whole, wholeErr := decode(protocol, stream)
			split, splitErr := decode(protocol, slices.Collect(slices.Chunk(stream, int(size)+1))...)
			if whole != split || fmt.Sprint(wholeErr) != fmt.Sprint(splitErr) {
				t.Fatalf("whole: %s, %v\nsplit: %s, %v", whole, wholeErr, split, splitErr)
			}
			if !json.Valid([]byte(whole)) {
				t.Fatalf("the state is %s", whole)
			}
			// A client may refuse the state, but only as a fault of the stream.
			_, err := client.Step(nil, []byte(whole), message)
			if err != nil && fault.From(err).Code != fault.BadStream {
				t.Fatalf("a client fails with %v at %s", err, whole)
			}
		}
	})
}
