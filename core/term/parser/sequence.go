package parser

import "math/bits"

// Sequence is a parsed control sequence, or the header of a device control string.
type Sequence struct {
	// Prefix is the private marker (one of "<=>?"), or 0.
	Prefix byte
	// Intermediate is the byte before the final one (0x20-0x2F), or 0.
	Intermediate byte
	Final        byte

	count  int
	params [MaxParams]uint16
	// afterColon has a bit for each parameter that is a sub-parameter of the one before it.
	afterColon uint32
}

// Len returns the number of parameters, sub-parameters included.
func (s *Sequence) Len() int { return s.count }

// Param returns a parameter, or 0 if it was left out.
func (s *Sequence) Param(index int) int {
	if index >= s.count {
		return 0
	}
	return int(s.params[index])
}

// Count returns a parameter for which both 0 and nothing mean 1.
func (s *Sequence) Count(index int) int { return max(1, s.Param(index)) }

// SubParams returns how many sub-parameters follow the parameter at index.
func (s *Sequence) SubParams(index int) int {
	// They are the unbroken run of set bits after the parameter's own.
	following := s.afterColon >> uint(index+1)
	return bits.TrailingZeros32(^following)
}

func (s *Sequence) reset() {
	s.Prefix = 0
	s.Intermediate = 0
	s.count = 0
	s.afterColon = 0
}

// isEmpty reports whether nothing has been read since the introducer.
func (s *Sequence) isEmpty() bool { return s.count == 0 && s.Prefix == 0 && s.Intermediate == 0 }

// readPlain is the fast path for a whole sequence of only digits and semicolons, which nearly all
// are. It returns the sequence's length, or 0 for any other.
func (s *Sequence) readPlain(output []byte) int {
	count, value := 0, 0
	for index, b := range output {
		switch {
		case b >= '0' && b <= '9':
			value = min(value*10+int(b-'0'), MaxParamValue)
		case b == ';' && count < MaxParams-1:
			s.params[count] = uint16(value)
			count++
			value = 0
		case isFinal(b):
			s.params[count] = uint16(value)
			if index > 0 { // A final byte alone has no parameters.
				count++
			}
			s.count = count
			s.Final = b
			return index + 1
		default:
			return 0
		}
	}
	return 0
}

// addParamByte takes a digit, a colon or a semicolon.
func (s *Sequence) addParamByte(b byte) {
	if s.count == 0 {
		s.count = 1
		s.params[0] = 0
	}
	if b > '9' {
		s.nextParam(b == ':')
	} else if s.count <= MaxParams {
		param := &s.params[s.count-1]
		*param = uint16(min(int(*param)*10+int(b-'0'), MaxParamValue))
	}
}

// nextParam starts a parameter. A count above MaxParams means that the rest are being dropped.
func (s *Sequence) nextParam(afterColon bool) {
	if s.count < MaxParams {
		s.params[s.count] = 0
		if afterColon {
			s.afterColon |= 1 << s.count
		}
	}
	s.count = min(s.count+1, MaxParams+1)
}
