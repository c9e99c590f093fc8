package proc

import (
	"testing"
	"time"
)

func TestWorkSince(t *testing.T) {
	type work = map[int]time.Duration
	cases := map[string]struct {
		earlier work
		later   work
		want    time.Duration
		known   bool
	}{
		"the same threads": {earlier: work{1: 10, 2: 20}, later: work{1: 15, 2: 21}, want: 6, known: true},
		"a new thread":     {earlier: work{1: 10}, later: work{1: 10, 2: 4}, want: 4, known: true},
		"an ended thread":  {earlier: work{1: 10, 2: 20}, later: work{1: 15}},
	}
	for name, c := range cases {
		got, known := Activity{Work: c.later}.WorkSince(Activity{Work: c.earlier})
		if got != c.want || known != c.known {
			t.Errorf("%s: got %v, %v", name, got, known)
		}
	}
}
