package api

import (
	"github.com/tuiharness/tuiharness/core/decode"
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
	// Replace lets path end a recording that is running, which is otherwise an error. If that recording goes to the
	// same file, it goes on.
	Replace bool `json:"replace"`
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
		return struct{}{}, c.Session.Mark(*p.Marker)
	case "stop":
		return struct{}{}, c.Session.StopRecording()
	}
	recording := session.Recording{Path: *p.Path, Input: p.Input}
	if p.Replace {
		return struct{}{}, c.Session.ReplaceRecording(recording)
	}
	return struct{}{}, c.Session.Record(recording)
}
