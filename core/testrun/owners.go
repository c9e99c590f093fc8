package testrun

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// owners tells which snapshot files may belong to the tests of one file that have not passed.
type owners struct {
	// unfinished has the file names, without an extension, of the tests that were skipped or have failed.
	unfinished []string
	// dormant matches the files of the tests that the source declares, but of which no case has passed. A test
	// behind a condition, or with an empty list of parameters, is not among those that the runner finds.
	dormant []*regexp.Regexp
	// mayBeRenamed is set if a test without any file has failed. It may have had another name, and then the
	// files of that name are the only record of its screens.
	mayBeRenamed bool
}

func newOwners(file TestFile, stored []fs.FileInfo) (owners, error) {
	var found owners
	var passed []string
	for _, test := range file.Tests {
		stem := fileName(test.Name)
		if test.Status == Passed {
			passed = append(passed, stem+snapshotExtension)
			continue
		}
		found.unfinished = append(found.unfinished, stem)
		hasFile := slices.ContainsFunc(stored, func(info fs.FileInfo) bool { return belongsTo(info.Name(), stem) })
		if test.Status == Failed && !hasFile {
			found.mayBeRenamed = true
		}
	}
	declared, err := declaredTests(file.Path)
	for _, name := range declared {
		pattern := filesOfDeclaredTest(name)
		if !slices.ContainsFunc(passed, pattern.MatchString) {
			found.dormant = append(found.dormant, pattern)
		}
	}
	return found, err
}

// mayNeed reports whether a file that the run has not checked may still have a test.
func (o owners) mayNeed(name string) bool {
	ofUnfinished := slices.ContainsFunc(o.unfinished, func(stem string) bool { return belongsTo(name, stem) })
	ofDormant := slices.ContainsFunc(o.dormant, func(pattern *regexp.Regexp) bool { return pattern.MatchString(name) })
	return ofUnfinished || ofDormant || o.mayBeRenamed
}

// belongsTo reports whether SnapshotPath could give a file's name to the test with a stem. Some file systems ignore
// case.
func belongsTo(name, stem string) bool {
	rest, ok := strings.CutPrefix(strings.ToLower(name), strings.ToLower(stem))
	return ok && (rest == snapshotExtension || strings.HasPrefix(rest, suffixSeparator))
}

// filesOfDeclaredTest matches the files of a test in any class or suite, and with any parameters.
func filesOfDeclaredTest(name string) *regexp.Regexp {
	const (
		afterSuites       = `(^|\.-?)`
		parametersAndHash = `((-.*)?-[0-9a-f]{6})?`
		suffixOrExtension = `(--|\.txt$)`
	)
	return regexp.MustCompile(afterSuites + regexp.QuoteMeta(safeName(name)) + parametersAndHash + suffixOrExtension)
}
