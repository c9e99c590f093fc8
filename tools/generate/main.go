// Command generate writes the reference pages and the copies of the version number. Run it from the
// checkout's root, after make.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strings"
)

const notice = "`make generate` writes this page from the source."

// surface collects one line for each public name, which released programs may depend on.
var surface []string

func public(format string, args ...any) { surface = append(surface, fmt.Sprintf(format, args...)) }

func main() {
	check := flag.Bool("check", false, "write nothing, and fail if a file is not current")
	list := flag.Bool("surface", false, "write nothing, and print the public names")
	flag.Parse()
	log.SetFlags(0)

	wanted := versionCopies()
	wanted["docs/reference/methods.md"], wanted["docs/reference/errors.md"], wanted["docs/reference/cli.md"] = methodsPage(), errorsPage(), cliPage()
	if *list {
		listGoNames()
		fmt.Println(strings.Join(surface, "\n"))
		return
	}
	for path, content := range wanted {
		if old, _ := os.ReadFile(path); string(old) == content { // a missing file differs too
			continue
		}
		if *check {
			log.Fatalf("%s is not current: run make generate", path)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			log.Fatal(err)
		}
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// versionCopies gives package.json's version to the files that need it as a literal.
func versionCopies() map[string]string {
	var manifest struct{ Version string }
	if err := json.Unmarshal(must(os.ReadFile("package.json")), &manifest); err != nil {
		log.Fatal(err)
	}
	copies, literal := map[string]string{}, regexp.MustCompile(`(const Version = |#define TUIH_VERSION |__version__ = )".*"`)
	for _, path := range []string{"core/api/table.go", "include/tuiharness.h", "bindings/python/tuiharness/_version.py"} {
		text := string(must(os.ReadFile(path)))
		if !literal.MatchString(text) {
			log.Fatalf("%s has no version number", path)
		}
		copies[path] = literal.ReplaceAllString(text, `$1"`+manifest.Version+`"`)
	}
	return copies
}
