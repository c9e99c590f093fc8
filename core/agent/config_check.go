package agent

import (
	"bytes"
	"errors"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/tuiharness/tuiharness/core/fault"
)

func decodeStrictly(content []byte, into any) error {
	return toml.NewDecoder(bytes.NewReader(content)).DisallowUnknownFields().Decode(into)
}

func describeTOML(err error) (line int, problem string) {
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		first := unknown.Errors[0]
		line, _ = first.Position()
		return line, describeKey(first.Key()[len(first.Key())-1])
	}
	if invalid, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ = invalid.Position()
	}
	return line, strings.TrimPrefix(err.Error(), "toml: ")
}

func describeKey(key string) string {
	known := []string{"default", "agents"}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[Profile]()) {
		known = append(known, field.Tag.Get("toml"))
	}
	if slices.Contains(known, key) {
		return "the key " + fault.Quote(key) + " is misplaced: default belongs at the top, and the others under [agents.NAME]"
	}
	return fault.Unknown(fault.Validation, "key", key, known).Message
}

// miscasedKey returns one of a profile's, or "". The decoder would take it, but it would not replace the key that it is meant to.
func miscasedKey(profile table) string {
	scripted, _ := profile["scripted"].(table)
	for _, key := range slices.Concat(slices.Sorted(maps.Keys(profile)), slices.Sorted(maps.Keys(scripted))) {
		if key != strings.ToLower(key) {
			return key
		}
	}
	return ""
}

func lineOfKey(content []byte, key string) int {
	use := regexp.MustCompile(`^[^#]*\b` + regexp.QuoteMeta(key) + `["' \t]*[=.\]]`)
	return 1 + slices.IndexFunc(bytes.Split(content, []byte("\n")), use.Match)
}
