package cast

import (
	"encoding/json"
	"fmt"
	"io"
	"time"
)

// Writer writes each event as one whole line at once, so that a file is valid wherever it is cut off.
type Writer struct {
	lines   *json.Encoder
	started time.Time
	// Err is the first error. Nothing is written after it.
	Err error
}

type headerV2 struct {
	Version   int               `json:"version"`
	Width     int               `json:"width"`
	Height    int               `json:"height"`
	Timestamp int64             `json:"timestamp"`
	Env       map[string]string `json:"env"`
	Graphemes bool              `json:"graphemes,omitzero"`
}

// NewWriter writes the header, which names no variable but TERM.
func NewWriter(file io.Writer, header Header) *Writer {
	w := &Writer{lines: json.NewEncoder(file), started: time.Now()}
	w.lines.SetEscapeHTML(false)
	w.Err = w.lines.Encode(headerV2{
		Version:   2,
		Width:     header.Cols,
		Height:    header.Rows,
		Timestamp: w.started.Unix(),
		Env:       map[string]string{"TERM": header.Term},
		Graphemes: header.Graphemes,
	})
	return w
}

// Event writes an event with the current time. Bytes that are not UTF-8 become U+FFFD.
func (w *Writer) Event(code, data string) {
	if w.Err != nil {
		return
	}
	seconds := fmt.Sprintf("%.6f", time.Since(w.started).Seconds())
	w.Err = w.lines.Encode([]any{json.Number(seconds), code, data})
}
