package adapter

import (
	"io"
	"math"
	"os"
	"strings"

	"github.com/tidwall/gjson"
)

// tail reads the lines that are added to a file, which need not exist yet. What cannot be read is tried again at
// the next call.
type tail struct {
	path   string
	offset int64
	// partial is a last line that has no end yet.
	partial string
}

// objects returns the new lines that are JSON objects. Each has its own memory, because few of them are kept.
func (t *tail) objects() []gjson.Result {
	var objects []gjson.Result
	for line := range strings.SplitSeq(t.wholeLines(), "\n") {
		if object := gjson.Parse(strings.Clone(line)); object.IsObject() && gjson.Valid(line) {
			objects = append(objects, object)
		}
	}
	return objects
}

func (t *tail) wholeLines() string {
	info, err := os.Stat(t.path)
	if err != nil || !info.Mode().IsRegular() || info.Size() <= t.offset {
		return ""
	}
	file, err := os.Open(t.path)
	if err != nil {
		return ""
	}
	defer file.Close()
	added, _ := io.ReadAll(io.NewSectionReader(file, t.offset, math.MaxInt64))
	t.offset += int64(len(added))
	text := t.partial + string(added)
	end := strings.LastIndexByte(text, '\n') + 1
	t.partial = strings.Clone(text[end:])
	return text[:end]
}
