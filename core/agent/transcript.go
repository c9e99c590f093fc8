package agent

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/thread"
)

// format is one agent's way of writing transcripts. Both skip the many records that they do not know.
type format interface {
	read(c *chain, record gjson.Result)
	// subagentFile returns the transcript of the subagent that a tool call has started, or "".
	subagentFile(t *transcripts, call thread.Part) string
	isSubagent(call thread.Part) bool
	// awaitsSubagent reports whether a call lasts while a subagent works.
	awaitsSubagent(call thread.Part) bool
	// asksQuestion reports whether a tool's dialog is a question, and not a permission.
	asksQuestion(tool string) bool
}

var formats = map[string]format{"claude": claudeFormat{}, "codex": codexFormat{}}

type transcript struct {
	tail
	*chain
}

// transcripts follows the files of one conversation.
type transcripts struct {
	format format
	// pattern matches the files in the config directory, and earlier has those from before the launch.
	pattern string
	earlier []string
	main    transcript
	// subagents is by the id of the tool call.
	subagents map[string]*transcript
	// searched is the first message that may still gain a subagent.
	searched int
	// latest is the time of the newest record, or of the launch. What a file holds from before the
	// time at which it took over, since, is the past of a resumed or forked session.
	latest, since time.Time
}

func newTranscripts(w *Workspace, main *chain) *transcripts {
	t := &transcripts{format: formats[w.profile.Format], main: transcript{chain: main}, subagents: map[string]*transcript{}, latest: time.Now()}
	t.pattern = filepath.Join(globEscaper.Replace(w.ConfigDir), w.profile.Transcripts)
	t.earlier = glob(t.pattern)
	return t
}

var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

func glob(pattern string) []string {
	paths, _ := filepath.Glob(pattern) // a bad pattern finds nothing
	return paths
}

// read takes in the new records. path is the main transcript's as a hook has named it, or "".
// During a turn the past is left out, as it would be taken for a part of that turn.
func (t *transcripts) read(path string, inTurn bool) {
	if path == "" && t.main.path == "" && t.main.open {
		path = t.search()
	}
	t.readMain(inTurn)
	if path != "" && path != t.main.path { // /clear starts another file
		t.main.tail, t.since = tail{path: path}, t.latest
		t.readMain(inTurn)
	}
	t.findSubagents()
	for _, subagent := range t.subagents {
		for _, record := range subagent.records() {
			t.format.read(subagent.chain, record)
		}
	}
}

func (t *transcripts) readMain(inTurn bool) {
	for _, record := range t.main.records() {
		at := record.Get("timestamp").Time()
		if at.After(t.latest) {
			t.latest = at
		}
		if !inTurn || at.IsZero() || at.After(t.since) {
			t.format.read(t.main.chain, record)
		}
	}
}

// search finds the transcript where hooks are off: the first new file that names our directory.
func (t *transcripts) search() string {
	const startBytes = 256 << 10
	for _, path := range glob(t.pattern) {
		if slices.Contains(t.earlier, path) {
			continue
		}
		if file, err := os.Open(path); err == nil {
			start, _ := io.ReadAll(io.LimitReader(file, startBytes)) // what was not read is tried again
			file.Close()
			if strings.Contains(string(start), strconv.Quote(t.main.dir)) {
				return path
			}
		}
	}
	return ""
}

func (t *transcripts) findSubagents() {
	for _, message := range t.main.messages[t.searched:] {
		for _, call := range message.Parts {
			if !t.format.isSubagent(call) || t.subagents[call.ToolCallID] != nil {
				continue
			}
			if path := t.format.subagentFile(t, call); path != "" {
				t.subagents[call.ToolCallID] = &transcript{tail{path: path}, &chain{conversation: t.main.conversation, leaf: &call.ToolCallID, open: true}}
			}
		}
	}
	if !t.main.open {
		t.searched = max(t.searched, t.main.reply)
	}
}

func (t *transcripts) subagentsAtWork() bool {
	for _, subagent := range t.subagents {
		if subagent.open {
			return true
		}
	}
	return false
}

func readTodos(list gjson.Result, textKey string) []thread.Todo {
	todos := []thread.Todo{}
	for _, item := range list.Array() {
		todos = append(todos, thread.Todo{Content: item.Get(textKey).Str, Status: item.Get("status").Str})
	}
	return todos
}
