package workspace

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/profile"
)

// keyTailBytes is how much of an API key Claude Code stores to remember that it was approved.
const keyTailBytes = 20

var placeholder = regexp.MustCompile(`\{(workspace|config_dir|model_url|tail:(\w+))\}`)

// expand fills in the placeholders in one of the profile's texts.
func (w *Workspace) expand(text string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		groups := placeholder.FindStringSubmatch(found)
		switch groups[1] {
		case "workspace":
			return w.Dir
		case "model_url":
			return w.ModelURL
		case "config_dir":
			return w.ConfigDir
		default:
			return w.tailOf(groups[2])
		}
	})
}

// lacksModel reports whether a text names the scripted model, although the launch has none.
func (w *Workspace) lacksModel(text string) bool {
	return w.ModelURL == "" && strings.Contains(text, "{model_url}")
}

var modelURL = regexp.MustCompile(`http://127\.0\.0\.1:\d+/[A-Z2-7]{26}\b`)

// namesOtherModel reports whether a text has the address of an earlier launch's scripted model.
func (w *Workspace) namesOtherModel(text string) bool {
	found := modelURL.FindString(text)
	return found != "" && found != w.ModelURL
}

// without copies settings, but for the values that have an unwanted text. A list's item goes as a whole.
func without(settings profile.Table, isUnwanted func(text string) bool) profile.Table {
	kept := profile.Table{}
	for key, value := range settings {
		switch value := value.(type) {
		case profile.Table:
			kept[key] = without(value, isUnwanted)
		case []any:
			kept[key] = slices.DeleteFunc(slices.Clone(value), func(item any) bool {
				return isUnwanted(fmt.Sprint(item))
			})
		default:
			if !isUnwanted(fmt.Sprint(value)) {
				kept[key] = value
			}
		}
	}
	return kept
}

func (w *Workspace) tailOf(variable string) string {
	value := w.Profile.Env[variable]
	if given := w.Env[variable]; given != nil {
		value = *given
	}
	return value[max(0, len(value)-keyTailBytes):]
}

// expandAll copies a value with the placeholders in its keys and texts filled in.
func (w *Workspace) expandAll(value any) any {
	switch value := value.(type) {
	case string:
		return w.expand(value)
	case []any:
		items := []any{}
		for _, item := range value {
			items = append(items, w.expandAll(item))
		}
		return items
	case profile.Table:
		members := profile.Table{}
		for key, member := range value {
			members[w.expand(key)] = w.expandAll(member)
		}
		return members
	}
	return value
}
