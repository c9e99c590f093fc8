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

// TextKind says what a text in the user's role is.
type TextKind int

// The kinds of text.
const (
	PromptText TextKind = iota
	// InjectedText is context that the agent adds.
	InjectedText
	// InterruptionText notes that the user has stopped a turn.
	InterruptionText
	// CompactionText asks for a summary of the conversation.
	CompactionText
	// SummaryText has taken the place of the conversation so far.
	SummaryText
)

// textPrefixes are how the agents' own texts start.
var textPrefixes = map[TextKind][]string{
	InjectedText: {
		"<system-reminder>",                                                          // Claude Code and others
		"<environment_context>", "# AGENTS.md", "<subagent_notification>", "<skill>", // Codex
		"<session_context>", "<hook_context>", // Gemini CLI
		"<system_reminder>", "<system_notification>", // Copilot CLI
		"Continue if you have next steps, or stop", // OpenCode
	},
	InterruptionText: {
		"[Request interrupted", // Claude Code
		"<turn_aborted>",       // Codex
	},
	CompactionText: {
		"CRITICAL: Respond with TEXT ONLY",                   // Claude Code
		"You are performing a CONTEXT CHECKPOINT COMPACTION", // Codex
	},
	SummaryText: {
		"This session is being continued from a previous conversation", // Claude Code
		"Another language model started to solve this problem",         // Codex
		"The conversation history before this point was compacted",     // pi
		"<state_snapshot>", // Gemini CLI and Qwen Code
	},
}

// compactionInstructions start the instructions of an agent that asks for a summary in a conversation of its own.
var compactionInstructions = []string{
	"You are a specialized system component responsible for distilling chat history", // Gemini CLI
	"You are a context summarization a",                                              // OpenCode and pi
	"You are the component that summarizes a conversation",                           // Qwen Code
}

// inSummaryTag puts a summary into the tag that the agent asks for. Claude Code asks again if that is missing.
func inSummaryTag(request *wire.Request, summary string) string {
	var tag string
	switch {
	case isClaudeCode(request):
		tag = "summary"
	case strings.Contains(request.Instructions, "<state_snapshot>"):
		tag = "state_snapshot"
	}
	if tag == "" || strings.Contains(summary, "<"+tag+">") {
		return summary
	}
	return "<" + tag + ">\n" + summary + "\n</" + tag + ">"
}

// planApproval is the prompt that Codex sends when its plan has been approved.
const planApproval = "Implement the plan."

// LoadsInstructions reports whether the result of one of Claude Code's tools is followed by texts in the user's role.
func LoadsInstructions(tool string) bool { return tool == "Skill" || tool == "ToolSearch" }

// KindOfText tells a prompt from an agent's own texts. isLoading says that the latest call loads instructions.
func KindOfText(text string, isLoading bool) TextKind {
	if strings.Contains(text, "\nStop hook feedback:\n") {
		return PromptText
	}
	for kind, prefixes := range textPrefixes {
		if hasAnyPrefix(text, prefixes...) {
			return kind
		}
	}
	if text == "" || isLoading {
		return InjectedText
	}
	return PromptText
}

var (
	// pasted is what Claude Code puts around a long paste.
	pasted = regexp.MustCompile(`(?s)\n*<pasted_content id="\w+">\n(.*?)\n</pasted_content id="\w+">\n?`)
	// stamped is what Copilot CLI puts before and after a prompt.
	stamped = regexp.MustCompile(
		`(?s)^<current_datetime>.*?</current_datetime>\n*|\n+<system_reminder>.*</system_reminder>\s*$`)
)

// Unwrap returns a prompt without what an agent has put around it.
func Unwrap(prompt string) string {
	return pasted.ReplaceAllString(stamped.ReplaceAllString(prompt, ""), "$1")
}

func isClaudeCode(request *wire.Request) bool {
	return strings.HasPrefix(request.Header.Get("User-Agent"), "claude-cli/")
}

func codexThread(request *wire.Request, key string) string {
	return gjson.Get(request.Header.Get("X-Codex-Turn-Metadata"), key).Str
}

