package workspace

import (
	"regexp"

	"github.com/tuiharness/tuiharness/core/agent/profile"
)

// keyTailBytes is how much of an API key Claude Code stores to remember that it was approved.
const keyTailBytes = 20

var placeholder = regexp.MustCompile(`\{(workspace|model_url|tail:(\w+))\}`)

// expand fills in the placeholders in one of the profile's texts.
func (w *Workspace) expand(text, modelURL string) string {
	return placeholder.ReplaceAllStringFunc(text, func(found string) string {
		groups := placeholder.FindStringSubmatch(found)
		switch groups[1] {
		case "workspace":
			return w.Dir
		case "model_url":
			return modelURL
		default:
			return w.tailOf(groups[2])
		}
	})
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
		return w.expand(value, "")
	case []any:
		items := []any{}
		for _, item := range value {
			items = append(items, w.expandAll(item))
		}
		return items
	case profile.Table:
		members := profile.Table{}
		for key, member := range value {
			members[w.expand(key, "")] = w.expandAll(member)
		}
		return members
	}
	return value
}
