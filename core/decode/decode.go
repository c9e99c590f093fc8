// Package decode reads JSON parameters into structs. Unlike encoding/json, it refuses unknown, miscased and
// repeated fields and invalid Unicode, and its errors name the field at fault.
//
// A field that is null counts as absent. Besides its json tag, a field may have these:
//
//	default:"80"     the value of a field that is absent or, for a string, empty
//	required:"true"  the field must be there and, for a string, not be empty
//	listed:"false"   only the bindings give the field, so no error offers its name
package decode

import (
	"bytes"
	"encoding/json"
	"errors"
	"reflect"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

// MaxBytes bounds the parameters of one call.
const MaxBytes = 16 << 20

// Decoder is a parameter that reads itself, because it takes several JSON types or checks its value.
type Decoder interface {
	// DecodeJSON reads value. path names the value in errors, as in "steps[0].text".
	DecodeJSON(value gjson.Result, path string) error
}

// Params reads a JSON object into the struct that params points to. No data stands for an empty object.
// method names the caller in the error for a missing field.
func Params(method string, data []byte, params any) error {
	if len(data) > MaxBytes {
		return fault.New(fault.LimitExceeded, "the parameters are larger than %d bytes", MaxBytes).
			Suggest("Send large input in several calls.")
	}
	if len(bytes.TrimSpace(data)) == 0 {
		data = []byte("{}")
	}
	if !utf8.Valid(data) {
		return fault.New(fault.Validation, "the parameters are not valid UTF-8").Suggest(`Send raw bytes as "base64".`)
	}
	if !json.Valid(data) {
		// Valid is faster, but only Unmarshal says what is wrong.
		err := json.Unmarshal(data, new(json.RawMessage))
		syntax, _ := errors.AsType[*json.SyntaxError](err)
		return fault.New(fault.Validation, "the parameters are not valid JSON: %v, at byte %d", syntax, syntax.Offset)
	}
	if err := Into(gjson.ParseBytes(data), params, ""); err != nil {
		return err
	}
	return CheckRequired(method, params)
}

// Into reads a parsed value into what pointer points to. path names the value in errors, and is "" at the top.
func Into(value gjson.Result, pointer any, path string) error {
	return decodeValue(value, reflect.ValueOf(pointer).Elem(), path)
}

func decodeValue(value gjson.Result, target reflect.Value, path string) error {
	if target.Kind() == reflect.Pointer {
		if value.Type == gjson.Null {
			return nil
		}
		target.Set(reflect.New(target.Type().Elem()))
		target = target.Elem()
	}
	if custom, ok := target.Addr().Interface().(Decoder); ok {
		return custom.DecodeJSON(value, path)
	}
	switch target.Kind() {
	case reflect.Struct:
		return decodeStruct(value, target, path)
	case reflect.Map:
		return decodeMap(value, target, path)
	case reflect.Slice:
		return decodeSlice(value, target, path)
	case reflect.String:
		return decodeString(value, target, path)
	default:
		return decodeScalar(value, target, path)
	}
}

func decodeMap(object gjson.Result, target reflect.Value, path string) error {
	if !object.IsObject() {
		return WrongType(object, path, "an object")
	}
	target.Set(reflect.MakeMap(target.Type()))
	for key, value := range object.ForEach {
		element := reflect.New(target.Type().Elem()).Elem()
		if err := decodeValue(value, element, joinPath(path, key.Str)); err != nil {
			return err
		}
		target.SetMapIndex(reflect.ValueOf(strings.Clone(key.Str)), element)
	}
	return nil
}

func decodeSlice(array gjson.Result, target reflect.Value, path string) error {
	if !array.IsArray() {
		return WrongType(array, path, "a list")
	}
	target.Set(reflect.MakeSlice(target.Type(), 0, 0))
	for index, value := range array.ForEach {
		element := reflect.New(target.Type().Elem()).Elem()
		if err := decodeValue(value, element, path+"["+index.String()+"]"); err != nil {
			return err
		}
		target.Set(reflect.Append(target, element))
	}
	return nil
}

func decodeString(value gjson.Result, target reflect.Value, path string) error {
	if value.Type != gjson.String {
		return WrongType(value, path, "a string")
	}
	if !strings.Contains(value.Raw, `\`) {
		target.SetString(strings.Clone(value.Str)) // The copy lets the rest of the request be freed.
		return nil
	}
	// Unlike gjson, encoding/json keeps the character after half a surrogate pair.
	if err := json.Unmarshal([]byte(value.Raw), target.Addr().Interface()); err != nil {
		return err
	}
	// One stray byte in the host's environment should not make every call fail.
	if hasLoneSurrogate(value.Raw, target.String()) && !strings.HasPrefix(path, "base_env.") {
		return fault.New(fault.Validation, "%s is not valid Unicode: it has half a surrogate pair", path)
	}
	return nil
}

// hasLoneSurrogate relies on encoding/json putting U+FFFD in the place of each half of a pair that stands alone.
func hasLoneSurrogate(raw, decoded string) bool {
	const replacement = "\ufffd"
	written := strings.Count(raw, replacement) + strings.Count(strings.ToLower(raw), `\ufffd`)
	return strings.Count(decoded, replacement) > written
}

var scalarNames = map[reflect.Kind]string{
	reflect.Bool:    "true or false",
	reflect.Int:     "a whole number",
	reflect.Int64:   "a whole number",
	reflect.Float64: "a number",
}

func decodeScalar(value gjson.Result, target reflect.Value, path string) error {
	var err error
	switch {
	case target.Kind() == reflect.Bool && value.IsBool():
		target.SetBool(value.Bool())
	case target.CanInt():
		var number int64
		number, err = strconv.ParseInt(value.Raw, 10, target.Type().Bits())
		target.SetInt(number)
	default:
		err = json.Unmarshal([]byte(value.Raw), target.Addr().Interface())
	}
	if err != nil || value.Type == gjson.Null {
		return WrongType(value, path, scalarNames[target.Kind()])
	}
	return nil
}

func joinPath(path, name string) string {
	if path == "" {
		return name
	}
	return path + "." + name
}
