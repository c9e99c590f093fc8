package testrun

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/snapshot"
)

// snapshotsFolder is the directory beside the test files that holds a directory of snapshots for each of them.
const snapshotsFolder = "__snapshots__"

// TestStatus says how far a test got.
type TestStatus int

// The statuses. Only a test that has passed is known to have checked all of its snapshots.
const (
	// Skipped is any test that did not run, or was expected to fail.
	Skipped TestStatus = iota
	Failed
	Passed
)

var testStatuses = map[string]TestStatus{"skipped": Skipped, "failed": Failed, "passed": Passed}

// ParseTestStatus reads skipped, failed or passed.
func ParseTestStatus(name string) (TestStatus, error) {
	return fault.LookUp(testStatuses, "test status", name)
}

// Test is one test of a run, with the name that its group has.
type Test struct {
	Name   string
	Status TestStatus
}

// TestFile is a file with all of the tests that the runner found in it.
type TestFile struct {
	Path        string
	SnapshotDir string
	Tests       []Test
}

// Run is what a test runner knows when its tests have ended.
type Run struct {
	Files []TestFile
	// Used are the snapshot files that the run has checked.
	Used []string
	// Directories hold test files, and are searched for the snapshots of deleted ones.
	Directories []string
	// DirPatterns match the names of the snapshot directories that the runner's test files get.
	DirPatterns []string
}

// Obsolete returns the snapshot files that no test uses any more, in order. Where there is a doubt, as with a file
// or a directory that cannot be read, the file is left out.
func (r Run) Obsolete() ([]string, error) {
	for _, pattern := range r.DirPatterns {
		if _, err := filepath.Match(pattern, ""); err != nil {
			return nil, fault.New(fault.Validation, "%q is not a valid pattern of file names", pattern)
		}
	}
	search := newSearch(r)
	obsolete := []string{}
	for _, file := range slices.Concat(r.Files, r.deletedFiles()) {
		obsolete = append(obsolete, search.obsoleteOf(file)...)
	}
	slices.Sort(obsolete)
	return slices.Compact(obsolete), nil
}

// deletedFiles returns a file without tests for each snapshot directory whose test file is gone.
func (r Run) deletedFiles() []TestFile {
	var deleted []TestFile
	for _, dir := range r.Directories {
		siblings, err := os.ReadDir(dir)
		if err != nil {
			continue
		}
		snapshotDirs, _ := os.ReadDir(filepath.Join(dir, snapshotsFolder))
		for _, entry := range snapshotDirs {
			name := entry.Name()
			if r.isNamedAfterATestFile(name) && !hasTestFile(siblings, name) {
				snapshotDir := filepath.Join(dir, snapshotsFolder, name)
				deleted = append(deleted, TestFile{Path: filepath.Join(dir, name), SnapshotDir: snapshotDir})
			}
		}
	}
	return deleted
}

func (r Run) isNamedAfterATestFile(dirName string) bool {
	return slices.ContainsFunc(r.DirPatterns, func(pattern string) bool {
		matches, _ := filepath.Match(pattern, dirName) // Obsolete has checked the patterns.
		return matches
	})
}

// hasTestFile looks for the name with and without an extension, since runners differ in that. Some file systems
// ignore case.
func hasTestFile(entries []fs.DirEntry, dirName string) bool {
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		stem := strings.TrimSuffix(entry.Name(), filepath.Ext(entry.Name()))
		return strings.EqualFold(entry.Name(), dirName) || strings.EqualFold(stem, dirName)
	})
}

// search has what the test files of one run share.
type search struct {
	// used has the checked files by their names in lower case. They are compared as files and not as paths,
	// because of links and of file systems that ignore case.
	used map[string][]fs.FileInfo
	// passedFiles has the test files in which every test has passed, so that all that they use is known.
	passedFiles map[string]bool
	sources     map[string][]source
}

func newSearch(run Run) *search {
	s := &search{used: map[string][]fs.FileInfo{}, passedFiles: map[string]bool{}, sources: map[string][]source{}}
	for _, path := range run.Used {
		target, err := filepath.EvalSymlinks(path)
		if err != nil {
			continue
		}
		if info, err := os.Stat(target); err == nil {
			name := strings.ToLower(info.Name())
			s.used[name] = append(s.used[name], info)
		}
	}
	for _, file := range run.Files {
		hasUnfinished := slices.ContainsFunc(file.Tests, func(test Test) bool { return test.Status != Passed })
		s.passedFiles[filepath.Clean(file.Path)] = len(file.Tests) > 0 && !hasUnfinished
	}
	return s
}

func (s *search) obsoleteOf(file TestFile) []string {
	stored := listSnapshots(file.SnapshotDir)
	unused := slices.DeleteFunc(slices.Clone(stored), s.isUsed)
	if len(unused) == 0 {
		return nil
	}
	owners, err := newOwners(file, stored)
	if err != nil {
		return nil
	}
	sources, err := s.sourcesIn(filepath.Dir(file.Path))
	if err != nil {
		return nil
	}
	var obsolete []string
	for _, info := range unused {
		if owners.mayNeed(info.Name()) || s.mayBeNamedByPath(sources, info.Name()) {
			continue
		}
		path := filepath.Join(file.SnapshotDir, info.Name())
		if isSnapshot(path) {
			obsolete = append(obsolete, path)
		}
	}
	return obsolete
}

func (s *search) isUsed(info fs.FileInfo) bool {
	namesakes := s.used[strings.ToLower(info.Name())]
	return slices.ContainsFunc(namesakes, func(used fs.FileInfo) bool { return os.SameFile(used, info) })
}

func (s *search) sourcesIn(dir string) ([]source, error) {
	if sources, ok := s.sources[dir]; ok {
		return sources, nil
	}
	sources, err := readSources(dir)
	if err != nil {
		return nil, err
	}
	s.sources[dir] = sources
	return sources, nil
}

// mayBeNamedByPath reports whether code that did not run might give the file as an explicit path.
func (s *search) mayBeNamedByPath(sources []source, name string) bool {
	return slices.ContainsFunc(sources, func(code source) bool {
		if strings.Contains(code.text, name) {
			return true
		}
		return code.computesPaths && !s.passedFiles[code.path]
	})
}

// listSnapshots returns the files whose names SnapshotPath could have made. It follows no link, because what is
// behind one may belong to other tests too.
func listSnapshots(dir string) []fs.FileInfo {
	info, err := os.Lstat(dir)
	if err != nil || !info.IsDir() {
		return nil
	}
	entries, _ := os.ReadDir(dir)
	var listed []fs.FileInfo
	for _, entry := range entries {
		if !entry.Type().IsRegular() || !generatedName.MatchString(entry.Name()) {
			continue
		}
		if info, err := entry.Info(); err == nil {
			listed = append(listed, info)
		}
	}
	return listed
}

func isSnapshot(path string) bool {
	text, err := files.Read("the snapshot", path)
	if err != nil {
		return false
	}
	_, err = snapshot.Parse(string(text))
	return err == nil
}

// RemoveSnapshots removes files, and the directories that are empty after that.
func RemoveSnapshots(paths []string) error {
	for _, path := range paths {
		// Another worker may have removed it just now.
		if err := os.Remove(path); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fault.File("remove the obsolete snapshot", path, err)
		}
		_ = os.Remove(filepath.Dir(path)) // This fails while the directory has other files.
	}
	return nil
}
