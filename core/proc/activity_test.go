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

func TestMayBeReading(t *testing.T) {
	cases := map[string]struct {
		activity Activity
		want     bool
	}{
		"nothing is visible":   {Activity{}, true},
		"busy":                 {Activity{Visible: true}, false},
		"it reads":             {Activity{Visible: true, Asleep: true, Readers: []Job{1}}, true},
		"another job reads":    {Activity{Visible: true, Asleep: true, Readers: []Job{2}}, false},
		"its sleep is unknown": {Activity{Visible: true, Asleep: true, Opaque: true}, true},
	}
	for name, c := range cases {
		if got := c.activity.MayBeReading(1); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
