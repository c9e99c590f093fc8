package xterm

// charsets holds the sets G0 to G3 of ISO 2022, each as the final byte that designated it.
// 0 stands for ASCII.
type charsets struct {
	designated [4]byte
	// shift is the number of the set in use.
	shift uint8
	// singleShift, if not 0, is the number of the set for the next character alone.
	singleShift uint8
}

const (
	specialGraphics = '0'
	british         = 'A'
)

// lineDrawing is the DEC Special Graphics set, from '_' to '~'.
var lineDrawing = []rune(" ◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·")

func (c *charsets) designate(set int, final byte) {
	if final != specialGraphics && final != british {
		final = 0
	}
	c.designated[set] = final
}

// areDefault reports whether the next character is printed as it is. It runs for every piece of text, so the mask
// saves a bounds check and the OR saves a branch.
func (c *charsets) areDefault() bool { return c.designated[c.shift&3]|c.singleShift == 0 }

func (c *charsets) translate(char rune) rune {
	set := c.designated[c.shift]
	if c.singleShift != 0 {
		set = c.designated[c.singleShift]
		c.singleShift = 0
	}
	switch {
	case set == specialGraphics && char >= '_' && char <= '~':
		return lineDrawing[char-'_']
	case set == british && char == '#':
		return '£'
	}
	return char
}
