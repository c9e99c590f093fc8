//go:build linux || darwin

package keeper_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func TestTheKeeperImportsNoMoreThanSyscall(t *testing.T) {
	for _, system := range []string{"linux", "darwin"} {
		env := []string{"GOOS=" + system}
		allowed := strings.Fields(run(t, ".", env, "go", "list", "-deps", "syscall", "slices"))
		for _, imported := range strings.Fields(run(t, ".", env, "go", "list", "-deps", ".")) {
			isOurs := strings.HasPrefix(imported, "github.com/tuiharness/tuiharness/core/proc/")
			if !isOurs && !slices.Contains(allowed, imported) {
				t.Errorf("the keeper of %s imports %s, so a host's packages may be initialised in it", system, imported)
			}
		}
	}
}

var underItself = regexp.MustCompile(`under (/proc/self/exe|/.*/host), the program printed "\[\]" and exited with 3`)

func TestAHostsPackagesAreNotInitialisedInItsKeeper(t *testing.T) {
	const (
		once = "syscall variable init main"
		// Go initialises a package that sorts first and imports only syscall before any that could be the keeper.
		syscallTwice = once + " syscall"
	)
	cases := map[string]struct {
		module string
		build  []string
		want   string
	}{
		"a path before ours": {module: "aaa.example/host", build: []string{"build"}, want: syscallTwice},
		"a path after ours":  {module: "zzz.example/host", build: []string{"build"}, want: once},
		"a test":             {module: "aaa.example/host", build: []string{"test", "-c"}, want: syscallTwice},
	}
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			dir := writeHost(t, c.module)
			buildEnv := []string{"CGO_ENABLED=0", "GOPROXY=off", "GOFLAGS=", "GOWORK=" + filepath.Join(dir, "go.work")}
			run(t, dir, buildEnv, "go", append(c.build, "-buildvcs=false", "-o", "host")...)

			logPath := filepath.Join(dir, "log")
			said := run(t, dir, []string{"LOG=" + logPath}, "./host")
			if !underItself.MatchString(said) {
				t.Errorf("the host said:\n%s", said)
			}
			if strings.Count(said, "noise") != 2 {
				t.Errorf("the keeper has printed to the host's output:\n%s", said)
			}
			log, err := os.ReadFile(logPath)
			if err != nil {
				t.Fatal(err)
			}
			if got, want := sortedWords(string(log)), sortedWords(c.want); !slices.Equal(got, want) {
				t.Errorf("these were initialised: %v, want %v", got, want)
			}
		})
	}
}

// writeHost returns a new directory with the host's module, in a workspace that takes tuiharness from this checkout.
func writeHost(t *testing.T, module string) string {
	t.Helper()
	source, err := os.ReadFile("testdata/host.txtar")
	if err != nil {
		t.Fatal(err)
	}
	checkout, err := filepath.Abs("../../..")
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := txtar.Write(txtar.Parse(bytes.ReplaceAll(source, []byte("MODULE"), []byte(module))), dir); err != nil {
		t.Fatal(err)
	}
	run(t, dir, []string{"GOWORK=" + filepath.Join(dir, "go.work")}, "go", "work", "init", ".", checkout)
	return dir
}

func run(t *testing.T, dir string, env []string, name string, args ...string) string {
	t.Helper()
	command := exec.CommandContext(t.Context(), name, args...)
	command.Dir = dir
	command.Env = append(os.Environ(), env...)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v\n%s", command, err, output)
	}
	return string(output)
}

func sortedWords(text string) []string { return slices.Sorted(slices.Values(strings.Fields(text))) }
