// Command generate writes all that follows from the method table: the reference, the types and the bound
// methods of each binding, and Python's blocking API. It also copies the version number to where it is needed.
// Run it from the checkout's root, after make.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/tools/generate/gosdk"
	"github.com/tuiharness/tuiharness/tools/generate/gotest"
	"github.com/tuiharness/tuiharness/tools/generate/python"
	"github.com/tuiharness/tuiharness/tools/generate/reference"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/typescript"
)

func main() {
	check := flag.Bool("check", false, "write nothing, and fail if a file is not current")
	list := flag.Bool("surface", false, "write nothing, and print the public names")
	flag.Parse()
	log.SetFlags(0)

	if *list {
		fmt.Println(strings.Join(publicNames(), "\n"))
		return
	}
	if problems := schema.Problems(schema.Methods()); problems != nil {
		log.Fatal(strings.Join(problems, "\n"))
	}
	files := versionCopies()
	maps.Copy(files, reference.Files())
	maps.Copy(files, python.Files())
	maps.Copy(files, typescript.Files())
	maps.Copy(files, gosdk.Files())
	maps.Copy(files, gotest.Files())
	for path, content := range files {
		if isCurrent(path, content) {
			continue
		}
		if *check {
			log.Fatalf("%s is not current: run make generate", path)
		}
		if err := write(path, content); err != nil {
			log.Fatal(err)
		}
	}
	if missing := schema.Undocumented(); len(missing) > 0 {
		log.Fatalf("these fields need a doc comment that starts with their name:\n%s", strings.Join(missing, "\n"))
	}
}

func isCurrent(path, content string) bool {
	stored, err := os.ReadFile(path)
	return err == nil && string(stored) == content
}

func write(path, content string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(content), 0o666)
}
