package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/internal/fixture"
)

const watchInterval = 5 * time.Millisecond

// watchedFiles are below the workspace's root.
var watchedFiles = []string{
	"hooks.jsonl",
	"work/*.txt",
	"config/projects/*/*.jsonl",
	"config/projects/*/*/subagents/*.json",
	"config/projects/*/*/subagents/*.jsonl",
	"config/sessions/*/*/*/*.jsonl",
	"config/sessions/*/*.jsonl",
	"config/session-state/*/events.jsonl",
	"config/.gemini/tmp/*/chats/*.jsonl",
	"config/.gemini/tmp/*/chats/*/*.jsonl",
}

// keptKeys are those that the adapters read. The others are large, or describe the machine.
var keptKeys = setOf(`
	session_id data toolCallId requestId permissionRequest toolName toolRequests reasoningText result success
	shellExecution exitCode details toolCalls thoughts subject description functionResponse response
	sessionID requestID tool callID reply info parentID title part messageID synthetic time end state metadata
	sessionId exit todos file stopReason errorMessage isError command cancelled
	hook_event_name transcript_path agent_id tool_name tool_use_id last_assistant_message prompt
	type subtype timestamp cwd message role content text thinking id name is_error stop_reason agentId aiTitle
	isApiErrorMessage isMeta isCompactSummary attachment commandMode pendingBackgroundAgentCount
	preventContinuation toolUseResult task payload call_id arguments output summary item status error
	apiErrorStatus codex_error_info turnOrigin source aggregated_output message_id index delta
`)

// noise finds the records that repeat the agent's instructions or count its tokens.
var noise = regexp.MustCompile(`^(api-request|token_|file-history|world_state|turn_context|atis-|developer)`)

func isNoise(line string) bool {
	record := gjson.Parse(line)
	if record.Get("attachment").Exists() {
		return !record.Get("attachment.commandMode").Exists()
	}
	kinds := record.Get("[type,payload.type,payload.role]").Array()
	return slices.ContainsFunc(kinds, func(kind gjson.Result) bool { return noise.MatchString(kind.Str) })
}

func setOf(words string) map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// write is a line that was appended to a JSONL file, or the whole content of any other file.
type write struct {
	at      time.Time
	path    string
	content string
}

// watcher polls the files that the agent writes.
type watcher struct {
	scratch  string
	known    map[string]string
	writes   []write
	stopping chan struct{}
	stopped  chan struct{}
}

func watchFiles(scratch string) *watcher {
	w := &watcher{
		scratch:  scratch,
		known:    map[string]string{},
		stopping: make(chan struct{}),
		stopped:  make(chan struct{}),
	}
	go func() {
		defer close(w.stopped)
		for {
			select {
			case <-w.stopping:
				return
			case <-time.After(watchInterval):
				w.poll()
			}
		}
	}()
	return w
}

func (w *watcher) stop() []write {
	close(w.stopping)
	<-w.stopped
	w.poll()
	return w.writes
}

func (w *watcher) poll() {
	for _, pattern := range watchedFiles {
		paths, _ := filepath.Glob(filepath.Join(w.scratch, "*", pattern)) // The patterns are well-formed.
		for _, path := range paths {
			w.read(path)
		}
	}
}

// read dates a write by the file's own time, which does not depend on how late the poll is.
func (w *watcher) read(path string) {
	known, isKnown := w.known[path]
	info, err := os.Stat(path)
	if err != nil {
		return
	}
	if isKnown && info.Size() <= int64(len(known)) {
		return
	}
	whole, err := os.ReadFile(path)
	if err != nil || int64(len(whole)) < info.Size() {
		return
	}
	content := string(whole[:info.Size()])
	if filepath.Ext(path) != ".jsonl" {
		w.known[path] = content
		w.writes = append(w.writes, write{at: info.ModTime(), path: path, content: content})
		return
	}
	content = content[:strings.LastIndexByte(content, '\n')+1]
	w.known[path] = content
	for line := range strings.Lines(strings.TrimPrefix(content, known)) {
		if strings.TrimSpace(line) != "" && !isNoise(line) {
			w.writes = append(w.writes, write{at: info.ModTime(), path: path, content: line})
		}
	}
}

// step takes the workspace's name out of a write. Claude Code also spells it with dashes, in a directory's name.
func (w write) step(root string) (fixture.Step, error) {
	undash := strings.NewReplacer(strings.ReplaceAll(root, "/", "-"), "-root")
	step := fixture.Step{File: undash.Replace(strings.TrimPrefix(w.path, root+"/"))}
	if filepath.Ext(w.path) != ".jsonl" {
		step.Content = &w.content
		return step, nil
	}
	var record object
	if err := json.Unmarshal([]byte(undash.Replace(w.content)), &record); err != nil {
		return step, err
	}
	step.Record = fixture.Trim(record, root, func(key string) bool { return keptKeys[key] })
	return step, nil
}
