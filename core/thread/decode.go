package thread

import (
	"bytes"
	"cmp"

	"github.com/tuiharness/tuiharness/core/bom"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/thread/internal/tree"
)

// Decoder applies a response to a document, however its bytes are split.
type Decoder struct {
	*Protocol
	*Document
	// Frames counts the frames that had operations.
	Frames int

	// line is the part of the current line that has arrived.
	line []byte
	// afterCR is true if the last byte was a CR. An LF that follows belongs to the same line ending.
	afterCR       bool
	pastFirstLine bool
	done          bool
	// eventData and eventName are the fields of the current server-sent event.
	eventData []byte
	eventName string
	// failure comes from the first error frame.
	failure error
}

// Write takes the next bytes. After an error, nothing more can be decoded.
func (d *Decoder) Write(data []byte) (int, error) {
	rest := data
	for len(rest) > 0 && !d.done {
		var err error
		rest, err = d.readToLineEnd(rest)
		if err != nil {
			return 0, err
		}
	}
	return len(data), nil
}

// Done reports whether the stream has said that it is over.
func (d *Decoder) Done() bool { return d.done }

// Close returns why the request has failed, if it has.
func (d *Decoder) Close() error {
	switch {
	case d.failure != nil:
		return d.failure
	case d.done:
		return nil
	case d.usesEvents:
		return malformed("the stream ended without [DONE]")
	case !isBlank(d.line):
		return malformed("the stream ended in the middle of a line")
	default:
		return nil
	}
}

func isBlank(line []byte) bool { return len(bytes.TrimSpace(line)) == 0 }

// readToLineEnd adds data to the current line. If the line ends with CR, LF or both, it decodes the line and
// returns the data after it.
func (d *Decoder) readToLineEnd(data []byte) ([]byte, error) {
	if d.afterCR {
		data = bytes.TrimPrefix(data, []byte("\n"))
		d.afterCR = false
	}
	end := bytes.IndexAny(data, "\r\n")
	if end < 0 {
		return nil, d.extendLine(data)
	}
	if err := d.extendLine(data[:end]); err != nil {
		return nil, err
	}
	d.afterCR = data[end] == '\r'
	if err := d.decodeLine(d.line); err != nil {
		return nil, err
	}
	d.line = d.line[:0]
	return data[end+1:], nil
}

func (d *Decoder) extendLine(piece []byte) error {
	if len(d.eventData)+len(d.line)+len(piece) > MaxFrameBytes {
		return malformed("a frame is longer than %d bytes", MaxFrameBytes)
	}
	d.line = append(d.line, piece...)
	return nil
}

func (d *Decoder) decodeLine(line []byte) error {
	if !d.pastFirstLine {
		line = bom.TrimUTF8(line)
		d.pastFirstLine = true
	}
	if d.usesEvents {
		return d.decodeEventLine(line)
	}
	return d.decodeDataStreamLine(line)
}

// decodeDataStreamLine reads a line of the form tag:JSON. It skips the tags that do not concern the state.
func (d *Decoder) decodeDataStreamLine(line []byte) error {
	if isBlank(line) {
		return nil
	}
	tag, payload, hasTag := bytes.Cut(line, []byte(":"))
	// These characters give away a page of HTML, a JSON object or prose.
	if !hasTag || bytes.ContainsAny(tag, "<{ ") {
		return malformed("%s is not a line of a data stream", fault.Quote(string(line)))
	}
	switch string(tag) {
	case "data":
		return malformed("the response is an event stream; choose the protocol assistant-transport")
	case "aui-state":
		operations, err := tree.Parse(payload)
		if err != nil {
			return err
		}
		return d.update(operations)
	case "3":
		frame, err := tree.Parse(payload)
		if err != nil {
			return err
		}
		d.noteFailure(frame)
	}
	return nil
}

// decodeEventLine reads a line of a server-sent event, as in section 9.2.6 of the HTML standard.
func (d *Decoder) decodeEventLine(line []byte) error {
	if len(line) == 0 {
		return d.dispatchEvent()
	}
	field, value, _ := bytes.Cut(line, []byte(":"))
	switch string(field) {
	case "data":
		d.eventData = append(d.eventData, value...)
		d.eventData = append(d.eventData, '\n')
	case "event":
		d.eventName = string(bytes.TrimSpace(value))
	}
	return nil
}

func (d *Decoder) dispatchEvent() error {
	data := bytes.TrimSpace(d.eventData)
	name := d.eventName
	d.eventData = nil
	d.eventName = ""
	switch {
	case len(data) == 0:
		return nil
	case name != "" && name != "message":
		return malformed("the stream has an event named %s", fault.Quote(name))
	case string(data) == "[DONE]":
		d.done = true
		return nil
	}
	frame, err := tree.Parse(data)
	if err != nil {
		return err
	}
	switch frame.Get("type").Text() {
	case "update-state":
		return d.update(frame.Get("operations"))
	case "error":
		d.noteFailure(frame)
	}
	return nil
}

func (d *Decoder) update(operations *tree.Node) error {
	if err := d.apply(operations); err != nil {
		return err
	}
	if len(operations.Items) > 0 {
		d.Frames++
	}
	return nil
}

// noteFailure keeps an error frame for Close, because the operations after it still apply. The frame is a string,
// or an object with the field error.
func (d *Decoder) noteFailure(frame *tree.Node) {
	if d.failure != nil {
		return
	}
	message := cmp.Or(frame.Text(), frame.Get("error").Text(), "the backend has sent an error")
	d.failure = fault.New(fault.BackendFailed, "%s", message)
}
