package main

import (
	"log"
	"os"
	"regexp"

	"github.com/tidwall/gjson"
)

var (
	filesWithVersion = []string{"core/api/table.go", "include/tuiharness.h", "bindings/python/tuiharness/_version.py"}
	versionLiteral   = regexp.MustCompile(`(const Version = |#define TUIH_VERSION |__version__ = )".*"`)
)

// versionCopies gives package.json's version to the files that need it as a literal.
func versionCopies() map[string]string {
	version := gjson.Get(read("package.json"), "version").Str
	copies := map[string]string{}
	for _, path := range filesWithVersion {
		content := read(path)
		if !versionLiteral.MatchString(content) {
			log.Fatalf("%s has no version number", path)
		}
		copies[path] = versionLiteral.ReplaceAllString(content, `$1"`+version+`"`)
	}
	return copies
}

func read(path string) string {
	content, err := os.ReadFile(path)
	if err != nil {
		log.Fatal(err)
	}
	return string(content)
}
