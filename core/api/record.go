package api

import (
	"os"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/session"
)

func init() { register("record", "Start, mark or stop an asciicast recording.", record) }

// RecordParams are the parameters of record. It takes exactly one of path, marker and stop.
type RecordParams struct {
	Target
	// Path starts a recording to this file, from the current screen.
	Path *string `json:"path" format:"path"`
	// Input records what is sent too, passwords included unless they are sent as secrets.
	Input bool `json:"input"`
	// Marker adds a marker with this label to the recording.
	Marker *string `json:"marker"`
	// Stop ends the recording before the session does.
	Stop bool `json:"stop"`
}

func record(c *call, p *RecordParams) (struct{}, error) {
	action, err := decode.ExactlyOne("record",
		decode.Given("path", p.Path != nil),
		decode.Given("marker", p.Marker != nil),
		decode.Given("stop", p.Stop),
	)
	if err != nil {
		return struct{}{}, err
	}
	switch action {
	case "marker":
		return struct{}{}, c.session.Mark(*p.Marker)
	case "stop":
		return struct{}{}, c.session.StopRecording()
	default:
		open := func() (*session.Recording, error) { return openRecording(*p.Path, p.Input) }
		return struct{}{}, c.session.Record(open)
	}
}

func openRecording(path string, withInput bool) (*session.Recording, error) {
	mode := files.Shared
	if withInput {
		mode = files.Private
	}
	file, err := files.Open(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, mode)
	if err != nil {
		return nil, fault.File("write the recording", path, err)
	}
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() && withInput {
		// The file may have been there before. If it is another user's, its mode is their choice.
		_ = file.Chmod(mode)
	}
	return &session.Recording{File: file, Input: withInput}, nil
}
