package param

import (
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// Pattern compiles whichever of a text and a regular expression is given. It returns nil if neither is.
func Pattern(text, regex *string) (*screen.Pattern, error) {
	switch {
	case text != nil && regex != nil:
		return nil, fault.New(fault.Validation, "give a text or a pattern, not both")
	case text != nil:
		return screen.Literal(*text)
	case regex != nil:
		return screen.Regex(*regex)
	default:
		return nil, nil
	}
}

// withPattern compiles whichever of a text and a regular expression is given, and builds a T from it.
func withPattern[T any](text, regex *string, build func(*screen.Pattern) T) (T, error) {
	pattern, err := Pattern(text, regex)
	if err != nil {
		var none T
		return none, err
	}
	return build(pattern), nil
}
