package param

import (
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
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

// FileTexts returns the text of each file by its name. Only a .json file may have another value than a string.
func FileTexts(contents map[string]FileContent) (map[string]string, error) {
	texts := map[string]string{}
	for name, content := range contents {
		if content.IsJSON && !strings.EqualFold(filepath.Ext(name), ".json") {
			const message = "the content of %s must be a string, as it is not a .json file"
			return nil, fault.New(fault.Validation, message, fault.Quote(name))
		}
		texts[name] = content.Text
	}
	return texts, nil
}
