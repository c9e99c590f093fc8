package wire

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Pace is how slowly a response is sent.
type Pace struct {
	// Delay is the pause before each piece of the thinking and the text.
	Delay time.Duration
	// Chunk is the number of characters in a piece. With 0, each line is one.
	Chunk int
	// Hold keeps the response open after the text, until the client hangs up.
	Hold bool
	// Disconnect drops the connection after the text.
	Disconnect bool
}

// Output writes one response. Errors are ignored, because the client may hang up at any time.
type Output struct {
	Writer http.ResponseWriter
	// Client ends when the client hangs up.
	Client context.Context
	Pace   Pace
}

// Pause waits for the delay, unless the client has hung up.
func (o *Output) Pause() {
	select {
	case <-o.Client.Done():
	case <-time.After(o.Pace.Delay):
	}
}

// pieces yields a text at the output's pace.
func (o *Output) pieces(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for piece := range split(text, o.Pace.Chunk) {
			o.Pause()
			if !yield(piece) {
				return
			}
		}
	}
}

func split(text string, chunk int) iter.Seq[string] {
	if chunk == 0 {
		return strings.Lines(text)
	}
	return func(yield func(string) bool) {
		for piece := range slices.Chunk([]rune(text), chunk) {
			if !yield(string(piece)) {
				return
			}
		}
	}
}

// afterText is where a response that is never completed stops.
func (o *Output) afterText() {
	if o.Pace.Hold {
		<-o.Client.Done()
	}
	if o.Pace.Hold || o.Pace.Disconnect {
		panic(http.ErrAbortHandler) // This is how net/http lets a handler drop its connection.
	}
}

// whole sends a response that is not a stream, after as long as the stream would have taken.
func (o *Output) whole(response *Response, value any) {
	for _, text := range []string{response.Thinking, response.Text} {
		for range split(text, o.Pace.Chunk) {
			o.Pause()
		}
	}
	o.afterText()
	WriteJSON(o.Writer, http.StatusOK, value)
}

// event sends a server-sent event whose name is also its data's type.
func (o *Output) event(kind string, fields Object) {
	fields["type"] = kind
	o.send("event: " + kind + "\ndata: " + encode(fields))
}

// data sends a server-sent event that has no name.
func (o *Output) data(fields Object) { o.send("data: " + encode(fields)) }

func (o *Output) send(event string) {
	o.Writer.Header().Set("Content-Type", "text/event-stream; charset=utf-8")
	o.Writer.Header().Set("Cache-Control", "no-cache")
	fmt.Fprint(o.Writer, event, "\n\n")
	_ = http.NewResponseController(o.Writer).Flush()
}

func encode(value any) string {
	encoded, _ := json.Marshal(value) // A tool's input was checked when it was decoded.
	return string(encoded)
}

// WriteJSON sends a whole response.
func WriteJSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	fmt.Fprintln(w, encode(value))
}
