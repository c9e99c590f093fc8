package transcript

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

func readPi(s *session, records []gjson.Result) {
	for _, record := range records {
		message := record.Get("message")
		switch cmp.Or(message.Get("role").Str, record.Get("type").Str) {
		case "session":
			s.dir = record.Get("cwd").Str
		case "compaction":
			s.summary = record.Get("summary").Str
		case "user":
			s.user(wire.TextOf(message.Get("content")))
		case "assistant":
			readPiResponse(s, message)
		}
	}
}

func readPiResponse(s *session, message gjson.Result) {
	defer s.endResponse()
	if message.Get("stopReason").Str == "error" {
		s.fail(0, message.Get("errorMessage").Str)
		return
	}
	for _, block := range message.Get("content").Array() {
		s.think(block.Get("thinking").Str)
		s.say(block.Get("text").Str)
		if block.Get("type").Str == "toolCall" {
			s.call(block.Get("name").Str, "", block.Get("arguments"))
		}
	}
	if message.Get("stopReason").Str == "aborted" {
		s.interrupted()
	}
}
