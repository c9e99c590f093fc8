package parser

// A program that believes it runs in a multiplexer wraps sequences for the terminal outside in a device control
// string. An ESC ends any other string, which here would let the wrapped sequences act and their text be printed.
// So a passthrough has states of its own, in which it is ignored up to its ST.

// opensScreenPassthrough reports whether an ESC at this point directly follows DCS, which is how GNU screen's starts.
func (p *Parser) opensScreenPassthrough() bool { return p.state == dcsHeader && p.sequence.isEmpty() }

// opensTmuxPassthrough reports whether a DCS header is the "t" of "tmux;". No other device control string has that.
func (p *Parser) opensTmuxPassthrough() bool { return p.sequence.Final == 't' && p.sequence.isEmpty() }

// advancePassthrough skips the string up to its end, and returns the number of bytes used.
func (p *Parser) advancePassthrough(output []byte, handler Handler) int {
	for index, b := range output {
		afterEscape := p.state == passthroughEscape
		switch {
		case b == can || b == sub:
			p.state = ground
			return index + 1
		case afterEscape && (b == '\\' || b == 'c'): // RIS ends it too, so that reset(1) mends an unfinished one.
			p.state = ground
			handler.ESC(0, b)
			return index + 1
		case afterEscape && b == esc && p.doublesEscapes: // tmux's has each wrapped ESC twice.
			p.state = passthrough
		case b == esc:
			p.state = passthroughEscape
		default:
			p.state = passthrough
		}
	}
	return len(output)
}
