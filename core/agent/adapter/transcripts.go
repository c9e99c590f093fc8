package adapter

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/turn"
)

// searchedBytes is how much of a transcript's start is searched for the name of the workspace.
const searchedBytes = 256 << 10

// SubagentCall is a tool call that starts a subagent.
type SubagentCall struct {
	ID    string
	Input json.RawMessage
	// Output is "" until the call has returned.
	Output string
	// MainTranscript is the path of the main agent's transcript.
	MainTranscript string
}

// unfoundSubagent is a call whose subagent's transcript is still being looked for.
type unfoundSubagent struct {
	call SubagentCall
	// turnsEnded counts the main agent's turns that have ended since the call.
	turnsEnded int
}

type subagent struct {
	callID string
	file   tail
}

// transcripts follows the files of one conversation.
type transcripts struct {
	setup  Setup
	format Format
	// earlier has the transcripts from before the launch.
	earlier []string

	main tail
	// named is the path that a hook has last given for the main transcript, or "".
	named string
	// latest is the time of the newest record, or of the launch.
	latest time.Time
	// switchedAt is what latest was when the current file took over. The file's records up to then are the past
	// of a session that was resumed or forked.
	switchedAt time.Time

	unfound   []*unfoundSubagent
	subagents []*subagent
}

func newTranscripts(setup Setup, format Format) *transcripts {
	return &transcripts{setup: setup, format: format, earlier: setup.Transcripts(), latest: time.Now()}
}

func (t *transcripts) name(path string) {
	if path != "" {
		t.named = path
	}
}

// read returns the new records of the main agent and of its subagents.
func (t *transcripts) read(phase turn.Phase) []event.Record {
	if t.named == "" && phase == turn.InTurn {
		t.named = t.search()
	}
	// The past is left out where it would be taken for a part of a turn.
	mayBeInFirstTurn := phase == turn.Launching && mayEndInPrompt(t.setup.Profile.Args)
	skipPast := phase == turn.InTurn || mayBeInFirstTurn || t.setup.KnowsPast

	records := t.readMain(skipPast)
	if t.named != t.main.path { // A command such as /clear starts another file.
		t.main = tail{path: t.named}
		t.switchedAt = t.latest
		records = append(records, t.readMain(skipPast)...)
	}
	return slices.Concat(records, t.findSubagents(), t.readSubagents())
}

func (t *transcripts) readMain(skipPast bool) []event.Record {
	var records []event.Record
	for _, line := range t.main.objects() {
		writtenAt := line.Get("timestamp").Time()
		if writtenAt.After(t.latest) {
			t.latest = writtenAt
		}
		isPast := !writtenAt.IsZero() && !writtenAt.After(t.switchedAt)
		if isPast && skipPast {
			continue
		}
		records = append(records, t.format.ReadRecord(line)...)
	}
	for _, record := range records {
		t.noteSubagentCall(record)
		if _, ended := record.(event.TurnEnded); ended {
			t.giveUpOldSubagents()
		}
	}
	return records
}

// search finds the main transcript where hooks are off. It is the first new file that names the workspace.
func (t *transcripts) search() string {
	for _, path := range t.setup.Transcripts() {
		if !slices.Contains(t.earlier, path) && strings.Contains(startOf(path), strconv.Quote(t.setup.Dir)) {
			return path
		}
	}
	return ""
}

// startOf returns as much as it can read. The search is repeated, so an error needs no handling.
func startOf(path string) string {
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, searchedBytes))
	return string(start)
}

func (t *transcripts) noteSubagentCall(record event.Record) {
	switch record := record.(type) {
	case event.ToolCalled:
		if record.StartsSubagent {
			call := SubagentCall{ID: record.CallID, Input: record.Input}
			t.unfound = append(t.unfound, &unfoundSubagent{call: call})
		}
	case event.ToolReturned:
		for _, each := range t.unfound {
			if each.call.ID == record.CallID {
				each.call.Output = record.Output
			}
		}
	}
}

// giveUpOldSubagents ends the search for a subagent when the turn after its own has ended. A call that was
// denied never gets one.
func (t *transcripts) giveUpOldSubagents() {
	for _, each := range t.unfound {
		each.turnsEnded++
	}
	t.unfound = slices.DeleteFunc(t.unfound, func(each *unfoundSubagent) bool { return each.turnsEnded > 1 })
}

func (t *transcripts) findSubagents() []event.Record {
	var started []event.Record
	var stillUnfound []*unfoundSubagent
	for _, each := range t.unfound {
		each.call.MainTranscript = t.main.path
		path := t.format.SubagentTranscript(each.call)
		if path == "" {
			stillUnfound = append(stillUnfound, each)
			continue
		}
		t.subagents = append(t.subagents, &subagent{callID: each.call.ID, file: tail{path: path}})
		started = append(started, event.SubagentStarted{CallID: each.call.ID})
	}
	t.unfound = stillUnfound
	return started
}

func (t *transcripts) readSubagents() []event.Record {
	var records []event.Record
	for _, each := range t.subagents {
		for _, line := range each.file.objects() {
			for _, record := range t.format.ReadRecord(line) {
				t.noteSubagentCall(record)
				records = append(records, event.FromSubagent{CallID: each.callID, Record: record})
			}
		}
	}
	return records
}

// Transcripts returns the paths of all transcripts in the config directory.
func (s Setup) Transcripts() []string { return Glob(s.ConfigDir, s.Profile.Transcripts) }

var globEscaper = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`)

// Glob returns the files below dir that match a pattern. A bad pattern matches none.
func Glob(dir, pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(globEscaper.Replace(dir), pattern))
	return paths
}
