package model

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// position is how far a conversation has come.
type position struct {
	// blocks are the texts of the newest prompt.
	blocks []string
	// step counts the script's responses since the prompt.
	step int
	// prepared says that the calls which the agent needs before those of the step have been made.
	prepared bool
	// results are those of all the calls since the prompt.
	results []string
	// scriptedResults are those of the whole conversation, without those of preparations.
	scriptedResults []string
}

func (p *position) prompt() string { return strings.Join(p.blocks, "\n") }

// clone shares no memory with the position, nor with the request that it was read from.
func (p *position) clone() position {
	return position{
		blocks:          cloneTexts(p.blocks),
		step:            p.step,
		prepared:        p.prepared,
		results:         cloneTexts(p.results),
		scriptedResults: cloneTexts(p.scriptedResults),
	}
}

func cloneTexts(texts []string) []string {
	clones := make([]string, len(texts))
	for index, text := range texts {
		clones[index] = strings.Clone(text)
	}
	return clones
}

// A call's id says at which step the script goes on, so that calls of our own, parallel calls and a history that
// has been shortened do not upset the count.
const (
	scriptedMark    = "next"
	preparationMark = "prep"
)

var markedID = regexp.MustCompile(`_(` + scriptedMark + `|` + preparationMark + `)(\d{1,6})_`)

func withIDs(calls []wire.Call, mark string, nextStep int) []wire.Call {
	for index := range calls {
		calls[index].ID = fmt.Sprintf("%s%d_%s", mark, nextStep, rand.Text())
	}
	return calls
}

// historyReader finds the position in a request's history.
type historyReader struct {
	// compaction is the conversation's latest, or nil.
	compaction *compaction
	// separateTexts says that each text of a message is a prompt of its own, as Claude Code sends them.
	separateTexts bool
	// continuesPlan says that the approval of a plan goes on with the rule that has proposed it.
	continuesPlan bool

	position
	// compacting says that the agent asks for a summary.
	compacting bool
	// loading says that the latest call loads instructions, which follow its result as texts of the user's.
	loading bool
	// proposed says that the latest response has proposed a plan to Codex.
	proposed bool
}

// compaction is a summary, and where the conversation was when that took its place.
type compaction struct {
	summary string
	at      position
}

func (r *historyReader) read(history []wire.Message) {
	for index, message := range history {
		isLast := index == len(history)-1
		switch {
		case !message.FromModel:
			r.readResults(message.Results)
			r.readTexts(message.Texts)
		case slices.ContainsFunc(message.Texts, r.isSummary): // OpenCode keeps it as a reply.
			r.resume()
		case !isLast: // A last message of the model's is the start of the response that is asked for.
			r.readResponse(message)
		}
	}
}

func (r *historyReader) readResponse(message wire.Message) {
	r.step++
	r.prepared = false
	r.loading = false
	r.proposed = strings.Contains(strings.Join(message.Texts, ""), proposalStart)
	for _, call := range message.Calls {
		r.loading = r.loading || LoadsInstructions(call.Name)
		if mark := markedID.FindStringSubmatch(call.ID); mark != nil {
			r.step, _ = strconv.Atoi(mark[2]) // It is a few digits.
			r.prepared = mark[1] == preparationMark
		}
	}
}

func (r *historyReader) readResults(results []string) {
	r.results = append(r.results, results...)
	if !r.prepared {
		r.scriptedResults = append(r.scriptedResults, results...)
	}
}

// readTexts reads the texts of one message.
func (r *historyReader) readTexts(texts []string) {
	continues := false
	for _, text := range texts {
		switch r.kindOf(text) {
		case InterruptionText:
			r.loading = false
		case CompactionText:
			r.compacting = true
		case SummaryText:
			r.resume()
		case PromptText:
			r.addPrompt(Unwrap(text), continues)
			continues = !r.separateTexts
		case InjectedText:
		}
	}
}

func (r *historyReader) kindOf(text string) TextKind {
	switch {
	case r.isSummary(text):
		return SummaryText
	case r.proposed && r.continuesPlan && text == planApproval:
		return InjectedText
	default:
		return KindOfText(text, r.loading)
	}
}

func (r *historyReader) isSummary(text string) bool {
	return r.compaction != nil && text != "" && strings.TrimSpace(text) == r.compaction.summary
}

func (r *historyReader) addPrompt(text string, continues bool) {
	if continues {
		r.blocks = append(r.blocks, text)
		return
	}
	r.position = position{blocks: []string{text}, scriptedResults: r.scriptedResults}
	r.compacting = false
}

// resume goes on from where the conversation was before a summary took its place.
func (r *historyReader) resume() {
	if r.compaction != nil {
		r.position = r.compaction.at.clone()
	}
}
