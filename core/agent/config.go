package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

const (
	configName   = "e2e.toml"
	defaultAgent = "claude"
)

// Choice says which profile to use.
type Choice struct {
	// Agent is the profile's name. The default is e2e.toml's, or else claude.
	Agent string
	// ConfigFile is the path of e2e.toml. Without it, the file is looked for in SearchFrom and above.
	ConfigFile, SearchFrom string
	// Overrides are JSON objects with keys of a profile. Their paths start from Dir, and ~ is Home.
	Overrides [][]byte
	Dir, Home string
}

// config is an e2e.toml.
type config[P any] struct {
	Default string       `toml:"default"`
	Agents  map[string]P `toml:"agents"`
}

// Load returns the built-in profile with e2e.toml and then the overrides laid over it.
func (c Choice) Load() (*Profile, error) {
	file, err := c.readConfig()
	if err != nil {
		return nil, err
	}
	name := cmp.Or(c.Agent, file.Default, defaultAgent)
	keys, err := inherit(name, file.Agents)
	if err != nil {
		return nil, err
	}
	for _, encoded := range c.Overrides {
		var more table
		if err := decodeJSON(encoded, &more); err != nil {
			return nil, fault.New(fault.Validation, "profile must be an object")
		}
		if key := miscasedKey(more); key != "" {
			return nil, fault.New(fault.Validation, "in the profile %s: %s", fault.Quote(name), describeKey(key))
		}
		merge(keys, c.resolvePaths(more, c.Dir), false)
	}
	profile := &Profile{Name: name}
	encoded, err := encodeTOML(keys)
	if err == nil {
		err = decodeStrictly(encoded, profile)
	}
	if err != nil {
		_, problem := describeTOML(err)
		return nil, fault.New(fault.Validation, "in the profile %s: %s", fault.Quote(name), problem)
	}
	return profile, profile.check()
}

// inherit returns a profile's keys. A user's profile starts from the built-in one of its name, or from the one that it extends.
func inherit(name string, users map[string]table) (table, error) {
	var builtIn map[string]table
	if err := toml.Unmarshal(builtInProfiles, &builtIn); err != nil {
		return nil, err
	}
	known := slices.AppendSeq(slices.Collect(maps.Keys(builtIn)), maps.Keys(users))
	var line []table
	for {
		own, isOwn := users[name]
		if _, isBuiltIn := builtIn[name]; !isOwn && !isBuiltIn {
			return nil, fault.Unknown(fault.Validation, "agent", name, slices.Compact(slices.Sorted(slices.Values(known))))
		}
		if line = append(line, own); len(line) > len(users)+1 {
			return nil, fault.New(fault.Validation, "the profile %s extends itself", fault.Quote(name))
		}
		parent, _ := own["extends"].(string)
		if parent == "" {
			break
		}
		name = parent
	}
	keys := builtIn[name]
	if keys == nil {
		keys = builtIn["repl"]
	}
	for _, own := range slices.Backward(line) {
		merge(keys, own, false)
	}
	return keys, nil
}

func (c Choice) readConfig() (file config[table], err error) {
	path := c.ConfigFile
	if path == "" {
		if path = findUpward(c.SearchFrom); path == "" {
			return file, nil
		}
	}
	content, err := files.ReadText("the settings in", path)
	if err != nil {
		return file, err
	}
	faultAt := func(line int, problem string) error {
		return fault.New(fault.Validation, "%s, line %d: %s", path, line, problem).With("path", path).With("line", line)
	}
	if err := cmp.Or(decodeStrictly(content, new(config[Profile])), toml.Unmarshal(content, &file)); err != nil {
		return file, faultAt(describeTOML(err))
	}
	var top table
	_ = toml.Unmarshal(content, &top) // it has just been read
	for _, keys := range append(slices.Collect(maps.Values(file.Agents)), top) {
		if key := miscasedKey(keys); key != "" {
			return file, faultAt(lineOfKey(content, key), describeKey(key))
		}
	}
	for _, keys := range file.Agents {
		c.resolvePaths(keys, filepath.Dir(path))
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

// resolvePaths makes config_dir absolute, and command unless it is a bare name.
func (c Choice) resolvePaths(keys table, dir string) table {
	for _, key := range []string{"command", "config_dir"} {
		switch path, _ := keys[key].(string); {
		case path == "~" || strings.HasPrefix(path, "~/"):
			keys[key] = filepath.Join(c.Home, path[1:])
		case path != "" && !filepath.IsAbs(path) && (key != "command" || strings.Contains(path, "/")):
			keys[key] = filepath.Join(dir, path)
		}
	}
	return keys
}

func decodeJSON(content []byte, into any) error {
	if err := json.Unmarshal(content, new(json.RawMessage)); err != nil { // a decoder would stop before trailing text
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.UseNumber()
	return decoder.Decode(into)
}

func encodeTOML(value table) ([]byte, error) {
	var encoded bytes.Buffer
	err := toml.NewEncoder(&encoded).SetMarshalJSONNumbers(true).Encode(value)
	return encoded.Bytes(), err
}

// merge lays more over base, table by table. With extend, a list gains the items that it lacks instead of being replaced.
func merge(base, more table, extend bool) {
	for key, value := range more {
		oldTable, _ := base[key].(table)
		oldList, _ := base[key].([]any)
		newTable, isTable := value.(table)
		newList, isList := value.([]any)
		switch {
		case value == nil:
		case isTable && oldTable != nil:
			merge(oldTable, newTable, extend)
		case isList && extend && oldList != nil:
			for _, item := range newList {
				if !slices.ContainsFunc(oldList, func(old any) bool { return reflect.DeepEqual(old, item) }) {
					oldList = append(oldList, item)
				}
			}
			base[key] = oldList
		default:
			base[key] = value
		}
	}
}
