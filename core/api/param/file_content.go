package param

import (
	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/decode"
)

// FileContent is a text or, for a .json file, any other value.
type FileContent struct {
	Text string
	// IsJSON says that the value was not a string, so that Text is its encoding.
	IsJSON bool
}

// DecodeJSON implements decode.Decoder.
func (f *FileContent) DecodeJSON(value gjson.Result, path string) error {
	if value.Type == gjson.String {
		return decode.Into(value, &f.Text, path)
	}
	*f = FileContent{Text: value.Get("@pretty").Raw, IsJSON: true}
	return nil
}
