package decode

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

// shownBytes is how much of a bad value an error repeats.
const shownBytes = 60

// WrongType reports that the value at path is not what is wanted, such as "a string".
func WrongType(value gjson.Result, path, wanted string) error {
	given := fault.Shorten(value.Raw, shownBytes)
	if path == "" {
		return fault.New(fault.Validation, "the parameters must be %s, not %s", wanted, given)
	}
	return fault.New(fault.Validation, "%s must be %s, not %s", path, wanted, given).With("field", path)
}

// InRange refuses a number outside its bounds, which both count as inside.
func InRange(name string, value, least, most int) error {
	if value < least || value > most {
		return fault.New(fault.Validation, "%s must be from %d to %d, not %d", name, least, most, value).Naming(name)
	}
	return nil
}

// Alternative is one of several fields that exclude each other.
type Alternative struct {
	name  string
	given bool
}

// Given describes an alternative by its field's name, and by whether the caller has given it.
func Given(name string, given bool) Alternative { return Alternative{name: name, given: given} }

// ExactlyOne returns the name of the only alternative that is given. owner names their object in the error.
func ExactlyOne(owner string, alternatives ...Alternative) (string, error) {
	var all, given []string
	for _, alternative := range alternatives {
		all = append(all, alternative.name)
		if alternative.given {
			given = append(given, alternative.name)
		}
	}
	switch len(given) {
	case 0:
		return "", fault.New(fault.Validation, "%s needs one of: %s", owner, strings.Join(all, ", ")).Naming(all...)
	case 1:
		return given[0], nil
	default:
		return "", fault.New(fault.Validation, "%s takes only one of %s", owner, strings.Join(given, " and ")).
			Naming(given...)
	}
}
