package input

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// The parts of the button code, from "Mouse Tracking" in xterm's ctlseqs.
const (
	noButton   = 3
	motionFlag = 32
)

// printableOffset is what the encodings before mode 1006 add to a value, so that it is not a control character.
const printableOffset = 32

// mouseEvent is one report to the program. An action such as a click or a drag has several.
type mouseEvent struct {
	screen.Position
	code    int
	release bool
}

// isReported reports whether a tracking mode includes the event.
func (e mouseEvent) isReported(tracking screen.MouseTracking) bool {
	switch tracking {
	case screen.MousePress:
		return !e.release
	case screen.MouseClick:
		return e.code&motionFlag == 0
	}
	return true
}

func (e mouseEvent) encode(encoding screen.MouseEncoding) (string, error) {
	x, y := e.Col+1, e.Row+1
	if encoding == screen.MousePixels {
		x = e.Col*screen.CellPixelWidth + screen.CellPixelWidth/2
		y = e.Row*screen.CellPixelHeight + screen.CellPixelHeight/2
	}
	if encoding == screen.MouseSGR || encoding == screen.MousePixels {
		final := 'M'
		if e.release {
			final = 'm'
		}
		return fmt.Sprintf("\x1b[<%d;%d;%d%c", e.code, x, y, final), nil
	}

	const maxByteCoordinate = 255 - printableOffset
	code := e.code + printableOffset
	if e.release { // The older encodings do not say which button was released.
		code |= noButton
	}
	switch {
	case encoding == screen.MouseURXVT:
		return fmt.Sprintf("\x1b[%d;%d;%dM", code, x, y), nil
	case encoding == screen.MouseUTF8:
		return fmt.Sprintf("\x1b[M%c%c%c", code, x+printableOffset, y+printableOffset), nil
	case max(x, y) > maxByteCoordinate:
		return "", fault.New(fault.InvalidInput,
			"the program's mouse encoding reaches only row and col %d", maxByteCoordinate-1)
	}
	return "\x1b[M" + string([]byte{byte(code), byte(x + printableOffset), byte(y + printableOffset)}), nil
}