func isSubagent(request *wire.Request) bool {
	_, canFinish := findTool(request, finishTool)
	ofClaudeCode := request.Header.Get("X-Claude-Code-Agent-Id") != ""
	ofCodex := codexThread(request, "thread_source") == "subagent"
	ofGemini := canFinish && strings.HasPrefix(request.Header.Get("User-Agent"), "GeminiCLI")
	ofOpenCode := request.Header.Get("X-Parent-Session-Id") != ""
	return ofClaudeCode || ofCodex || ofGemini || ofOpenCode
}

// conversationOf tells apart the conversations of agents that share a model. It is "" for other clients.
func conversationOf(request *wire.Request) string {
	claude := request.Header.Get("X-Claude-Code-Session-Id") + request.Header.Get("X-Claude-Code-Agent-Id")
	return cmp.Or(claude, codexThread(request, "thread_id"), request.Header.Get("X-Opencode-Session-Id"))
}

// statedWorkspace finds the directory in the ways in which agents name it to their model.
var statedWorkspace = regexp.MustCompile(
	`(?:<cwd>\s*|[Ww]orking (?:in the )?directory: |Workspace Directories:\*\*\s+- )((?:/|[A-Z]:)[^\n<]*)`)

// workspaceOf returns the directory in which the agent says that it runs, or "".
func workspaceOf(request *wire.Request) string { return findStated(request, statedWorkspace) }

// findStated returns a pattern's group in the newest text that the agent has added to the conversation, or else in
// the instructions. It is "" if none has it.
func findStated(request *wire.Request, pattern *regexp.Regexp) string {
	for _, message := range slices.Backward(request.History) {
		for _, text := range slices.Backward(message.Texts) {
			if message.FromModel || KindOfText(text, false) != InjectedText {
				continue
			}
			if found := pattern.FindStringSubmatch(text); found != nil {
				return found[1]
			}
		}
	}
	if found := pattern.FindStringSubmatch(request.Instructions); found != nil {
		return found[1]
	}
	return ""
}

// The answers to the agents' own requests.
const (
	title          = "Scripted conversation"
	titleReply     = `{"title":"` + title + `"}`
	defaultSummary = "A scripted conversation."
	routingReply   = `{"reasoning":"-","model_choice":"flash","complexity_reasoning":"-","complexity_score":1}`
)

// sideRequests has the answers by how a request's instructions or its prompt start.
var sideRequests = []struct{ start, reply string }{
	// Claude Code
	{"<task-notification>", closingReply},
	{"<bash-stdout>", closingReply},
	// OpenCode
	{"You are a title generator. You output ONLY a thread title.", title},
	// Gemini CLI
	{"You are a specialized Task Routing AI.", routingReply},
	{"Summarize the user's primary intent or goal in this conversation", title},
	{"Analyze *only* the content and structure of your immediately", `{"reasoning":"-","next_speaker":"user"}`},
	// Qwen Code
	{"[SUGGESTION MODE:", ""},
	{"Generate a concise, sentence-case title (3-7 words)", titleReply},
	{"You are now acting as the managed memory extraction subagent", closingReply},
	{"You are selecting memories that will be useful", `{"selected_memories":[]}`},
	// aider
	{"You are an expert software engineer that generates concise, one-line Git commit messages", "Scripted change"},
}

// sideReply returns the answer to a request that an agent makes for itself. hadTools says that earlier requests of
// the conversation have offered tools.
func sideReply(request *wire.Request, prompt string, hadTools bool) (reply string, isSide bool) {
	for _, side := range sideRequests {
		if hasAnyPrefix(request.Instructions, side.start) || hasAnyPrefix(prompt, side.start) {
			return side.reply, true
		}
	}
	isBare := isClaudeCode(request) && len(request.Tools) == 0 && !isSubagent(request)
	switch {
	case codexThread(request, "thread_source") == "thread_title":
		return titleReply, true
	case isBare && request.Schema.Get("properties.title").Exists():
		return titleReply, true
	// A hook of the type "prompt" has no tools either, but it is for the script to answer.
	case !isBare || !hadTools || request.Schema.Get("properties.ok").Exists():
		return "", false
	case request.WantsJSON:
		fields := arguments{}
		fields.complete(request.Schema, "scripted")
		return string(fields.encode()), true
	default:
		return defaultSummary, true
	}
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	text = strings.TrimSpace(text)
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}
