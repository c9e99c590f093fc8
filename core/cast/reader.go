package cast

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/bom"
)

const maxLineBytes = 64 << 20

// Reader reads a recording event by event.
type Reader struct {
	Header
	// CutShort says that the last line was unfinished, as a kill or a full disk can leave it.
	CutShort bool

	lines      *bufio.Scanner
	lineNumber int
	version    int64
	// seconds is the time of the last event that was read.
	seconds float64
}

// NewReader reads the header. The file is in UTF-8 or, after a byte-order mark, UTF-16.
func NewReader(file io.Reader) (*Reader, error) {
	r := &Reader{lines: bufio.NewScanner(bom.NewReader(file))}
	r.lines.Buffer(nil, maxLineBytes)
	line, err := r.nextLine()
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	header := gjson.ParseBytes(line)
	r.version = header.Get("version").Int()
	knownVersion := r.version == 2 || r.version == 3
	if !gjson.ValidBytes(line) || !knownVersion {
		return nil, errors.New("its first line is not the header of an asciicast v2 or v3 file in UTF-8")
	}
	// The first name of each pair is v3's, and the second is v2's.
	r.Cols = int(cmp.Or(header.Get("term.cols").Int(), header.Get("width").Int()))
	r.Rows = int(cmp.Or(header.Get("term.rows").Int(), header.Get("height").Int()))
	r.Graphemes = header.Get("graphemes").Bool()
	return r, nil
}

// nextLine returns the next line that is neither blank nor a comment, or io.EOF.
func (r *Reader) nextLine() ([]byte, error) {
	for r.lines.Scan() {
		r.lineNumber++
		line := bytes.TrimSpace(r.lines.Bytes())
		if len(line) > 0 && line[0] != '#' {
			return line, nil
		}
	}
	if err := r.lines.Err(); err != nil {
		return nil, err
	}
	return nil, io.EOF
}

// Next returns the next event, or io.EOF.
func (r *Reader) Next() (Event, error) {
	line, err := r.nextLine()
	if err != nil {
		return Event{}, err
	}
	if !gjson.ValidBytes(line) {
		return Event{}, r.brokenLine(line)
	}
	fields := gjson.ParseBytes(line).Array()
	if !isEvent(fields) {
		return Event{}, notAnEvent(r.lineNumber)
	}
	return Event{At: r.advanceClock(fields[0].Num), Code: fields[1].Str, Data: fields[2].Str}, nil
}

func isEvent(fields []gjson.Result) bool {
	if len(fields) < 3 {
		return false
	}
	return fields[0].Type == gjson.Number && fields[1].Type == gjson.String && fields[2].Type == gjson.String
}

// advanceClock takes the time that an event states, and returns its time since the start. Version 2 counts from
// the start, and version 3 from the event before.
func (r *Reader) advanceClock(seconds float64) time.Duration {
	if r.version == 3 {
		seconds += r.seconds
	}
	r.seconds = seconds
	return time.Duration(seconds * float64(time.Second)).Round(time.Microsecond)
}

// brokenLine returns the error for a line that is not JSON. That is io.EOF if the line is the start of an event and
// the last of the file, which was then cut short.
func (r *Reader) brokenLine(line []byte) error {
	number := r.lineNumber
	if line[0] != '[' {
		return notAnEvent(number)
	}
	_, err := r.nextLine()
	if !errors.Is(err, io.EOF) {
		return notAnEvent(number)
	}
	r.CutShort = true
	return io.EOF
}

func notAnEvent(lineNumber int) error {
	return fmt.Errorf("line %d is not an event of the form [time, code, data]", lineNumber)
}
