package cast_test

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/cast"
	"github.com/tuiharness/tuiharness/core/fault"
)

// header starts a v2 recording of 10 columns and 2 rows.
const header = `{"version": 2, "width": 10, "height": 2}` + "\n"

const story = header + `[1, "o", "a"]
[1.5, "i", "typed"]
[2, "m", "first"]
[2, "o", "b"]
[3, "r", "4x3"]
[4, "m", "first"]
[5, "o", "cde"]
`

func save(t *testing.T, recording string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "test.cast")
	if err := os.WriteFile(path, []byte(recording), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func replay(t *testing.T, recording string, at cast.Moment, scrollback int) *cast.Replayed {
	t.Helper()
	replayed, err := cast.Replay(t.Context(), save(t, recording), at, scrollback)
	if err != nil {
		t.Fatal(err)
	}
	return replayed
}

func TestReplayStopsAtTheMoment(t *testing.T) {
	tests := []struct {
		name string
		at   cast.Moment
		cols int
		rows []string
	}{
		{"the end", cast.Moment{}, 4, []string{"abcd", "e", ""}},
		{"the start", cast.Moment{At: new(time.Duration(0))}, 10, []string{"", ""}},
		{"the time of an event", cast.Moment{At: new(2 * time.Second)}, 10, []string{"ab", ""}},
		{"after a resize", cast.Moment{At: new(3 * time.Second)}, 4, []string{"ab", "", ""}},
		{"past the end", cast.Moment{At: new(time.Hour)}, 4, []string{"abcd", "e", ""}},
		{"the first of two markers", cast.Moment{Marker: new("first")}, 10, []string{"a", ""}},
	}
	markers := []cast.Label{{Text: "first", At: 2 * time.Second}, {Text: "first", At: 4 * time.Second}}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			got := replay(t, story, test.at, 0)
			if got.Frame.Cols != test.cols || !slices.Equal(got.Frame.Lines(), test.rows) {
				t.Errorf("got %d columns of %q, want %d of %q", got.Frame.Cols, got.Frame.Lines(), test.cols, test.rows)
			}
			if got.Duration != 5*time.Second || !slices.Equal(got.Markers, markers) || got.CutShort {
				t.Errorf("got %+v, want the duration and the markers of the whole file", got)
			}
		})
	}
}

func TestReplayKeepsTheNewestScrollback(t *testing.T) {
	recording := header + `[1, "o", "1\r\n2\r\n3\r\n4"]`
	history := replay(t, recording, cast.Moment{}, 1).Frame.History
	if len(history) != 1 || history[0].Text() != "2" {
		t.Errorf("got the history %+v, want the row 2", history)
	}
	if history := replay(t, recording, cast.Moment{}, 0).Frame.History; history != nil {
		t.Errorf("got the history %+v, want none", history)
	}
}

func TestReplayShowsAnOpenSynchronizedUpdateOnlyAtTheEnd(t *testing.T) {
	recording := header + `[1, "o", "a\u001b[?2026hb"]` + "\n" + `[2, "m", "during"]`
	if got := replay(t, recording, cast.Moment{Marker: new("during")}, 0).Frame.Lines()[0]; got != "a" {
		t.Errorf("got %q during the update, want a", got)
	}
	if got := replay(t, recording, cast.Moment{}, 0).Frame.Lines()[0]; got != "ab" {
		t.Errorf("got %q at the end, want ab", got)
	}
}

func TestReplayPlaysWhatComesBeforeACut(t *testing.T) {
	got := replay(t, header+`[1, "o", "a"]`+"\n"+`[2, "o", "b`, cast.Moment{}, 0)
	if !got.CutShort || got.Duration != time.Second || got.Frame.Lines()[0] != "a" {
		t.Errorf("got %+v with the rows %q", got, got.Frame.Lines())
	}
}

func TestReplayErrors(t *testing.T) {
	tests := []struct {
		name      string
		recording string
		marker    *string
		code      fault.Code
		message   string
	}{
		{"misspelt marker", story, new("frist"), fault.Validation, `unknown marker "frist"; did you mean "first"?`},
		{"no header", "hello", nil, fault.FileError, "not the header"},
		{"no size", `{"version": 2}`, nil, fault.FileError, "in its header, cols must be from 2 to 1000, not 0"},
		{
			"too tall", `{"version": 2, "width": 2, "height": 1001}`, nil,
			fault.FileError, "in its header, rows must be from 1 to 1000, not 1001",
		},
		{
			"resize to one column", header + `[1, "r", "1x5"]`, nil,
			fault.FileError, `it resizes to "1x5", which is not a size from 2x1 to 1000x1000`,
		},
		{"resize to no size", header + `[1, "r", "big"]`, nil, fault.FileError, `it resizes to "big"`},
		{"bad event", header + "{}", nil, fault.FileError, "line 2 is not an event"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := cast.Replay(t.Context(), save(t, test.recording), cast.Moment{Marker: test.marker}, 0)
			got := fault.From(err)
			if got.Code != test.code || !strings.Contains(got.Message, test.message) {
				t.Errorf("got %s: %s, want %s: %s", got.Code, got.Message, test.code, test.message)
			}
		})
	}
}

func TestReplayNamesAMissingFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "missing.cast")
	_, err := cast.Replay(t.Context(), path, cast.Moment{}, 0)
	if got := fault.From(err); got.Code != fault.FileError || got.Context["path"] != path {
		t.Errorf("got %+v", got)
	}
}

func TestReplayCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := cast.Replay(ctx, save(t, story), cast.Moment{}, 0)
	if got := fault.From(err); got.Code != fault.Cancelled {
		t.Errorf("got %+v", got)
	}
}

func TestAReleasedRecordingStillPlays(t *testing.T) {
	got, err := cast.Replay(t.Context(), "../../tests/released/recording-2.cast", cast.Moment{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"red 日本 12:34", "second!", ""}; got.Frame.Cols != 30 || !slices.Equal(got.Frame.Lines(), want) {
		t.Errorf("got %d columns of %q, want 30 of %q", got.Frame.Cols, got.Frame.Lines(), want)
	}
	if want := []cast.Label{{Text: "typed", At: 309488 * time.Microsecond}}; !slices.Equal(got.Markers, want) {
		t.Errorf("got %+v, want %+v", got.Markers, want)
	}
}
