package local

import (
	"maps"
	"path/filepath"
	"testing"
)

func TestAbsolute(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	for path, want := range map[string]string{"": "", ".": dir, "a/../b": filepath.Join(dir, "b"), dir: dir} {
		if got := Absolute(path); got != want {
			t.Errorf("%q gives %q, want %q", path, got, want)
		}
	}
}

func TestVariables(t *testing.T) {
	got := Variables([]string{"A=1", "EMPTY=", "B=x=y", "=nameless", "valueless", "A=2"})
	if want := map[string]string{"A": "2", "EMPTY": "", "B": "x=y"}; !maps.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
