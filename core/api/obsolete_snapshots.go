package api

import (
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/testrun"
)

func init() {
	register("obsolete_snapshots", "Find the snapshot files that no test uses, or remove them.", obsoleteSnapshots)
}

// TestResult is how one test has ended.
type TestResult struct {
	// Name is the name that open_group gets for the test.
	Name string `json:"name"`
	// Status is the outcome. A test that did not run or was expected to fail counts as skipped.
	Status string `json:"status" enum:"passed,failed,skipped"`
}

// TestFileResult is a test file that the runner has read without an error.
type TestFileResult struct {
	// Path is the test file.
	Path string `json:"path" format:"path"`
	// SnapshotDir is the directory that open_group gets for the file's tests.
	SnapshotDir string `json:"snapshot_dir" format:"path"`
	// Tests are all tests of the file, whether they ran or not.
	Tests []TestResult `json:"tests"`
}

// ObsoleteSnapshotsParams are the parameters of obsolete_snapshots.
type ObsoleteSnapshotsParams struct {
	// Files are the test files whose snapshots are judged.
	Files []TestFileResult `json:"files"`
	// Used adds the results of used_snapshots in the run's other processes to those of this one.
	Used []string `json:"used"`
	// Directories are the places to search for a directory in `__snapshots__` whose test file is gone.
	Directories []string `json:"directories"`
	// DirPatterns are shell patterns, such as `test_*`, one of which the name of such a directory must match.
	DirPatterns []string `json:"dir_patterns"`
	// Remove deletes the obsolete files.
	Remove bool `json:"remove"`
}

// ObsoleteSnapshotsResult is the result of obsolete_snapshots.
type ObsoleteSnapshotsResult struct {
	// Paths are the obsolete files.
	Paths []string `json:"paths"`
}

func obsoleteSnapshots(c *call, p *ObsoleteSnapshotsParams) (ObsoleteSnapshotsResult, error) {
	run := testrun.Run{
		Used:        append(c.client.handles.UsedSnapshots.Paths(0), p.Used...),
		Directories: p.Directories,
		DirPatterns: p.DirPatterns,
	}
	for _, given := range p.Files {
		file, err := given.resolve()
		if err != nil {
			return ObsoleteSnapshotsResult{}, err
		}
		run.Files = append(run.Files, file)
	}
	paths, err := run.Obsolete()
	if err == nil && p.Remove {
		err = testrun.RemoveSnapshots(paths)
	}
	return ObsoleteSnapshotsResult{Paths: paths}, err
}

func (f TestFileResult) resolve() (testrun.TestFile, error) {
	// A list that was forgotten must not be taken for a file whose tests are all gone.
	if f.Path == "" || f.SnapshotDir == "" || f.Tests == nil {
		return testrun.TestFile{}, fault.New(fault.Validation, "each of files needs path, snapshot_dir and tests")
	}
	file := testrun.TestFile{Path: f.Path, SnapshotDir: f.SnapshotDir}
	for _, test := range f.Tests {
		status, err := testrun.ParseTestStatus(test.Status)
		if err != nil {
			return testrun.TestFile{}, err
		}
		file.Tests = append(file.Tests, testrun.Test{Name: test.Name, Status: status})
	}
	return file, nil
}
