package testrun_test

import (
	"path/filepath"
	"testing"

	"github.com/tuiharness/tuiharness/core/testrun"
)

func newGroup(t *testing.T, name, update string) *testrun.Group {
	t.Helper()
	group, err := testrun.NewGroup(name, "dir", update)
	if err != nil {
		t.Fatal(err)
	}
	return group
}

func TestSnapshotsAreNamedAfterTheirTest(t *testing.T) {
	group := newGroup(t, "saves a file", "")
	for _, test := range []struct{ name, wanted string }{
		{"", "saves-a-file.txt"},
		{"menu", "saves-a-file--menu.txt"},
		{"", "saves-a-file--2.txt"},
		{"a/b", "saves-a-file--a-b-c14cdd.txt"},
	} {
		path, err := testrun.SnapshotPath(group, "", test.name)
		if err != nil || path != filepath.Join("dir", test.wanted) {
			t.Errorf("%q gave %q, %v; want %q", test.name, path, err, test.wanted)
		}
	}
}

func TestTheUpdateModeIsTheCallsOrTheGroupsOrFollowsCI(t *testing.T) {
	updating := newGroup(t, "a", "all")
	for _, test := range []struct {
		name   string
		group  *testrun.Group
		ci     string
		wanted testrun.UpdateMode
	}{
		{"none", updating, "", testrun.UpdateNone},
		{"", updating, "true", testrun.UpdateAll},
		{"", nil, "1", testrun.UpdateNone},
		{"", nil, "False", testrun.UpdateMissing},
		{"", newGroup(t, "a", ""), "", testrun.UpdateMissing},
	} {
		mode, err := testrun.ChooseUpdateMode(test.name, test.group, map[string]string{"CI": test.ci})
		if err != nil || mode != test.wanted {
			t.Errorf("%+v gave %v, %v", test, mode, err)
		}
	}
}
