package transcript

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

var geminiWorkspace = regexp.MustCompile(`Workspace Directories:\*\*\s+- (.+)`)

// readGemini reads the messages. Each is written again whenever it changes, and the last writing is whole.
func readGemini(s *session, records []gjson.Result) {
	s.id = records[0].Get("sessionId").Str
	var messages []gjson.Result
	for _, record := range records {
		id := record.Get("id").Str
		index := slices.IndexFunc(messages, func(message gjson.Result) bool { return message.Get("id").Str == id })
		switch {
		case !record.Get("type").Exists():
			messages = append(messages, record.Get("messages").Array()...) // An older release writes one JSON object.
		case index >= 0:
			messages[index] = record
		default:
			messages = append(messages, record)
		}
	}
	for _, message := range messages {
		readGeminiMessage(s, message)
	}
}

func readGeminiMessage(s *session, message gjson.Result) {
	text := wire.TextOf(message.Get("content"))
	switch message.Get("type").Str {
	case "user":
		if found := geminiWorkspace.FindStringSubmatch(text); found != nil {
			s.dir = cmp.Or(s.dir, found[1])
		}
		s.user(text)
	case "gemini":
		s.think(wire.TextOf(message.Get(`thoughts.#.{"text":description}`)))
		s.say(text)
		for _, each := range message.Get("toolCalls").Array() {
			s.call(each.Get("name").Str, "", each.Get("args"))
		}
		s.endResponse()
	case "error":
		s.fail(0, text)
	}
}

func geminiSubagents(path string, s *session) []string {
	return glob(filepath.Dir(path), s.id+"/*.jsonl")
}
