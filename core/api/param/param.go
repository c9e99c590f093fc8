// Package param has the parameter types that several methods share, or that take more than one JSON type.
// Each checks itself as it is decoded, so a handler gets only valid values.
package param

import (
	"encoding/json"
	"math"
	"regexp"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/session"
)

// MaxScrollback bounds the rows of history that a terminal keeps and a call returns.
const MaxScrollback = 1_000_000

// Or returns the value of an optional parameter, or fallback if it is absent.
func Or[T any](value *T, fallback T) T {
	if value == nil {
		return fallback
	}
	return *value
}

// Millis is a duration, given as a number of milliseconds.
type Millis time.Duration

// DecodeJSON implements decode.Decoder.
func (m *Millis) DecodeJSON(value gjson.Result, path string) error {
	if value.Type != gjson.Number {
		return decode.WrongType(value, path, "a number of milliseconds")
	}
	if value.Num < 0 || value.Num > float64(session.MaxDuration.Milliseconds()) {
		// The value gets its unit, since the caller may have given it in another.
		return fault.New(fault.Validation, "%s must be from 0 to a week, not %.12g ms", path, value.Num).
			With("field", path)
	}
	*m = Millis(math.Round(value.Num * float64(time.Millisecond)))
	return nil
}

// MarshalJSON lets a front end pass on a duration that it has decoded.
func (m Millis) MarshalJSON() ([]byte, error) { return json.Marshal(Milliseconds(time.Duration(m))) }

// Or returns the duration, or fallback if it is absent.
func (m *Millis) Or(fallback time.Duration) time.Duration {
	return time.Duration(Or(m, Millis(fallback)))
}

// Milliseconds converts a duration for a result, to the microsecond.
func Milliseconds(duration time.Duration) float64 { return float64(duration.Microseconds()) / 1000 }

// JSON is any value, left as it was given.
type JSON json.RawMessage

// DecodeJSON implements decode.Decoder.
func (j *JSON) DecodeJSON(value gjson.Result, _ string) error {
	*j = JSON(value.Raw)
	return nil
}

// MarshalJSON implements json.Marshaler.
func (j JSON) MarshalJSON() ([]byte, error) { return json.RawMessage(j).MarshalJSON() }

// Rows is an amount of history, given as a count or as true for all of it.
type Rows int

// DecodeJSON implements decode.Decoder.
func (r *Rows) DecodeJSON(value gjson.Result, path string) error {
	isCount := value.Type == gjson.Number && value.Num >= 0 && value.Num == math.Trunc(value.Num)
	switch {
	case value.Type == gjson.True:
		*r = MaxScrollback
	case value.Type == gjson.False:
		*r = 0
	case isCount:
		*r = Rows(min(value.Num, MaxScrollback))
	default:
		return decode.WrongType(value, path, "true or a number of rows")
	}
	return nil
}

// defaultStableFor is what true stands for in a StableFor.
const defaultStableFor = 300 * time.Millisecond

// StableFor is how long a screen must stay the same, given in milliseconds or as true for the default.
type StableFor Millis

// DecodeJSON implements decode.Decoder.
func (s *StableFor) DecodeJSON(value gjson.Result, path string) error {
	switch value.Type {
	case gjson.True:
		*s = StableFor(defaultStableFor)
		return nil
	case gjson.Number:
		return (*Millis)(s).DecodeJSON(value, path)
	default:
		return decode.WrongType(value, path, "true or a number of milliseconds")
	}
}

// Baseline is the screen that another must differ from, given as its hash or as true.
type Baseline string

// BeforeLastInput is the Baseline that true stands for.
const BeforeLastInput Baseline = ""

var hashForm = regexp.MustCompile(`^[0-9a-f]{64}$`)

// DecodeJSON implements decode.Decoder.
func (b *Baseline) DecodeJSON(value gjson.Result, path string) error {
	switch {
	case value.Type == gjson.True:
		*b = BeforeLastInput
	case hashForm.MatchString(value.Str):
		*b = Baseline(value.Str)
	default:
		return decode.WrongType(value, path, "true or a screen's hash")
	}
	return nil
}

// KeyNames is one key's name or a list of them.
type KeyNames []string

// DecodeJSON implements decode.Decoder.
func (k *KeyNames) DecodeJSON(value gjson.Result, path string) error {
	if value.Type == gjson.String {
		*k = KeyNames{value.Str}
		return nil
	}
	return decode.Into(value, (*[]string)(k), path)
}

// Parse returns the keys, of which there must be at least one.
func (k KeyNames) Parse() ([]input.Key, error) {
	if len(k) == 0 {
		return nil, fault.New(fault.Validation, "keys is empty")
	}
	return input.ParseKeys(k)
}
