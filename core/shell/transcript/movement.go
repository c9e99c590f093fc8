package transcript

import (
	"strings"

	"github.com/tuiharness/tuiharness/core/term/parser"
)

// Movement is how some output moves the cursor between lines. Wrapping at the margin does not count.
type Movement struct {
	// Down is how many lines lower the cursor ends than it began. It is negative if the cursor ends higher.
	Down int
	// Above is how many lines higher than it began the cursor has been at most.
	Above int
	// HasLeftLine says that the cursor has been on another line, or may have been.
	HasLeftLine bool
	// ErasedBelow says that the screen was erased from the cursor down.
	ErasedBelow bool
}

// MovementOf follows the cursor through some output.
func MovementOf(output []byte) Movement {
	var follower cursorFollower
	new(parser.Parser).Parse(output, &follower)
	return follower.Movement
}

// lastMove returns the output's Movement, and the offset that follows its last move between lines.
func lastMove(output []byte) (Movement, int) {
	var follower cursorFollower
	var sequences parser.Parser
	offset := 0
	for index := range output {
		before := follower.Down
		sequences.Parse(output[index:index+1], &follower)
		if follower.Down != before {
			offset = index + 1
		}
	}
	return follower.Movement, offset
}

type cursorFollower struct{ Movement }

func (f *cursorFollower) move(down int) {
	f.Down += down
	f.Above = max(f.Above, -f.Down)
	f.HasLeftLine = true
}

func (f *cursorFollower) Execute(control byte) {
	if control == '\n' {
		f.move(1)
	}
}

func (f *cursorFollower) CSI(sequence *parser.Sequence) {
	if sequence.Prefix != 0 || sequence.Intermediate != 0 {
		return
	}
	switch sequence.Final {
	case 'B', 'E', 'S': // CUD, CNL and SU, which moves the text up under the cursor
		f.move(sequence.Count(0))
	case 'A', 'F': // CUU and CPL
		f.move(-sequence.Count(0))
	case 'H', 'f', 'd': // CUP, HVP and VPA
		f.HasLeftLine = true
	case 'J': // ED
		f.ErasedBelow = true
	}
}

func (f *cursorFollower) ESC(intermediate, final byte) {
	switch {
	case intermediate != 0:
	case strings.IndexByte("DE", final) >= 0: // IND and NEL
		f.move(1)
	case final == 'M': // RI
		f.move(-1)
	}
}

func (*cursorFollower) Print([]byte)                 {}
func (*cursorFollower) OSC([]byte, string)           {}
func (*cursorFollower) DCS(*parser.Sequence, []byte) {}
