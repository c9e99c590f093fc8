package api

import "github.com/tuiharness/tuiharness/core/proc"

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
	return &InfoResult{Version: Version, Keeper: proc.Keeper, Warning: proc.Warning()}, nil
}
