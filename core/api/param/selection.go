package param

import (
	"encoding/json"
	"math"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	maxSelectionBytes = 1024
	maxSelectedBytes  = 256 << 20
)

// Selection is a gjson path that picks a part of a result.
type Selection string

// DecodeJSON implements decode.Decoder.
func (s *Selection) DecodeJSON(value gjson.Result, path string) error {
	if err := decode.Into(value, (*string)(s), path); err != nil {
		return err
	}
	if len(*s) > maxSelectionBytes {
		return fault.New(fault.LimitExceeded, "%s is longer than %d bytes", path, maxSelectionBytes)
	}
	return nil
}

var firstField = regexp.MustCompile(`^(\w*)(?:$|[.|])`)

// FirstField returns the field that the path starts with, unless it starts with a query or a modifier.
func (s Selection) FirstField() (string, bool) {
	found := firstField.FindStringSubmatch(string(s))
	if found == nil {
		return "", false
	}
	return found[1], true
}

// From returns the selected part of a JSON document, which is null if there is none.
func (s Selection) From(document []byte) (json.RawMessage, error) {
	path := string(s)
	if float64(len(document))*worstGrowth(path) > maxSelectedBytes {
		return nil, fault.New(fault.LimitExceeded,
			"select %s could give more than %d bytes", fault.Quote(path), maxSelectedBytes).
			Suggest("Use fewer multipaths and modifiers.")
	}
	selected := gjson.GetBytes(document, path)
	if !selected.Exists() {
		return json.RawMessage("null"), nil
	}
	if !json.Valid([]byte(selected.Raw)) {
		return nil, fault.New(fault.Validation, "select %s does not give a JSON value", fault.Quote(path))
	}
	return json.RawMessage(selected.Raw), nil
}

// worstGrowth bounds how many times larger than its input a path's result can be.
func worstGrowth(path string) float64 {
	count := func(part string) float64 { return float64(strings.Count(path, part)) }
	// Each multipath can repeat its input once for each of its parts.
	byMultipaths := math.Pow(count(",")+1, count("[")+count("{"))
	// Each modifier can double its input, and @pretty can put an indent from the path before each value.
	byModifiers := math.Pow(2, count("@"))
	byIndents := math.Pow(float64(len(path)), count("@pretty"))
	return byMultipaths * byModifiers * byIndents
}
