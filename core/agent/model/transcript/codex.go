package transcript

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

func readCodex(s *session, records []gjson.Result) {
	for _, record := range records {
		payload := record.Get("payload")
		switch record.Get("type").Str {
		case "session_meta":
			s.dir = cmp.Or(s.dir, payload.Get("cwd").Str)
		case "response_item":
			readCodexItem(s, payload)
		case "event_msg":
			readCodexEvent(s, payload)
		case "compacted":
			// The summary follows a line of Codex's own, and has also been recorded as a reply.
			_, s.summary, _ = strings.Cut(payload.Get("message").Str, "\n")
			if s.open != nil && s.open.Text == s.summary {
				*s.open = reply{}
			}
			s.endResponse()
		}
	}
}

func readCodexItem(s *session, item gjson.Result) {
	name := item.Get("name").Str
	switch item.Get("type").Str + " " + item.Get("role").Str {
	case "message user":
		for _, text := range item.Get("content.#.text").Array() {
			s.user(text.Str)
		}
	case "message assistant":
		s.say(wire.TextOf(item.Get("content")))
	case "reasoning ":
		s.think(wire.TextOf(item.Get("summary")))
	case "custom_tool_call ":
		s.call(name, item.Get("namespace").Str, item.Get("input"))
	case "function_call ":
		readCodexCall(s, name, item)
	case "function_call_output ", "custom_tool_call_output ":
		if child := gjson.Get(item.Get("output").Str, "agent_id").Str; child != "" {
			s.children = append(s.children, child)
		}
		s.endResponse()
	}
}

func readCodexCall(s *session, name string, item gjson.Result) {
	// The scripted model waits for a subagent by itself, under the id that it has this time.
	if name == "wait_agent" {
		*s.response() = reply{Calls: s.response().Calls}
		return
	}
	input := item.Get("arguments")
	if gjson.Valid(input.Str) {
		input = gjson.Parse(input.Str)
	}
	s.call(name, item.Get("namespace").Str, input)
}

func readCodexEvent(s *session, event gjson.Result) {
	switch event.Get("type").Str {
	case "task_started":
		s.endResponse()
	case "task_complete":
		if message := event.Get("error.message").Str; message != "" {
			s.fail(0, message)
		}
	case "token_count":
		if counts := event.Get("info.last_token_usage"); counts.Exists() {
			s.count(usage{counts.Get("input_tokens").Int(), counts.Get("output_tokens").Int()})
		}
	}
}

// count gives the latest response its tokens, which Codex records after the results of its calls.
func (s *session) count(tokens usage) {
	if len(s.turns) == 0 {
		return
	}
	replies := s.turns[len(s.turns)-1].Replies
	if len(replies) > 0 && replies[len(replies)-1].Usage == nil {
		replies[len(replies)-1].Usage = &tokens
	}
	s.endResponse()
}

// codexSubagents looks beside the transcript, and under the other days of sessions/YEAR/MONTH/DAY.
func codexSubagents(path string, s *session) []string {
	dir := filepath.Dir(path)
	var paths []string
	for _, child := range s.children {
		name := "rollout-*" + child + ".jsonl"
		found := glob(dir, name)
		if found == nil {
			found = glob(filepath.Join(dir, "..", "..", ".."), "*/*/*/"+name)
		}
		paths = append(paths, found...)
	}
	return paths
}
