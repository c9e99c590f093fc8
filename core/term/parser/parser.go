// Package parser splits terminal output into text and control functions, and gives them no meaning.
//
// It follows Paul Williams' state diagram of the DEC VT500 parser (vt100.net/emu/dec_ansi_parser),
// with these departures: the input is UTF-8, so there are no 8-bit controls; a colon separates
// sub-parameters; BEL also ends an OSC string; a sequence with more than one intermediate byte is
// ignored; and so are the strings that are meant for GNU screen and tmux (see multiplexer.go).
package parser

import (
	"encoding/binary"
	"math/bits"
	"unicode/utf8"
)

// The bounds on one sequence. Further parameters are dropped, larger values are clamped, and a
// longer string is ignored whole.
const (
	MaxParams      = 32
	MaxParamValue  = 65535
	MaxStringBytes = 1 << 20
)

// keptStringBytes is the largest string buffer that an idle parser holds on to.
const keptStringBytes = 4 << 10

// The control characters that the parser itself acts on.
const (
	bel = 0x07
	can = 0x18
	sub = 0x1a
	esc = 0x1b
	del = 0x7f
)

// isControl reports whether b is a C0 control or DEL.
func isControl(b byte) bool { return b < ' ' || b == del }

// isFinal reports whether b ends a control sequence (ECMA-48, section 5.4).
func isFinal(b byte) bool { return b >= '@' && b < del }

// Handler receives what the parser finds. Its arguments are valid only during the call.
type Handler interface {
	// Print receives text without C0 controls or DEL. It may be invalid UTF-8, but a valid character
	// is never split between calls.
	Print(text []byte)
	Execute(control byte)
	ESC(intermediate, final byte)
	CSI(sequence *Sequence)
	// OSC also receives the terminator, since a reply ends in the same way as its query.
	OSC(data []byte, terminator string)
	DCS(header *Sequence, data []byte)
}

type state uint8

const (
	ground state = iota
	escape
	csiHeader
	dcsHeader
	oscString
	dcsString
	ignoredString
	// windowName is the string of ESC k.
	windowName
	// passthrough is a string that wraps other sequences, and passthroughEscape follows an ESC in it.
	passthrough
	passthroughEscape
)

// Parser holds the state between two pieces of output. The zero Parser is ready for use.
type Parser struct {
	state    state
	sequence Sequence
	// malformed makes the current sequence run to its end without effect.
	malformed bool
	data      []byte
	// doublesEscapes says that the current passthrough is tmux's.
	doublesEscapes bool
	// partial is the start of a character that the last piece ended in.
	partial []byte
}

// Parse consumes a piece of output. The result does not depend on where the pieces are cut.
func (p *Parser) Parse(output []byte, handler Handler) {
	if len(p.partial) > 0 {
		output = p.completeCharacter(output, handler)
	}
	for len(output) > 0 {
		var used int
		switch p.state {
		case ground:
			used = p.advanceGround(output, handler)
		case escape:
			p.advanceEscape(output[0], handler)
			used = 1
		case csiHeader, dcsHeader:
			used = p.advanceHeader(output, handler)
		case passthrough, passthroughEscape:
			used = p.advancePassthrough(output, handler)
		default:
			used = p.advanceString(output, handler)
		}
		output = output[used:]
	}
}

// completeCharacter prints the character that the last piece ended in, as soon as it is whole or turns out to be
// invalid. It returns the rest of the output.
func (p *Parser) completeCharacter(output []byte, handler Handler) []byte {
	for len(output) > 0 {
		continues := !utf8.RuneStart(output[0])
		if continues {
			p.partial = append(p.partial, output[0])
			output = output[1:]
		}
		if !continues || utf8.FullRune(p.partial) {
			handler.Print(p.partial)
			p.partial = p.partial[:0]
			break
		}
	}
	return output
}

// advanceGround goes on for as long as the state stays ground, and returns the number of bytes that it used.
func (p *Parser) advanceGround(output []byte, handler Handler) int {
	rest := output
	for len(rest) > 0 && p.state == ground {
		b := rest[0]
		switch {
		case b == esc && len(rest) > 1 && rest[1] == '[':
			p.begin(csiHeader)
			length := p.sequence.readPlain(rest[2:])
			rest = rest[2+length:]
			if length > 0 {
				p.state = ground
				handler.CSI(&p.sequence)
			}
		case isControl(b):
			p.control(b, handler)
			rest = rest[1:]
		default:
			text := rest[:textLength(rest)]
			rest = rest[len(text):]
			if len(rest) == 0 { // The piece may end in the middle of a character.
				whole := WholeCharacters(text)
				p.partial = append(p.partial, text[whole:]...)
				text = text[:whole]
			}
			handler.Print(text)
		}
	}
	return len(output) - len(rest)
}

