package sessioncmd

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

// parsedFlag is a flag whose text becomes the JSON value of a parameter. It implements pflag.Value.
type parsedFlag struct {
	// kind names the value in the help.
	kind  string
	parse func(text string) (any, error)
	// value is nil if the flag is not given.
	value any
}

func (f *parsedFlag) Set(text string) (err error) {
	f.value, err = f.parse(text)
	return err
}

// String is empty so that pflag shows no default in the help.
func (f *parsedFlag) String() string { return "" }

func (f *parsedFlag) Type() string { return f.kind }

func addRegionFlag(flags *pflag.FlagSet) *parsedFlag {
	region := &parsedFlag{kind: "region", parse: parseRegion}
	flags.Var(region, "region", "only this part of the screen, as ROW,COL,WIDTH,HEIGHT; any of them may be left out")
	return region
}

func parseRegion(text string) (any, error) {
	return parseNumbers(text, "row", "col", "width", "height")
}

func parsePosition(text string) (any, error) { return parseNumbers(text, "row", "col") }

// parseNumbers reads numbers with commas between them into the fields with the names. An empty one is left out.
func parseNumbers(text string, names ...string) (sdk.Params, error) {
	malformed := fmt.Errorf("give whole numbers as %s", strings.ToUpper(strings.Join(names, ",")))
	parts := strings.Split(text, ",")
	if len(parts) > len(names) {
		return nil, malformed
	}
	fields := sdk.Params{}
	for index, part := range parts {
		if part == "" {
			continue
		}
		number, err := strconv.Atoi(strings.TrimSpace(part))
		if err != nil {
			return nil, malformed
		}
		fields[names[index]] = number
	}
	if len(fields) == 0 {
		return nil, malformed
	}
	return fields, nil
}

func parseRows(text string) (any, error) {
	if text == "all" {
		return true, nil
	}
	rows, err := strconv.Atoi(text)
	if err != nil {
		return nil, errors.New(`give a number of rows, or "all"`)
	}
	return rows, nil
}

func parseObject(text string) (any, error) {
	var object sdk.Params
	if err := json.Unmarshal([]byte(text), &object); err != nil || object == nil {
		return nil, errors.New("give a JSON object")
	}
	return object, nil
}

// givenParams returns the flags among names that were given, each as the parameter of the same name.
func givenParams(flags *pflag.FlagSet, names ...string) sdk.Params {
	params := sdk.Params{}
	for _, name := range names {
		copyFlag(params, strings.ReplaceAll(name, "-", "_"), flags, name)
	}
	return params
}

// copyFlag sets a parameter to the value of a flag, if that was given.
func copyFlag(params sdk.Params, param string, flags *pflag.FlagSet, flag string) {
	if flags.Changed(flag) {
		params[param] = flagValue(flags, flag)
	}
}

// flagValue returns a flag's value in the type that it has in JSON.
func flagValue(flags *pflag.FlagSet, name string) any {
	switch value := flags.Lookup(name).Value.(type) {
	case *parsedFlag:
		return value.value
	case pflag.SliceValue:
		return value.GetSlice()
	default:
		if value.Type() == "string" {
			return value.String()
		}
		return json.RawMessage(value.String()) // pflag writes a switch and a number as JSON does.
	}
}
