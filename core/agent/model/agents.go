package model

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// This file has what coding agents put into their requests by themselves, which no test means to script.

// textKind says what a text in the user's role is.
type textKind int

const (
	promptText textKind = iota
	// injectedText is context that the agent adds.
	injectedText
	// interruptionText notes that the user has stopped a turn.
	interruptionText
	// compactionText asks for a summary of the conversation, and summaryText is one that has taken its place.
	compactionText
	summaryText
)

// textPrefixes are how the agents' own texts start.
var textPrefixes = map[textKind][]string{
	injectedText: {
		"<system-reminder>",
		// Codex
		"<environment_context>", "# AGENTS.md", "<turn_aborted>", "<subagent_notification>", "<skill>",
		// Gemini CLI
		"<session_context>",
	},
	interruptionText: {"[Request interrupted"},
	compactionText: {
		"CRITICAL: Respond with TEXT ONLY",
		"You are performing a CONTEXT CHECKPOINT COMPACTION",
	},
	summaryText: {
		"This session is being continued from a previous conversation",
		"Another language model started to solve this problem",
	},
}

// loadingTools are Claude Code's tools whose result is followed by instructions in the user's role.
var loadingTools = []string{"Skill", "ToolSearch"}

func kindOfText(text string, isLoading bool) textKind {
	if strings.Contains(text, "\nStop hook feedback:\n") {
		return promptText
	}
	for kind, prefixes := range textPrefixes {
		if hasAnyPrefix(text, prefixes...) {
			return kind
		}
	}
	if text == "" || isLoading {
		return injectedText
	}
	return promptText
}

// pasted is what Claude Code puts around a long paste.
var pasted = regexp.MustCompile(`(?s)\n*<pasted_content id="\w+">\n(.*?)\n</pasted_content id="\w+">\n?`)

func withoutWrapping(prompt string) string { return pasted.ReplaceAllString(prompt, "$1") }

func isClaudeCode(request *wire.Request) bool {
	return strings.HasPrefix(request.Header.Get("User-Agent"), "claude-cli/")
}

func codexThread(request *wire.Request) gjson.Result {
	return gjson.Parse(request.Header.Get("X-Codex-Turn-Metadata"))
}

func isSubagent(request *wire.Request) bool {
	return request.Header.Get("X-Claude-Code-Agent-Id") != "" || codexThread(request).Get("thread_source").Str == "subagent"
}

// conversationOf tells apart the conversations of agents that share a model. It is "" for other clients.
func conversationOf(request *wire.Request) string {
	claude := request.Header.Get("X-Claude-Code-Session-Id") + request.Header.Get("X-Claude-Code-Agent-Id")
	return cmp.Or(claude, codexThread(request).Get("thread_id").Str)
}

// The answers to the agents' own requests.
const (
	title          = "Scripted conversation"
	titleReply     = `{"title":"` + title + `"}`
	defaultSummary = "A scripted conversation."
)

// sideReply returns the answer to a request that an agent makes for itself, or "". hadTools says that earlier
// requests of the conversation have offered tools.
func sideReply(request *wire.Request, prompt string, hadTools bool) string {
	// A hook of the type "prompt" has no tools either, but it asks for a format and is for the script to answer.
	isBare := len(request.Tools) == 0 && !isSubagent(request) && !request.WantsJSON
	switch {
	case isClaudeCode(request) && request.Schema.Get("properties.title").Exists() && len(request.Tools) == 0:
		return titleReply
	case isClaudeCode(request) && isBare && hadTools:
		return defaultSummary
	case hasAnyPrefix(prompt, "<task-notification>", "<bash-stdout>"):
		return closingReply
	case codexThread(request).Get("thread_source").Str == "thread_title":
		return titleReply
	case hasAnyPrefix(request.Instructions, "You are a title generator"): // OpenCode
		return title
	case request.Schema.Get("properties.next_speaker").Exists(): // Gemini CLI
		return `{"reasoning":"The reply is complete.","next_speaker":"user"}`
	default:
		return ""
	}
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
