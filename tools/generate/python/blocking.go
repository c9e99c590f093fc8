package python

import (
	"log"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/tools/generate/text"
)

var (
	awaitable = regexp.MustCompile(`Awaitable\[(.*?)\]`)
	// toBlocking covers the forms of asyncio that the package aio uses.
	toBlocking = strings.NewReplacer(
		"async def ", "def ",
		"async with", "with",
		"await ", "",
		"__aenter__", "__enter__",
		"__aexit__", "__exit__",
		"call_async", "call",
		"Awaitable, ", "",
		"asyncio API", "blocking API",
	)
)

// asyncioSources returns the modules of the package aio as they are on disk, by their file names.
func asyncioSources() map[string]string {
	sources := map[string]string{}
	paths, _ := filepath.Glob(packageDir + "aio/*.py") // It fails only for a malformed pattern.
	for _, source := range paths {
		content, err := os.ReadFile(source)
		if err != nil {
			log.Fatal(err)
		}
		sources[filepath.Base(source)] = string(content)
	}
	return sources
}

// blockingPackage derives each module of the package blocking from the one of the same name in aio.
// generated has the new text of those that are generated themselves.
func blockingPackage(generated map[string]string) map[string]string {
	sources := asyncioSources()
	for source, content := range generated {
		if path.Dir(source) == packageDir+"aio" {
			sources[path.Base(source)] = strings.TrimPrefix(content, "# "+text.Notice+"\n")
		}
	}

	modules := map[string]string{}
	for name, source := range sources {
		header := "# " + text.Notice + "\n# Its source is ../aio/" + name + ".\n"
		modules[packageDir+"blocking/"+name] = header + toBlocking.Replace(awaitable.ReplaceAllString(source, "$1"))
	}
	return modules
}
