package workspace

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/pelletier/go-toml/v2"

	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/local"
)

const (
	hookLogVariable = "TUIHARNESS_HOOK_LOG"
	// hookEventsVariable tells a plugin of ours which events to log, for an agent whose hooks are not commands.
	hookEventsVariable = "TUIHARNESS_HOOK_EVENTS"
	// hookCommand is the same for every launch, so tests can share a config directory, and it does nothing
	// outside a test. dd makes one write of each record, so that parallel hooks do not mix theirs.
	hookCommand = `[ -z "$` + hookLogVariable + `" ] || ` +
		`{ cat; echo; } | dd obs=16777216 2>/dev/null >> "$` + hookLogVariable + `"`
)

// HookLog is the path of the file to which our hooks append their payloads, one on each line.
func (w *Workspace) HookLog() string { return w.Path("hooks.jsonl") }

func hookSettings(events []string) profile.Table {
	hooks := profile.Table{}
	for _, event := range events {
		hook := profile.Table{"type": "command", "command": hookCommand}
		hooks[event] = []any{profile.Table{"hooks": []any{hook}}}
	}
	return profile.Table{"hooks": hooks}
}

// mergeSettings locks the config directory, because other tests may share it.
func (w *Workspace) mergeSettings() error {
	lock, err := local.LockDir(w.ConfigDir)
	if err != nil {
		return fault.File("lock", w.ConfigDir, err)
	}
	defer lock.Close()
	for name, text := range w.Profile.ConfigFiles {
		if err := w.writeConfigFile(name, text); err != nil {
			return err
		}
	}
	if w.Profile.HooksFile != "" {
		hooks := hookSettings(w.Profile.AllHookEvents())
		if err := w.mergeInto(w.Profile.HooksFile, hooks, "hooks_file"); err != nil {
			return err
		}
	}
	if err := w.mergeAll(w.Profile.Config, "config"); err != nil || w.ModelURL == "" {
		return err
	}
	return w.mergeAll(w.Profile.Scripted.Config, "scripted", "config")
}

// mergeAll merges settings into the files that they are named for. key is the profile's key that has them.
func (w *Workspace) mergeAll(byFile map[string]profile.Table, key ...any) error {
	for name, settings := range byFile {
		expanded := w.expandAll(without(settings, w.lacksModel)).(profile.Table)
		if err := w.mergeInto(name, expanded, append(key, name)...); err != nil {
			return err
		}
	}
	return nil
}

// configPath returns the path of a file in the config directory. key is the profile's key that names the file.
func (w *Workspace) configPath(name string, key ...any) (string, error) {
	if !filepath.IsLocal(name) {
		const message = "the settings file %s is not inside the config directory"
		return "", w.Profile.Blame(fault.New(fault.Validation, message, fault.Quote(name)), key...)
	}
	return filepath.Join(w.ConfigDir, name), nil
}

func (w *Workspace) writeConfigFile(name, text string) error {
	path, err := w.configPath(name, "config_files", name)
	if err != nil || w.lacksModel(text) {
		return err
	}
	return files.Write("the settings", path, []byte(w.expand(text)), 0o600)
}

// mergeInto keeps what a JSON or TOML file has, and leaves alone a file that it cannot read. key is the
// profile's key that names the file.
func (w *Workspace) mergeInto(name string, settings profile.Table, key ...any) error {
	path, err := w.configPath(name, key...)
	if err != nil {
		return err
	}
	header, merged, err := readSettings(path)
	if err != nil {
		return err
	}
	before, _ := encodeSettings(path, merged) // Any failure comes again below.
	merged = without(merged, w.namesOtherModel)
	profile.Merge(merged, settings, profile.ExtendLists)
	after, err := encodeSettings(path, merged)
	if err != nil {
		return fault.File("merge settings into", path, err)
	}
	if bytes.Equal(before, after) {
		return nil
	}
	return files.Write("the settings", path, slices.Concat(header, after), 0o600)
}

func isTOML(path string) bool { return filepath.Ext(path) == ".toml" }

// commentHeader finds the comments with which Copilot starts a JSON file once it has written it.
var commentHeader = regexp.MustCompile(`^(\s*//.*\n)*`)

// readSettings gives an empty table for a file that is missing or empty, or that says null.
func readSettings(path string) (header []byte, settings profile.Table, err error) {
	if info, err := os.Stat(path); err != nil || info.Size() == 0 {
		return nil, profile.Table{}, nil
	}
	content, err := files.ReadText("the settings in", path)
	if err != nil {
		return nil, nil, err
	}
	header = commentHeader.Find(content)
	decode := profile.DecodeJSON
	if isTOML(path) {
		decode = toml.Unmarshal
	}
	if err := decode(content[len(header):], &settings); err != nil {
		return nil, nil, fault.File("merge settings into", path, err)
	}
	if settings == nil {
		return header, profile.Table{}, nil
	}
	return header, settings, nil
}

func encodeSettings(path string, settings profile.Table) ([]byte, error) {
	if isTOML(path) {
		return toml.Marshal(settings)
	}
	return json.MarshalIndent(settings, "", "  ")
}
