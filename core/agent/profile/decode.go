package profile

import (
	"encoding"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

// problem is something wrong with a key or its value.
type problem struct {
	at    keyPath
	cause *fault.Error
	// wanted says what the key takes, if the value has another type. The cause then describes the value.
	wanted string
}

// describe makes the error that the user sees. where names the file and its line, or the overrides.
func (p *problem) describe(where string) *fault.Error {
	var err *fault.Error
	switch {
	case len(p.at) == 0:
		err = fault.New(fault.Validation, "%s: %s", where, p.cause.Message)
	case p.wanted != "":
		err = fault.New(fault.Validation, "%s: %s must be %s, not %s", where, p.at, p.wanted, p.cause.Message)
	default:
		err = fault.New(fault.Validation, "%s: %s (at %s)", where, p.cause.Message, p.at)
	}
	err.Suggestion = p.cause.Suggestion
	for key, value := range p.cause.Context {
		err = err.With(key, value)
	}
	if len(p.at) > 0 {
		err = err.With("key", p.at.String())
	}
	return err
}

var wantedMillis = fmt.Sprintf("a whole number of milliseconds from 0 to %d", session.MaxDuration.Milliseconds())

// wantedTypes says in plain words what each type of a profile takes.
var wantedTypes = map[reflect.Type]string{
	reflect.TypeFor[string]():              "a string",
	reflect.TypeFor[[]string]():            "a list of strings",
	reflect.TypeFor[uint32]():              fmt.Sprintf("a whole number from 0 to %d", uint32(math.MaxUint32)),
	reflect.TypeFor[Millis]():              wantedMillis,
	reflect.TypeFor[Pattern]():             "a string with a regular expression",
	reflect.TypeFor[Keys]():                "a string with the names of keys",
	reflect.TypeFor[map[string]string]():   "a table of strings",
	reflect.TypeFor[map[string][]string](): "a table of lists of strings",
	reflect.TypeFor[map[string]Table]():    "a table of tables",
	reflect.TypeFor[map[string]Profile]():  "a table of profiles",
	reflect.TypeFor[Table]():               "a table",
	reflect.TypeFor[Profile]():             "a table",
	reflect.TypeFor[Scripted]():            "a table",
	reflect.TypeFor[Records]():             "a table",
	reflect.TypeFor[Question]():            "a table",
}

func wrongType(value any, wanted string, at keyPath) *problem {
	return &problem{at: at, wanted: wanted, cause: fault.New(fault.Validation, "%s", describeValue(value))}
}

func describeValue(value any) string {
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		return "the string " + fault.Quote(value)
	case bool:
		return strconv.FormatBool(value)
	case int64, json.Number:
		return fmt.Sprint("the number ", value)
	case float64:
		return fmt.Sprint("the decimal number ", value)
	case []any:
		return "a list"
	case Table:
		return "a table"
	default:
		return "a date or time"
	}
}

// decode lays a document from TOML or JSON over the struct that into points to. Tables merge, other values
// replace, and a null changes nothing. The libraries' own decoders are not used for this, because they accept a
// key in any letter case and describe a wrong type with Go's names.
func decode(document, into any) *problem {
	return decodeValue(document, reflect.ValueOf(into).Elem(), nil)
}

func decodeValue(value any, target reflect.Value, at keyPath) *problem {
	if target.Kind() == reflect.Pointer {
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	switch pointer := target.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		return decodeText(value, pointer, at)
	case *Table:
		return decodeSettings(value, pointer, at)
	}

	text, isText := value.(string)
	number, isNumber := asUint32(value)
	items, isList := value.([]any)
	members, isTable := value.(Table)
	kind := target.Kind()
	switch {
	case kind == reflect.String && isText:
		target.SetString(text)
		return nil
	case kind == reflect.Uint32 && isNumber:
		target.SetUint(number)
		return nil
	case kind == reflect.Slice && isList:
		return decodeList(items, target, at)
	case kind == reflect.Map && isTable:
		return decodeMap(members, target, at)
	case kind == reflect.Struct && isTable:
		return decodeStruct(members, target, at)
	}
	return wrongType(value, wantedTypes[target.Type()], at)
}

func asUint32(value any) (uint64, bool) {
	switch value.(type) {
	case int64, json.Number:
		number, err := strconv.ParseUint(fmt.Sprint(value), 10, 32)
		return number, err == nil
	}
	return 0, false
}

