package transcript

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

func readClaude(s *session, records []gjson.Result) {
	for _, record := range records {
		s.dir = cmp.Or(s.dir, record.Get("cwd").Str)
		switch record.Get("type").Str {
		case "user":
			readClaudeUser(s, record)
		case "assistant":
			readClaudeAssistant(s, record)
		case "system":
			if record.Get("subtype").Str == "api_error" { // Claude Code has then tried again.
				s.fail(record.Get("error.status").Int(), record.Get("error.error.error.message").Str)
			}
		case "attachment":
			if record.Get("attachment.commandMode").Str == "prompt" {
				s.user(wire.TextOf(record.Get("attachment.prompt")))
			}
		}
	}
}

func readClaudeUser(s *session, record gjson.Result) {
	content := record.Get("message.content")
	if record.Get("isCompactSummary").Bool() {
		_, summary, _ := strings.Cut(wire.TextOf(content), "\n\n")
		summary, _, _ = strings.Cut(summary, "\n\nIf you need specific details")
		if _, tagged, isTagged := strings.Cut(summary, "Summary:\n"); isTagged {
			summary = tagged
		}
		s.summary = summary
		return
	}
	for _, block := range content.Array() {
		s.user(cmp.Or(block.Str, block.Get("text").Str))
	}
}

func readClaudeAssistant(s *session, record gjson.Result) {
	message := record.Get("message")
	switch {
	case record.Get("isApiErrorMessage").Bool():
		s.fail(record.Get("apiErrorStatus").Int(), wire.TextOf(message.Get("content")))
		return
	case message.Get("model").Str == "<synthetic>": // Claude Code has written it itself.
		return
	case s.open != nil && s.open.id != message.Get("id").Str:
		s.endResponse()
	}
	s.response().id = message.Get("id").Str
	counts := message.Get("usage")
	cached := counts.Get("cache_read_input_tokens").Int() + counts.Get("cache_creation_input_tokens").Int()
	s.response().Usage = &usage{counts.Get("input_tokens").Int() + cached, counts.Get("output_tokens").Int()}
	for _, block := range message.Get("content").Array() {
		s.think(block.Get("thinking").Str)
		s.say(cmp.Or(block.Str, block.Get("text").Str))
		if block.Get("type").Str == "tool_use" {
			s.call(block.Get("name").Str, "", block.Get("input"))
		}
	}
}

func claudeSubagents(path string, _ *session) []string {
	return glob(strings.TrimSuffix(path, ".jsonl"), "subagents/*.jsonl")
}

// glob takes the directory's own name as it is, whatever characters that has.
func glob(dir, pattern string) []string {
	paths, _ := fs.Glob(os.DirFS(dir), pattern) // A bad pattern matches nothing.
	for index, path := range paths {
		paths[index] = filepath.Join(dir, path)
	}
	return paths
}
