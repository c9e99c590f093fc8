package session

import (
	"maps"
	"testing"

	"github.com/tuiharness/tuiharness/core/proc"
)

func TestEnvironmentDropsWhatDescribesTheHost(t *testing.T) {
	base := map[string]string{"CI": "1", "CI_JOB": "1", "CITY": "Oslo", "TERM": "dumb", "NO_COLOR": "1", "HOME": "/"}
	changes := map[string]*string{"NO_COLOR": new("yes"), "HOME": nil}
	want := map[string]string{"CITY": "Oslo", "TERM": "xterm", "NO_COLOR": "yes", "LANG": proc.UTF8Locale()}
	if got := Environment(base, "xterm", changes); !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func TestTheLocaleIsUTF8UnlessTheCallerChoseOne(t *testing.T) {
	type values = map[string]string
	type changes = map[string]*string
	utf8 := proc.UTF8Locale()
	for name, test := range map[string]struct {
		base    values
		changes changes
		want    values
	}{
		"none":             {want: values{"LANG": utf8}},
		"empty ones":       {base: values{"LANG": "", "LC_ALL": ""}, want: values{"LANG": utf8, "LC_ALL": ""}},
		"another category": {base: values{"LC_TIME": "C"}, want: values{"LANG": utf8, "LC_TIME": "C"}},
		"inherited LANG":   {base: values{"LANG": "C"}, want: values{"LANG": "C"}},
		"inherited CTYPE":  {base: values{"LC_CTYPE": "C"}, want: values{"LC_CTYPE": "C"}},
		"LC_ALL set":       {changes: changes{"LC_ALL": new("C")}, want: values{"LC_ALL": "C"}},
		"LC_ALL removed":   {base: values{"LC_ALL": "C"}, changes: changes{"LC_ALL": nil}, want: values{"LANG": utf8}},
		"LANG removed":     {changes: changes{"LANG": nil}, want: values{}},
		"LANG emptied":     {changes: changes{"LANG": new("")}, want: values{"LANG": ""}},
	} {
		got := Environment(test.base, "xterm", test.changes)
		delete(got, "TERM")
		if !maps.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}
