package session

import (
	"maps"
	"testing"
)

func TestEnvironmentDropsWhatDescribesTheHost(t *testing.T) {
	base := map[string]string{"CI": "1", "CI_JOB": "1", "CITY": "Oslo", "TERM": "dumb", "NO_COLOR": "1", "HOME": "/"}
	changes := map[string]*string{"NO_COLOR": new("yes"), "HOME": nil}
	want := map[string]string{"CITY": "Oslo", "TERM": "xterm", "NO_COLOR": "yes"}
	if got := Environment(base, "xterm", changes); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
