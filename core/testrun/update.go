package testrun

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

// UpdateMode says which snapshot files a test may write.
type UpdateMode int

// The update modes.
const (
	UpdateNone UpdateMode = iota
	UpdateMissing
	UpdateAll
)

var updateModes = map[string]UpdateMode{"none": UpdateNone, "missing": UpdateMissing, "all": UpdateAll}

// ParseUpdateMode reads none, missing or all.
func ParseUpdateMode(name string) (UpdateMode, error) {
	return fault.LookUp(updateModes, "update mode", name)
}

// ChooseUpdateMode returns the mode that the call names, or else its group's, which may be nil. Without
// either, missing files are written, but not under CI, where a missing file means that it was not committed.
func ChooseUpdateMode(name string, group *Group, environment map[string]string) (UpdateMode, error) {
	switch {
	case name != "":
		return ParseUpdateMode(name)
	case group != nil && group.update != "":
		return ParseUpdateMode(group.update)
	case isCI(environment):
		return UpdateNone, nil
	default:
		return UpdateMissing, nil
	}
}

func isCI(environment map[string]string) bool {
	return !slices.Contains([]string{"", "0", "false"}, strings.ToLower(environment["CI"]))
}
