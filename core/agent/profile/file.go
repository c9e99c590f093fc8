package profile

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

const configName = "e2e.toml"

// schema is what an e2e.toml may hold.
type schema struct {
	Default string             `toml:"default"`
	Agents  map[string]Profile `toml:"agents"`
}

// configFile is an e2e.toml whose keys and types have been checked. The zero value stands for no file.
type configFile struct {
	schema
	path    string
	content []byte
	keys    Table
}

// readConfig reads the file at path or, without one, the nearest e2e.toml in searchFrom or above.
func readConfig(path, searchFrom string) (*configFile, error) {
	if path == "" {
		path = findUpward(searchFrom)
	}
	if path == "" {
		return &configFile{}, nil
	}
	content, err := files.ReadText("the settings in", path)
	if err != nil {
		return nil, err
	}
	file := &configFile{path: path, content: content}
	if err := toml.Unmarshal(content, &file.keys); err != nil {
		return nil, file.reportSyntax(err)
	}
	if problem := decode(file.keys, &file.schema); problem != nil {
		return nil, file.report(problem)
	}
	return file, nil
}

func findUpward(dir string) string {
	for {
		path := filepath.Join(dir, configName)
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			return path
		}
		if filepath.Dir(dir) == dir {
			return ""
		}
		dir = filepath.Dir(dir)
	}
}

// inherit returns the built-in profile that the named one starts from, and the file's layers over it, the most
// distant ancestor first. namedAt is the key that has the name, or nil if the caller gave it.
func (f *configFile) inherit(name string, namedAt keyPath) (Table, []layer, error) {
	tables, _ := f.keys["agents"].(Table)
	var layers []layer
	for {
		own, isOwn := tables[name].(Table)
		base, isBuiltIn := builtIn()[name]
		switch {
		case !isOwn && !isBuiltIn:
			return nil, nil, f.blame(fault.Unknown(fault.Validation, "agent", name, f.profileNames()), namedAt)
		case !isOwn:
			return base, layers, nil
		case len(layers) == len(tables):
			cycle := fault.New(fault.Validation, "the profile %s extends itself", fault.Quote(name))
			return nil, nil, f.blame(cycle, keyPath{"agents", name, "extends"})
		}
		layers = slices.Insert(layers, 0, layer{keys: own, file: f, at: keyPath{"agents", name}})

		parent := f.Agents[name].Extends
		switch {
		case parent == "" && isBuiltIn && !describesOwnProgram(name, own):
			return base, layers, nil
		case parent == "":
			return builtIn()[REPL], layers, nil
		}
		namedAt = keyPath{"agents", name, "extends"}
		name = parent
	}
}

// describesOwnProgram reports whether a table is a whole profile that only shares its name with a built-in one. Files
// from before those were built in have such tables.
func describesOwnProgram(name string, keys Table) bool {
	wasFree := name != "claude" && name != "codex"
	return wasFree && keys["command"] != nil && keys["prompt"] != nil && keys["format"] == nil
}

func (f *configFile) profileNames() []string {
	names := slices.AppendSeq(slices.Collect(maps.Keys(builtIn())), maps.Keys(f.Agents))
	slices.Sort(names)
	return slices.Compact(names)
}

func (f *configFile) blame(cause *fault.Error, at keyPath) error {
	if at == nil {
		return cause
	}
	return f.report(&problem{at: at, cause: cause})
}

func (f *configFile) report(found *problem) error {
	return f.reportAt(lineOf(f.content, found.at), found)
}

func (f *configFile) reportAt(line int, found *problem) error {
	return found.describe(fmt.Sprintf("%s, line %d", f.path, line)).With("path", f.path).With("line", line)
}

// reportSyntax describes an error of the TOML library. For a number that is too large for the library, it says
// what the key takes.
func (f *configFile) reportSyntax(err error) error {
	found := &problem{cause: fault.New(fault.Validation, "%s", strings.TrimPrefix(err.Error(), "toml: "))}
	invalid, hasPosition := errors.AsType[*toml.DecodeError](err)
	if !hasPosition {
		return found.describe(f.path).With("path", f.path)
	}
	line, column := invalid.Position()
	if number, ok := numberAt(f.content, line, column); ok {
		found.at = number.path
		found.cause = fault.New(fault.Validation, "the number %s is out of range", number.digits)
		if mismatch := decode(number.path.nest(json.Number(number.digits)), &schema{}); mismatch != nil {
			found.cause = mismatch.cause
			found.wanted = mismatch.wanted
		}
	}
	return f.reportAt(line, found)
}
