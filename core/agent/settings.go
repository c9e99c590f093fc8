package agent

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"syscall"

	"github.com/pelletier/go-toml/v2"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
)

// keyTailBytes is how much of an API key Claude Code stores to remember that it was approved.
const keyTailBytes = 20

var placeholder = regexp.MustCompile(`\{(workspace|model_url|tail:(\w+))\}`)

func (w *Workspace) expand(text, modelURL string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		switch groups := placeholder.FindStringSubmatch(found); groups[1] {
		case "workspace":
			return w.Dir
		case "model_url":
			return modelURL
		default:
			value := w.profile.Env[groups[2]]
			if given := w.Env[groups[2]]; given != nil {
				value = *given
			}
			return value[max(0, len(value)-keyTailBytes):]
		}
	})
}

// expandAll copies a value with the placeholders in its keys and texts filled in.
func (w *Workspace) expandAll(value any) any {
	switch value := value.(type) {
	case string:
		return w.expand(value, "")
	case []any:
		items := []any{}
		for _, item := range value {
			items = append(items, w.expandAll(item))
		}
		return items
	case table:
		members := table{}
		for key, member := range value {
			members[w.expand(key, "")] = w.expandAll(member)
		}
		return members
	}
	return value
}

// mergeSettings takes turns with other tests that share the config directory.
func (w *Workspace) mergeSettings() error {
	dir, err := os.Open(w.ConfigDir)
	if err == nil {
		defer dir.Close()
		err = syscall.Flock(int(dir.Fd()), syscall.LOCK_EX)
	}
	if err != nil {
		return fault.File("lock", w.ConfigDir, err)
	}
	for name, settings := range w.profile.Config {
		if err := w.mergeInto(name, w.expandAll(settings).(table)); err != nil {
			return err
		}
	}
	if w.profile.HooksFile == "" {
		return nil
	}
	return w.mergeInto(w.profile.HooksFile, hookSettings(w.profile.HookEvents))
}

// mergeInto keeps what a JSON or TOML file has, and leaves alone one that it cannot read.
func (w *Workspace) mergeInto(name string, settings table) error {
	if !filepath.IsLocal(name) {
		return fault.New(fault.Validation, "the settings file %s is not inside the config directory", fault.Quote(name))
	}
	decode, encode := decodeJSON, func(value table) ([]byte, error) { return json.MarshalIndent(value, "", "  ") }
	if filepath.Ext(name) == ".toml" {
		decode, encode = toml.Unmarshal, encodeTOML
	}
	path, merged := filepath.Join(w.ConfigDir, name), table{}
	if info, err := os.Stat(path); err == nil && info.Size() > 0 {
		content, err := files.ReadText("the settings in", path)
		if err != nil {
			return err
		}
		if err := decode(content, &merged); err != nil {
			return fault.File("merge settings into", path, err)
		}
	}
	if merged == nil { // the file said null
		merged = table{}
	}
	before, _ := encode(merged) // a failure comes again below
	merge(merged, settings, true)
	after, err := encode(merged)
	if err != nil {
		return fault.File("merge settings into", path, err)
	}
	if bytes.Equal(before, after) {
		return nil
	}
	return files.Write("the settings", path, after, 0o600)
}
