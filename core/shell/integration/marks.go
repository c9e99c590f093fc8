package integration

import (
	"bytes"
	"strconv"
	"strings"
)

// Kind says what a mark stands for.
type Kind byte

// The kinds of marks. Not every shell can print each.
const (
	// Loaded comes when the shell has opened our start-up file.
	Loaded Kind = 'S'
	// OutputStart comes when a command is about to run.
	OutputStart Kind = 'C'
	// NoOutputStart comes from a bash that is too old to print OutputStart.
	NoOutputStart Kind = 'N'
	// OutputEnd comes when it has ended, before the user's hooks print anything.
	OutputEnd Kind = 'E'
	// Finished has the command's exit code, and comes before the prompt.
	Finished Kind = 'D'
	// PromptStart and PromptEnd are around a prompt.
	PromptStart Kind = 'A'
	PromptEnd   Kind = 'B'
	// Rejected comes when fish has found a syntax error, and has left the line in its editor.
	Rejected Kind = 'X'
)

// The openings of the two families of marks. Ours are an OSC with a number of their own, which terminals ignore, so
// that they cannot be mistaken for those of a nested shell. The standard ones are FinalTerm's OSC 133.
const (
	Ours     = "\x1b]7770;"
	Standard = "\x1b]133;"
)

// Mark is an invisible sequence that a shell has printed.
type Mark struct {
	Kind Kind
	// Start and End are its offsets in the output.
	Start, End int
	// ExitCode is that of a Finished mark that has one.
	ExitCode *int
	// PromptChanged says that dash's prompt is no longer the one that was marked, so it may start before the mark.
	PromptChanged bool
}

// maxMarkBytes bounds a mark. fish puts the whole command line into a standard one.
const maxMarkBytes = 64 << 10

// Find returns the whole marks of one family in some output.
func Find(output []byte, family string) []Mark {
	var marks []Mark
	for offset := 0; ; {
		index := bytes.Index(output[offset:], []byte(family))
		if index < 0 {
			return marks
		}
		start := offset + index
		offset = start + len(family)
		body := output[offset:min(len(output), offset+maxMarkBytes)]
		length := bytes.IndexAny(body, "\a\x1b")
		if length <= 0 {
			continue
		}
		mark := parse(string(body[:length]))
		mark.Start = start
		mark.End = offset + length + 1
		if bytes.HasPrefix(body[length:], []byte("\x1b\\")) {
			mark.End++
		}
		marks = append(marks, mark)
	}
}

// parse reads a body such as "D;7".
func parse(body string) Mark {
	fields := strings.Split(body, ";")
	mark := Mark{Kind: Kind(body[0])}
	if mark.Kind != Finished || len(fields) < 2 {
		return mark
	}
	if code, err := strconv.Atoi(fields[1]); err == nil {
		mark.ExitCode = &code
	}
	mark.PromptChanged = len(fields) > 2 && strings.HasPrefix(fields[2], "grown=") && fields[2] != "grown=0"
	return mark
}

// Strip returns some output without our marks.
func Strip(output []byte) []byte {
	var stripped []byte
	offset := 0
	for _, mark := range Find(output, Ours) {
		stripped = append(stripped, output[offset:mark.Start]...)
		offset = mark.End
	}
	return append(stripped, output[offset:]...)
}
