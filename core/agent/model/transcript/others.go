package transcript

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// The agents in this file write each response as one record.

func readCopilot(main *session, records []gjson.Result) {
	byAgent := map[string]*session{"": main}
	for _, record := range records {
		agent := record.Get("agentId").Str
		if byAgent[agent] == nil {
			byAgent[agent] = &session{}
			main.subagents = append(main.subagents, byAgent[agent])
		}
		s := byAgent[agent]
		data := record.Get("data")
		switch record.Get("type").Str {
		case "session.start":
			s.dir = data.Get("context.cwd").Str
		case "user.message":
			s.user(data.Get("content").Str)
		case "assistant.message":
			s.think(data.Get("reasoningText").Str)
			s.say(data.Get("content").Str)
			for _, request := range data.Get("toolRequests").Array() {
				s.call(request.Get("name").Str, "", request.Get("arguments"))
			}
			s.endResponse()
		case "session.error":
			s.fail(data.Get("statusCode").Int(), data.Get("message").Str)
		case "session.compaction_complete":
			s.summary = data.Get("summaryContent").Str
		case "abort":
			s.interrupted()
		}
	}
}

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

func readQwen(s *session, records []gjson.Result) {
	for _, record := range records {
		s.dir = cmp.Or(s.dir, record.Get("cwd").Str)
		parts := record.Get("message.parts")
		switch record.Get("type").Str {
		case "user":
			s.user(wire.TextOf(parts))
		case "assistant":
			s.think(wire.TextOf(parts.Get(`#(thought==~true)#`)))
			s.say(wire.TextOf(parts.Get(`#(thought==~false)#`)))
			for _, each := range parts.Get("#.functionCall").Array() {
				s.call(each.Get("name").Str, "", each.Get("args"))
			}
			s.endResponse()
		}
	}
}

// readOpenCode reads what opencode export prints.
func readOpenCode(s *session, records []gjson.Result) {
	s.dir = records[0].Get("info.directory").Str
	for _, message := range records[0].Get("messages").Array() {
		parts := message.Get("parts")
		text := wire.TextOf(parts.Get(`#(type=="text")#|#(synthetic==~false)#`))
		failure := message.Get("info.error")
		switch {
		case message.Get("info.role").Str == "user":
			s.user(text)
		case message.Get("info.summary").Bool():
			s.summary = text
		case failure.Get("name").Str == "APIError":
			s.fail(failure.Get("data.statusCode").Int(), failure.Get("data.message").Str)
		default:
			s.think(wire.TextOf(parts.Get(`#(type=="reasoning")#`)))
			s.say(text)
			for _, part := range parts.Get(`#(type=="tool")#`).Array() {
				s.call(part.Get("tool").Str, "", part.Get("state.input"))
			}
			s.endResponse()
		}
	}
}
