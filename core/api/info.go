package api

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/proc"
)

func init() { register("info", "Describe the library.", info) }

// InfoResult is the result of info.
type InfoResult struct {
	// Version is the version of the core.
	Version string `json:"version"`
	// Keeper is the path of the keeper, or is empty if there is none.
	Keeper string `json:"keeper"`
	// Warning says what does not work on this machine, or is empty.
	Warning string `json:"warning"`
}

func info(*call, *struct{}) (*InfoResult, error) {
	var warnings []string
	if proc.Keeper == "" && !proc.UsesConsoles {
		warnings = append(warnings, "no tuiharness-keeper was found: close ends only the processes in a program's "+
			"session and tree, and nothing cleans up if this process is killed")
	}
	if warning := proc.Warning(); warning != "" {
		warnings = append(warnings, warning)
	}
	return &InfoResult{Version: Version, Keeper: proc.Keeper, Warning: strings.Join(warnings, "; ")}, nil
}
