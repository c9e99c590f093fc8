// Package transcript turns the transcript of an agent's session into a script that plays the model's part again.
// It reads what the model was asked and has answered, where package adapter reads what the user has seen.
package transcript

import (
	"bytes"
	"encoding/json"
	"slices"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/plainjson"
)

// format is one agent's way of writing a transcript.
type format struct {
	// mark is a query that finds something only in this format's list of records.
	mark string
	read func(s *session, records []gjson.Result)
	// subagents returns the paths of the subagents' transcripts, if those are files of their own.
	subagents func(path string, s *session) []string
}

var formats = []format{
	{mark: `#(type=="session_meta")`, read: readCodex, subagents: codexSubagents},
	{mark: `#(type=="session.start")`, read: readCopilot},
	{mark: `#(type=="session")`, read: readPi},
	{mark: `#(projectHash)`, read: readGemini, subagents: geminiSubagents},
	{mark: `#(messages.0.info)`, read: readOpenCode},
	{mark: `#(message.parts)`, read: readQwen},
	{mark: `#(message.role)`, read: readClaude, subagents: claudeSubagents},
}

// Convert returns the script for a transcript, as a JSON list of rules.
func Convert(path string) (json.RawMessage, error) {
	main, kind, err := load(path)
	if err != nil {
		return nil, err
	}
	sessions := slices.Concat([]*session{main}, main.subagents)
	if kind.subagents != nil {
		for _, subagentPath := range kind.subagents(path, main) {
			subagent, _, err := load(subagentPath)
			if err != nil {
				return nil, err
			}
			sessions = append(sessions, subagent)
		}
	}
	var rules []rule
	for _, each := range sessions {
		rules = append(rules, each.rules(main.dir)...)
	}
	if rules == nil {
		return nil, fault.New(fault.Validation, "the transcript %s has no reply of a model", fault.Quote(path))
	}
	return encode(rules), nil
}

func load(path string) (*session, format, error) {
	content, err := files.ReadText("the transcript", path)
	if err != nil {
		return nil, format{}, err
	}
	records, err := parse(content, path)
	if err != nil {
		return nil, format{}, err
	}
	for _, candidate := range formats {
		if records.Get(candidate.mark).Exists() {
			s := &session{}
			candidate.read(s, records.Array())
			return s, candidate, nil
		}
	}
	return nil, format{}, fault.New(fault.Validation, "%s is not a transcript of a known agent", fault.Quote(path)).
		Suggest("Give a session's file of Claude Code, Codex, Copilot CLI, Gemini CLI, pi or Qwen Code, " +
			"or what opencode export prints.")
}

// parse returns a list of the records in a file of JSON Lines, or of the one in a JSON file.
func parse(content []byte, path string) (gjson.Result, error) {
	lines := [][]byte{content}
	if !json.Valid(content) {
		lines = bytes.Split(content, []byte("\n"))
	}
	var records [][]byte
	for index, line := range lines {
		// A session that still runs may be in the middle of its last line.
		isUnfinished := index > 0 && index == len(lines)-1
		switch {
		case json.Valid(line):
			records = append(records, line)
		case len(bytes.TrimSpace(line)) > 0 && !isUnfinished:
			const message = "line %d of the transcript %s is not JSON"
			return gjson.Result{}, fault.New(fault.Validation, message, index+1, fault.Quote(path))
		}
	}
	return gjson.Parse("[" + string(bytes.Join(records, []byte(","))) + "]"), nil
}

// encode keeps the characters of HTML, which commands are full of, readable.
func encode(value any) json.RawMessage {
	encoded, _ := plainjson.Marshal(value) // The raw parts come from valid records.
	return encoded
}