// decodeText also takes a number or a boolean as its spelling, as in deny_key = 4.
func decodeText(value any, target encoding.TextUnmarshaler, at keyPath) *problem {
	switch value.(type) {
	case string, int64, float64, json.Number, bool:
		if err := target.UnmarshalText(fmt.Append(nil, value)); err != nil {
			return &problem{at: at, cause: fault.From(err)}
		}
		return nil
	}
	return wrongType(value, wantedTypes[reflect.TypeOf(target).Elem()], at)
}

func decodeList(items []any, target reflect.Value, at keyPath) *problem {
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for index, item := range items {
		if found := decodeValue(item, target.Index(index), at.with(index)); found != nil {
			return found
		}
	}
	return nil
}

// keysWithValues sorts the keys, so that the same problem is always found first.
func keysWithValues(members Table) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(members)), func(key string) bool { return members[key] == nil })
}

func decodeMap(members Table, target reflect.Value, at keyPath) *problem {
	if target.IsNil() {
		target.Set(reflect.MakeMap(target.Type()))
	}
	for _, key := range keysWithValues(members) {
		entry := reflect.New(target.Type().Elem()).Elem()
		if earlier := target.MapIndex(reflect.ValueOf(key)); earlier.IsValid() {
			entry.Set(earlier)
		}
		if found := decodeValue(members[key], entry, at.with(key)); found != nil {
			return found
		}
		target.SetMapIndex(reflect.ValueOf(key), entry)
	}
	return nil
}

func decodeStruct(members Table, target reflect.Value, at keyPath) *problem {
	fields := fieldsOf(target.Type())
	for _, key := range keysWithValues(members) {
		index, known := fields[key]
		if !known {
			return &problem{at: at.with(key), cause: unknownKey(key, fields)}
		}
		if found := decodeValue(members[key], target.Field(index), at.with(key)); found != nil {
			return found
		}
	}
	return nil
}

// fieldsOf returns the index of each field by its key.
func fieldsOf(structType reflect.Type) map[string]int {
	fields := map[string]int{}
	for index := range structType.NumField() {
		if key := structType.Field(index).Tag.Get("toml"); key != "-" {
			fields[key] = index
		}
	}
	return fields
}

func unknownKey(key string, known map[string]int) *fault.Error {
	_, belongsAtTop := fieldsOf(reflect.TypeFor[schema]())[key]
	_, belongsInProfile := fieldsOf(reflect.TypeFor[Profile]())[key]
	if belongsAtTop || belongsInProfile {
		const rule = "default belongs at the top, and the others under [agents.NAME]"
		return fault.New(fault.Validation, "the key %s is misplaced: %s", fault.Quote(key), rule)
	}
	return fault.Unknown(fault.Validation, "key", key, slices.Collect(maps.Keys(known)))
}

// decodeSettings merges the settings for one of the agent's own files, which may have any keys.
func decodeSettings(value any, target *Table, at keyPath) *problem {
	if _, isTable := value.(Table); !isTable {
		return wrongType(value, "a table", at)
	}
	copied, found := copySetting(value, at)
	if found != nil {
		return found
	}
	if *target == nil {
		*target = Table{}
	}
	Merge(*target, copied.(Table), ReplaceLists)
	return nil
}

// copySetting returns a value in the form that TOML gives it, so that it can be written to either kind of file.
func copySetting(value any, at keyPath) (any, *problem) {
	var found *problem
	switch value := value.(type) {
	case nil:
		return nil, wrongType(value, "a string, a number, a boolean, a list or a table", at)
	case json.Number:
		return parseNumber(value, at)
	case []any:
		items := make([]any, len(value))
		for index, item := range value {
			items[index], found = copySetting(item, at.with(index))
			if found != nil {
				return nil, found
			}
		}
		return items, nil
	case Table:
		members := Table{}
		for _, key := range keysWithValues(value) {
			members[key], found = copySetting(value[key], at.with(key))
			if found != nil {
				return nil, found
			}
		}
		return members, nil
	}
	return value, nil
}

func parseNumber(number json.Number, at keyPath) (any, *problem) {
	if whole, err := number.Int64(); err == nil {
		return whole, nil
	}
	decimal, err := number.Float64()
	if err != nil {
		return nil, wrongType(number, "a number that fits in 64 bits", at)
	}
	return decimal, nil
}
