package profile

import (
	"cmp"
	_ "embed" // The built-in profiles are embedded.
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

const (
	defaultName = "claude"
	// REPL is the built-in profile that a new one starts from.
	REPL = "repl"
)

//go:embed profiles.toml
var builtInSource []byte

// builtIn returns the keys of each built-in profile. They must not be changed.
var builtIn = sync.OnceValue(func() map[string]Table {
	var profiles map[string]Table
	if err := toml.Unmarshal(builtInSource, &profiles); err != nil {
		panic(err) // The file is a part of the program.
	}
	return profiles
})

// sourceNames are the values that sources may list, in their default order.
var sourceNames = []string{"status", "hooks", "screen"}

// Formats returns the values that format may have, which are those of the built-in profiles.
func Formats() []string {
	var formats []string
	for _, keys := range builtIn() {
		if format, ok := keys["format"].(string); ok {
			formats = append(formats, format)
		}
	}
	slices.Sort(formats)
	return slices.Compact(formats)
}

// Choice says which profile to use.
type Choice struct {
	// Agent is the profile's name. The default is e2e.toml's, or else claude.
	Agent string
	// ConfigFile is the path of e2e.toml. Without it, the file is looked for in SearchFrom and above.
	ConfigFile string
	SearchFrom string
	// Overrides is a JSON object with keys of a profile, or nil.
	Overrides []byte
	// Options are single keys that override even Overrides. An empty one is left out.
	Options map[string]string
	// Dir is where a relative path in the overrides starts, and Home is what ~ stands for.
	Dir  string
	Home string
}

// layer is a table of a profile's keys that the user has written.
type layer struct {
	keys Table
	// file is nil for the caller's overrides, and at is the table's place in the file.
	file *configFile
	at   keyPath
}

// Load returns the chosen profile.
func Load(choice Choice) (*Profile, error) {
	file, err := readConfig(choice.ConfigFile, choice.SearchFrom)
	if err != nil {
		return nil, err
	}
	p := &Profile{Name: cmp.Or(choice.Agent, file.Default, defaultName)}
	var namedAt keyPath
	if choice.Agent == "" {
		namedAt = keyPath{"default"}
	}
	base, inherited, err := file.inherit(p.Name, namedAt)
	if err != nil {
		return nil, err
	}
	overrides, err := choice.overrides()
	if err != nil {
		return nil, err
	}
	p.layers = slices.Concat(inherited, overrides)

	if problem := decode(base, p); problem != nil {
		return nil, problem.cause
	}
	for _, each := range p.layers {
		if problem := decode(choice.resolvePaths(each), p); problem != nil {
			return nil, p.report(each, problem)
		}
	}
	if len(p.Sources) == 0 && !p.IsREPL() {
		p.Sources = slices.Clone(sourceNames)
	}
	if err := p.check(); err != nil {
		return nil, err
	}
	return p, nil
}

func (c Choice) overrides() ([]layer, error) {
	var given Table
	if c.Overrides != nil {
		if err := DecodeJSON(c.Overrides, &given); err != nil {
			return nil, fault.New(fault.Validation, "profile must be an object")
		}
	}
	options := Table{}
	for key, value := range c.Options {
		if value != "" {
			options[key] = value
		}
	}
	return []layer{{keys: given}, {keys: options}}, nil
}

// resolvePaths returns a layer's keys with config_dir made absolute, and command too unless it is a bare name.
func (c Choice) resolvePaths(from layer) Table {
	dir := c.Dir
	if from.file != nil {
		dir = filepath.Dir(from.file.path)
	}
	keys := maps.Clone(from.keys)
	for _, key := range []string{"command", "config_dir"} {
		path, _ := keys[key].(string)
		isBareCommand := key == "command" && !strings.Contains(path, "/")
		switch {
		case path == "~" || strings.HasPrefix(path, "~/"):
			keys[key] = filepath.Join(c.Home, path[1:])
		case path != "" && !filepath.IsAbs(path) && !isBareCommand:
			keys[key] = filepath.Join(dir, path)
		}
	}
	return keys
}

// check looks at the values that have the right type but cannot be used. Only the chosen profile is held to it.
func (p *Profile) check() error {
	for index, name := range p.Sources {
		if !slices.Contains(sourceNames, name) {
			return p.Blame(fault.Unknown(fault.Validation, "source", name, sourceNames), "sources", index)
		}
	}
	if p.Format != "" && !slices.Contains(Formats(), p.Format) {
		return p.Blame(fault.Unknown(fault.Validation, "format", p.Format, Formats()), "format")
	}
	if err := cmp.Or(p.checkDurations(), p.checkUnusedKeys()); err != nil {
		return err
	}
	onlyReportsStatus := slices.Equal(p.Sources, []string{"status"})
	lacksPrompt := !p.Prompt.IsSet() && !onlyReportsStatus
	if p.Command == "" || lacksPrompt {
		incomplete := fault.New(fault.Validation, "the profile %s needs a command and a prompt pattern",
			fault.Quote(p.Name))
		return p.Blame(incomplete)
	}
	return nil
}

// checkUnusedKeys refuses the keys that could have no effect, with a format or without one.
func (p *Profile) checkUnusedKeys() error {
	hasRecords := p.Records != Records{}
	lacksRecords := p.Transcripts == "" || p.Records.Prompt == "" || p.Records.Reply == ""
	switch {
	case p.Format != "" && hasRecords:
		return p.Blame(fault.New(fault.Validation, "records is for a profile without a format"), "records")
	case hasRecords && lacksRecords:
		const message = "records needs both prompt and reply, and the profile needs transcripts"
		return p.Blame(fault.New(fault.Validation, message), "records")
	case p.Format == "" && slices.Equal(p.Sources, []string{"hooks"}):
		const message = "without a format, the state is known only from the sources status and screen"
		return p.Blame(fault.New(fault.Validation, message), "sources")
	default:
		return nil
	}
}

func (p *Profile) checkDurations() error {
	durations := map[string]*Millis{
		"timeout_ms":        p.TimeoutMs,
		"launch_timeout_ms": p.LaunchTimeoutMs,
		"grace_ms":          p.GraceMs,
		"hook_wait_ms":      p.HookWaitMs,
		"debounce_ms":       p.DebounceMs,
		"dialog_delay_ms":   p.DialogDelayMs,
		"submit_pause_ms":   p.SubmitPauseMs,
	}
	for _, key := range slices.Sorted(maps.Keys(durations)) {
		if value := durations[key]; value.or(0) > session.MaxDuration {
			tooLong := fault.New(fault.Validation, "%d is over a week; it must be %s", *value, wantedMillis)
			return p.Blame(tooLong, key)
		}
	}
	return nil
}

// Blame adds to an error the place where the user has set the key at path, whose steps are names and the indexes
// of list items. With no path, the place is the profile's table in e2e.toml. An error about a key that the user
// has not set is returned as it is.
func (p *Profile) Blame(err error, path ...any) error {
	for _, each := range slices.Backward(p.layers) {
		if each.sets(path) {
			return p.report(each, &problem{at: path, cause: fault.From(err)})
		}
	}
	return err
}

func (l layer) sets(path keyPath) bool {
	if len(path) == 0 {
		return l.file != nil
	}
	keys := l.keys
	for _, step := range path {
		name, isName := step.(string)
		if !isName {
			break // A list is replaced as a whole, so the layer has set the item too.
		}
		if keys[name] == nil {
			return false
		}
		keys, _ = keys[name].(Table)
	}
	return true
}

func (p *Profile) report(in layer, found *problem) error {
	if in.file != nil {
		found.at = slices.Concat(in.at, found.at)
		return in.file.report(found)
	}
	return found.describe("in the overrides for the profile " + fault.Quote(p.Name))
}
