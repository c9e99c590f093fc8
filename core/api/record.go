package api

import (
	"os"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/session"
)

// RecordParams are the parameters of record.
type RecordParams struct {
	Target
	Path *string `json:"path"`
	// Input records what is sent too, passwords included unless they are sent as secret.
	Input  bool    `json:"input"`
	Marker *string `json:"marker"`
	Stop   bool    `json:"stop"`
}

func record(c *call, p *RecordParams) (struct{}, error) {
	kind, err := exactlyOne("record", choice{"path", p.Path != nil}, choice{"marker", p.Marker != nil}, choice{"stop", p.Stop})
	switch {
	case err != nil:
	case kind == "marker":
		err = c.session.Mark(*p.Marker)
	case kind == "stop":
		err = c.session.StopRecording()
	default:
		err = c.session.Record(func() (*session.Recording, error) { return openRecording(*p.Path, p.Input) })
	}
	return struct{}{}, err
}

func openRecording(path string, withInput bool) (*session.Recording, error) {
	mode := os.FileMode(sharedFile)
	if withInput {
		mode = 0o600
	}
	file, err := files.Open(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return nil, fault.File("write the recording", path, err)
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && withInput {
		_ = file.Chmod(mode) // for a file that was there before; if it is another user's, its mode is their choice
	}
	return &session.Recording{File: file, Input: withInput}, nil
}
