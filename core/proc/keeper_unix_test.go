//go:build unix

package proc

import (
	"os"
	"path/filepath"
	"testing"
)

func TestFindKeeper(t *testing.T) {
	const (
		beside    = "lib/tuiharness-keeper"
		installed = "libexec/tuiharness/tuiharness-keeper"
	)
	cases := map[string]struct {
		present []string
		setting *string
		want    string
	}{
		"none is there":       {},
		"beside the library":  {present: []string{beside, installed}, want: beside},
		"installed":           {present: []string{installed}, want: installed},
		"chosen by the user":  {present: []string{beside}, setting: new("mine"), want: "mine"},
		"refused by the user": {present: []string{beside}, setting: new("")},
	}
	original := Keeper
	defer func() { Keeper = original }()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			prefix, err := filepath.EvalSymlinks(t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			t.Chdir(prefix)
			for _, path := range append(c.present, "lib/library") {
				writeExecutable(t, path)
			}
			if err := os.Symlink("lib/library", "link"); err != nil {
				t.Fatal(err)
			}
			t.Setenv("TUIHARNESS_KEEPER", "")
			if c.setting == nil {
				os.Unsetenv("TUIHARNESS_KEEPER")
			} else {
				t.Setenv("TUIHARNESS_KEEPER", *c.setting)
			}

			FindKeeper("link")
			want := ""
			if c.want != "" {
				want = filepath.Join(prefix, c.want)
			}
			if Keeper != want {
				t.Errorf("got %q, want %q", Keeper, want)
			}
		})
	}
}

func writeExecutable(t *testing.T, path string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, nil, 0o755); err != nil {
		t.Fatal(err)
	}
}