// textLength returns the number of bytes before the first C0 control or DEL.
//
// It tests eight bytes at a time. Subtracting n from each byte of a word sets the high bit of the first byte that is
// less than n, and an XOR with DEL turns each DEL into a byte that is less than 1. Bytes whose high bit was set to
// begin with are text. The test is one expression because the function must stay small enough to be inlined.
func textLength(output []byte) int {
	const (
		ones     = 0x0101010101010101
		spaces   = ones * ' '
		dels     = ones * del
		highBits = ones * 0x80
	)
	length := 0
	for ; length+8 <= len(output); length += 8 {
		word := binary.LittleEndian.Uint64(output[length:])
		controls := ((word - spaces) | ((word ^ dels) - ones)) &^ word & highBits
		if controls != 0 {
			return length + bits.TrailingZeros64(controls)/8
		}
	}
	for length < len(output) && output[length] >= ' ' && output[length] != del {
		length++
	}
	return length
}

// WholeCharacters returns the length of text without an unfinished character at its end.
func WholeCharacters(text []byte) int {
	earliest := max(0, len(text)-(utf8.UTFMax-1))
	for start := len(text) - 1; start >= earliest; start-- {
		if !utf8.RuneStart(text[start]) {
			continue
		}
		if utf8.FullRune(text[start:]) {
			break
		}
		return start
	}
	return len(text)
}

// begin starts a new sequence in the given state.
func (p *Parser) begin(next state) {
	p.state = next
	p.malformed = false
	p.sequence.reset()
}

// control handles a C0 control or DEL, which act even in the middle of a sequence.
func (p *Parser) control(b byte, handler Handler) {
	switch b {
	case esc:
		p.begin(escape)
	case can, sub:
		p.state = ground
	case del:
		// DEL is ignored in every state.
	default:
		if p.state != dcsHeader {
			handler.Execute(b)
		}
	}
}

// collect stores an intermediate byte. A second one makes the sequence malformed.
func (p *Parser) collect(intermediate byte) {
	if p.sequence.Intermediate != 0 {
		p.malformed = true
	}
	p.sequence.Intermediate = intermediate
}

func (p *Parser) advanceEscape(b byte, handler Handler) {
	switch {
	case isControl(b):
		p.control(b, handler)
	case b < '0':
		p.collect(b)
	case p.sequence.Intermediate != 0:
		p.endEscape(b, handler)
	case b == '[':
		p.state = csiHeader
	case b == 'P':
		p.state = dcsHeader
	case b == ']':
		p.state = oscString
	case b == 'X' || b == '^' || b == '_': // SOS, PM, APC
		p.state = ignoredString
	case b == 'k':
		p.state = windowName
	default:
		p.endEscape(b, handler)
	}
}

func (p *Parser) endEscape(final byte, handler Handler) {
	p.state = ground
	if !p.malformed && final < del {
		handler.ESC(p.sequence.Intermediate, final)
	}
}

// advanceHeader reads the prefix, parameters, intermediate and final byte that CSI and DCS share.
func (p *Parser) advanceHeader(output []byte, handler Handler) int {
	s := &p.sequence
	for index, b := range output {
		switch {
		case b >= '0' && b <= ';': // This is a digit, a colon or a semicolon.
			if s.Intermediate != 0 {
				p.malformed = true
			}
			s.addParamByte(b)
		case isFinal(b):
			p.endHeader(b, handler)
			return index + 1
		case b == esc && p.opensScreenPassthrough():
			p.state = passthroughEscape
			p.doublesEscapes = false
			return index + 1
		case isControl(b):
			p.control(b, handler)
			return index + 1
		case b < '0':
			p.collect(b)
		case b < '@' && s.isEmpty():
			s.Prefix = b
		default:
			p.malformed = true
		}
	}
	return len(output)
}

// endHeader performs a control sequence, or goes on to the data of a device control string.
func (p *Parser) endHeader(final byte, handler Handler) {
	p.sequence.Final = final
	p.sequence.count = min(p.sequence.count, MaxParams)
	if p.state == dcsHeader {
		p.state = dcsString
		if p.opensTmuxPassthrough() {
			p.state = passthrough
			p.doublesEscapes = true
		}
		return
	}
	p.state = ground
	if !p.malformed {
		handler.CSI(&p.sequence)
	}
}

// advanceString reads the data of a control string up to the next control, and returns the number of bytes used.
func (p *Parser) advanceString(output []byte, handler Handler) int {
	length := textLength(output)
	if len(p.data)+length > MaxStringBytes {
		p.malformed = true
	}
	keepsData := p.state == oscString || p.state == dcsString
	if keepsData && !p.malformed {
		p.data = append(p.data, output[:length]...)
	}
	if length == len(output) {
		return length
	}
	b := output[length]
	switch {
	case b == esc: // This starts ST. Its backslash then ends an escape sequence that does nothing.
		p.endString("\x1b\\", handler)
		p.begin(escape)
	case b == bel && (p.state == oscString || p.state == windowName):
		p.endString("\a", handler)
	case b == can || b == sub:
		p.malformed = true
		p.endString("", handler)
	}
	return length + 1
}

func (p *Parser) endString(terminator string, handler Handler) {
	switch {
	case p.malformed:
		// A string that was cancelled or is too long has no effect.
	case p.state == oscString:
		handler.OSC(p.data, terminator)
	case p.state == dcsString:
		handler.DCS(&p.sequence, p.data)
	}
	p.state = ground
	p.data = p.data[:0]
	if cap(p.data) > keptStringBytes {
		p.data = nil
	}
}
