package thread

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"

	"github.com/tuiharness/tuiharness/core/fault"
)

// MaxFrameBytes bounds a line, and an event of several lines.
const MaxFrameBytes = 64 << 20

// Protocol is one of the two encodings of a stream of operations.
type Protocol struct {
	Headers map[string]string
	// Keepalive changes nothing, and End follows the last frame.
	Keepalive, End string
	// state and failure are the formats of a frame around its JSON.
	state, failure string
	events         bool
}

// DefaultProtocol is what a client expects unless it is told otherwise.
const DefaultProtocol = "data-stream"

// Protocols holds both by name.
var Protocols = map[string]*Protocol{
	"data-stream": {
		Headers:   map[string]string{"Content-Type": "text/plain; charset=utf-8", "X-Vercel-Ai-Data-Stream": "v1", "Cache-Control": "no-cache"},
		Keepalive: "aui-state:[]\n", // older decoders fail at a blank line
		state:     "aui-state:%s\n", failure: "3:%s\n",
	},
	"assistant-transport": {
		Headers:   map[string]string{"Content-Type": "text/event-stream", "Cache-Control": "no-cache"},
		Keepalive: ": keepalive\n\n", End: "data: [DONE]\n\n",
		state:   `data: {"type":"update-state","path":[],"operations":%s}` + "\n\n",
		failure: `data: {"type":"error","path":[],"error":%s}` + "\n\n", events: true,
	},
}

// Encoder writes the frames of one response.
type Encoder struct {
	*Protocol
	sent *node
}

// State returns a frame with the whole state the first time, then with what has changed, or else nothing.
func (e *Encoder) State(state any) ([]byte, error) {
	encoded, err := json.Marshal(state)
	if err != nil {
		return nil, err
	}
	next, err := parse(encoded)
	if err != nil {
		return nil, err
	}
	next.defuse("")
	operations := diff(nil, []string{}, e.sent, next)
	if e.sent = next; len(operations) == 0 {
		return nil, nil
	}
	encoded, err = json.Marshal(operations)
	return fmt.Appendf(nil, e.state, encoded), err
}

// Failure returns a frame that makes the request fail at its end.
func (p *Protocol) Failure(message string) []byte {
	encoded, _ := json.Marshal(message) // any string can be encoded
	return fmt.Appendf(nil, p.failure, encoded)
}

// Decoder applies a response to a document, however its bytes are split.
type Decoder struct {
	*Protocol
	*Document
	// Frames counts those that held state.
	Frames int

	line []byte
	// afterCR says that an LF would only complete the last line's end.
	afterCR, started, done bool
	// data and event are the fields of the server-sent event so far.
	data  []byte
	event string
	// reported is the first error frame's.
	reported error
}

// Write takes the next bytes. After an error, nothing more can be decoded.
func (d *Decoder) Write(data []byte) (int, error) {
	for rest := data; len(rest) > 0 && !d.done; {
		if d.afterCR && rest[0] == '\n' {
			rest = rest[1:]
		}
		end := bytes.IndexAny(rest, "\r\n")
		piece := rest
		if d.afterCR = end >= 0 && rest[end] == '\r'; end >= 0 {
			piece = rest[:end]
		}
		if len(d.data)+len(d.line)+len(piece) > MaxFrameBytes {
			return 0, malformed("a frame is longer than %d bytes", MaxFrameBytes)
		}
		if d.line = append(d.line, piece...); end < 0 {
			break
		}
		if err := d.readLine(); err != nil {
			return 0, err
		}
		rest, d.line = rest[end+1:], d.line[:0]
	}
	return len(data), nil
}

// Done reports whether the stream has said that it is over.
func (d *Decoder) Done() bool { return d.done }

// Close returns why the request has failed, if it has.
func (d *Decoder) Close() error {
	switch {
	case d.reported != nil:
		return d.reported
	case d.events && !d.done:
		return malformed("the stream ended without [DONE]")
	case !d.done && len(bytes.TrimSpace(d.line)) > 0:
		return malformed("the stream ended in the middle of a line")
	}
	return nil
}

func (d *Decoder) readLine() error {
	line := d.line
	if !d.started {
		line, d.started = bytes.TrimPrefix(line, []byte("\ufeff")), true
	}
	name, value, tagged := bytes.Cut(line, []byte(":"))
	switch {
	case d.events && len(line) == 0:
		return d.readEvent()
	case d.events && string(name) == "data":
		d.data = append(append(d.data, value...), '\n')
	case d.events && string(name) == "event":
		d.event = string(bytes.TrimSpace(value))
	case d.events || len(bytes.TrimSpace(line)) == 0:
	case !tagged || bytes.ContainsAny(name, "<{ "):
		return malformed("%s is not a line of a data stream", fault.Quote(string(line)))
	case string(name) == "data":
		return malformed("the response is an event stream; choose the protocol assistant-transport")
	case string(name) == "aui-state" || string(name) == "3":
		frame, err := parse(value)
		if err != nil {
			return err
		}
		if string(name) == "3" {
			d.report(frame)
			return nil
		}
		return d.update(frame)
	}
	return nil
}

func (d *Decoder) readEvent() error {
	data, event := bytes.TrimSpace(d.data), d.event
	switch d.data, d.event = nil, ""; {
	case len(data) == 0:
		return nil
	case event != "" && event != "message":
		return malformed("the stream has an event named %s", fault.Quote(event))
	case string(data) == "[DONE]":
		d.done = true
		return nil
	}
	chunk, err := parse(data)
	switch kind := chunk.get("type").text(); {
	case err != nil:
		return err
	case kind == "update-state":
		return d.update(chunk.get("operations"))
	case kind == "error":
		d.report(chunk)
	}
	return nil
}

func (d *Decoder) update(operations *node) error {
	err := d.apply(operations)
	if err == nil && len(operations.items) > 0 {
		d.Frames++
	}
	return err
}

// report does not stop the decoding: later operations still apply.
func (d *Decoder) report(frame *node) {
	if d.reported == nil {
		d.reported = fault.New(fault.BackendFailed, "%s", cmp.Or(frame.text(), frame.get("error").text(), "the backend has sent an error"))
	}
}
