package testrun_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/testrun"
)

const storedSnapshot = "tuiharness snapshot 1, 80x24\n|hi\n"

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := files.Write("the file", path, []byte(text), files.Shared); err != nil {
		t.Fatal(err)
	}
}

func checkObsolete(t *testing.T, run testrun.Run, wanted ...string) {
	t.Helper()
	paths, err := run.Obsolete()
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	if err != nil || !slices.Equal(names, wanted) {
		t.Errorf("got %q, %v; want %q", names, err, wanted)
	}
}

func runOf(dir string, tests ...testrun.Test) testrun.Run {
	snapshotDir := filepath.Join(dir, "__snapshots__", "test_a")
	file := testrun.TestFile{Path: filepath.Join(dir, "test_a.py"), SnapshotDir: snapshotDir, Tests: tests}
	return testrun.Run{Files: []testrun.TestFile{file}}
}

func TestWhichUnusedSnapshotsAreObsolete(t *testing.T) {
	passed := testrun.Test{Name: "test_p", Status: testrun.Passed}
	skipped := testrun.Test{Name: "test_s", Status: testrun.Skipped}
	failed := testrun.Test{Name: "test_f", Status: testrun.Failed}
	const computed = `path = f"__snapshots__/test_a/{name}.txt"`
	for _, test := range []struct {
		name, source, sibling, stored string
		test                          testrun.Test
		obsolete                      bool
	}{
		{name: "no longer taken", test: passed, source: "def test_p():", stored: "test_p--2.txt", obsolete: true},
		{name: "test deleted", test: skipped, stored: "test_s2.txt", obsolete: true},
		{name: "test skipped", test: skipped, stored: "test_s--menu.txt"},
		{name: "test failed", test: failed, stored: "test_f.txt"},
		{name: "renamed test failed", test: failed, stored: "test_old.txt"},
		{name: "not collected", test: passed, source: "def test_x():", stored: "TestA.test_x-1-0a1b2c--2.txt"},
		{name: "not declared to vitest", test: passed, source: `if (mac) it("a b", f)`, stored: "suite.a-b.txt"},
		{name: "a longer name", test: passed, source: `it("a", f)`, stored: "a-b.txt", obsolete: true},
		{name: "path in a skipped test", test: skipped, source: `path = DIR / "own.txt"`, stored: "own.txt"},
		{name: "path in another file", test: passed, sibling: `path = DIR / "own.txt"`, stored: "own.txt"},
		{name: "computed in a skipped test", test: skipped, source: computed, stored: "own.txt"},
		{name: "computed in another file", test: passed, sibling: computed, stored: "own.txt"},
		{name: "computed in a test that ran", test: passed, source: computed, stored: "own.txt", obsolete: true},
		{name: "other path", test: skipped, source: `"__snapshots__/b.txt"`, stored: "own.txt", obsolete: true},
		{name: "other extension", test: passed, stored: "test_old.screen"},
		{name: "not a generated name", test: passed, stored: "test_old copy.txt"},
	} {
		t.Run(test.name, func(t *testing.T) {
			dir := t.TempDir()
			run := runOf(dir, test.test)
			write(t, run.Files[0].Path, test.source)
			write(t, filepath.Join(dir, "conftest.py"), test.sibling)
			write(t, filepath.Join(run.Files[0].SnapshotDir, test.stored), storedSnapshot)
			if test.obsolete {
				checkObsolete(t, run, test.stored)
			} else {
				checkObsolete(t, run)
			}
		})
	}
}

func TestUsedAndForeignFilesAreNotObsolete(t *testing.T) {
	dir := t.TempDir()
	run := runOf(dir)
	snapshotDir := run.Files[0].SnapshotDir
	write(t, filepath.Join(snapshotDir, "used.txt"), storedSnapshot)
	write(t, filepath.Join(snapshotDir, "notes.txt"), "not a snapshot")
	write(t, filepath.Join(snapshotDir, "nested", "deep.txt"), storedSnapshot)
	write(t, filepath.Join(snapshotDir, "gone.txt"), "\uFEFFtuiharness snapshot 1, 80x24\r\n|hi\r\n")
	link := filepath.Join(snapshotDir, "link.txt")
	if err := os.Symlink("used.txt", link); err != nil {
		t.Fatal(err)
	}
	run.Used = []string{link}
	checkObsolete(t, run, "gone.txt")
}

func TestTheSnapshotsOfADeletedTestFileAreRemovedWithTheirDirectory(t *testing.T) {
	dir := t.TempDir()
	write(t, filepath.Join(dir, "test_here.py"), "")
	write(t, filepath.Join(dir, "test_here.test.ts"), "")
	for _, name := range []string{"test_here", "test_here.test.ts", "shared", "test_gone"} {
		write(t, filepath.Join(dir, "__snapshots__", name, name+".txt"), storedSnapshot)
	}
	checkObsolete(t, testrun.Run{Directories: []string{dir}, DirPatterns: []string{"test_*"}}, "test_gone.txt")

	gone := filepath.Join(dir, "__snapshots__", "test_gone")
	if err := testrun.RemoveSnapshots([]string{filepath.Join(gone, "test_gone.txt")}); err != nil {
		t.Fatal(err)
	}
	if _, err := os.Stat(gone); err == nil {
		t.Error("the empty directory is still there")
	}
}
