package testrun

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/redact"
	"github.com/tuiharness/tuiharness/core/viewer"
)

const (
	// linesAround is how many lines of source a trace has before and after each one that it names.
	linesAround = 8
	// maxSourceBytes leaves out generated code, which nobody reads.
	maxSourceBytes = 1 << 20
)

// excerpts collects the lines of a test's code that its trace shows.
type excerpts struct {
	secrets []string
	// lines has each file that has been read, by its path.
	lines     map[string][]string
	locations map[string]viewer.Location
	shown     map[string]map[int]string
}

func newExcerpts(secrets []string) *excerpts {
	return &excerpts{
		secrets:   secrets,
		lines:     map[string][]string{},
		locations: map[string]viewer.Location{},
		shown:     map[string]map[int]string{},
	}
}

// add takes PATH:LINE, and returns the zero Location for anything else.
func (e *excerpts) add(source string) viewer.Location {
	if location, known := e.locations[source]; known {
		return location
	}
	colon := strings.LastIndexByte(source, ':')
	line, err := strconv.Atoi(source[colon+1:])
	if colon <= 0 || err != nil || line < 1 {
		return viewer.Location{}
	}
	path := source[:colon]
	location := viewer.Location{File: redact.Message(shortPath(path), e.secrets), Line: line}
	e.locations[source] = location

	if e.shown[location.File] == nil {
		e.shown[location.File] = map[int]string{}
	}
	lines := e.read(path)
	for number := max(1, line-linesAround); number <= min(len(lines), line+linesAround); number++ {
		e.shown[location.File][number] = lines[number-1]
	}
	return location
}

// read returns no lines for a file that cannot be read. The trace then only names the place.
func (e *excerpts) read(path string) []string {
	if lines, known := e.lines[path]; known {
		return lines
	}
	e.lines[path] = nil
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxSourceBytes {
		return nil
	}
	content, err := files.ReadText("the source file", path)
	if err != nil {
		return nil
	}
	code := strings.ReplaceAll(string(content), "\r\n", "\n")
	e.lines[path] = strings.Split(strings.TrimSuffix(redact.Source(code, e.secrets), "\n"), "\n")
	return e.lines[path]
}

// shortPath returns a path from the working directory, if the file is inside that.
func shortPath(path string) string {
	relative, err := filepath.Rel(files.Absolute(""), path)
	if err != nil || !filepath.IsLocal(relative) {
		return path
	}
	return relative
}
