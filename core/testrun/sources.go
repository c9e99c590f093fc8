package testrun

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/files"
)

// A runner cannot tell us about code that it did not run, so these patterns read the source. What they find only
// ever keeps a snapshot, and never makes one obsolete.
var (
	// sourceName matches the files of Python, JavaScript and TypeScript.
	sourceName = regexp.MustCompile(`\.(py|[cm]?[jt]sx?)$`)
	// declaration matches `def test_name` and `test("name"`, and captures the name in one of two groups.
	declaration = regexp.MustCompile(`\bdef\s+(test[\pL\pN_]*)|\b(?:test|it)[.\w]*\(\s*["'\x60](.+?)["'\x60]\s*,`)
	// literalFile matches a string that ends in the whole name of a stored file.
	literalFile = regexp.MustCompile(`["'\x60/][\pL\pN_][\pL\pN_.-]*\.(txt|snap|ambr|html|json|svg|png)["'\x60]`)
)

// source is a file of code beside the tests.
type source struct {
	path, text string
	// computesPaths is set if the code refers to the snapshots' directory without spelling out which file it means.
	computesPaths bool
}

func readSources(dir string) ([]source, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var sources []source
	for _, entry := range entries {
		if entry.IsDir() || !sourceName.MatchString(entry.Name()) {
			continue
		}
		path := filepath.Join(dir, entry.Name())
		text, err := readSource(path)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source{path: path, text: text, computesPaths: computesPaths(text)})
	}
	return sources, nil
}

// readSource returns no text for a file that does not exist, such as a deleted test file or an editor's lock.
func readSource(path string) (string, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	text, err := files.ReadText("the source file", path)
	return string(text), err
}

func computesPaths(text string) bool {
	for line := range strings.Lines(text) {
		if strings.Contains(line, snapshotsFolder) && !literalFile.MatchString(line) {
			return true
		}
	}
	return false
}

// declaredTests returns the names of the tests that a file's text declares, without their classes or suites.
func declaredTests(path string) ([]string, error) {
	text, err := readSource(path)
	var names []string
	for _, match := range declaration.FindAllStringSubmatch(text, -1) {
		names = append(names, cmp.Or(match[1], match[2]))
	}
	return names, err
}
