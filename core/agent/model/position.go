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

// position is how far a conversation has come, as its history shows.
type position struct {
	// blocks are the texts of the newest prompt, and earlier has the prompts before it.
	blocks  []string
	earlier []string
	// step counts the script's responses since the prompt.
	step int
	// prepared says that the calls which the agent needs before those of the step have been made.
	prepared bool
	// results are those of all the calls since the prompt.
	results []string
	// scriptedResults are those of the whole conversation, without those of preparations.
	scriptedResults []string
	// compacting says that the agent asks for a summary of all this.
	compacting bool
	// loading says that the latest call loads instructions, which follow its result as texts of the user's.
	loading bool
}

func (p *position) prompt() string { return strings.Join(p.blocks, "\n") }

// A call's id says at which step the script goes on, so that calls of our own, parallel calls and a history that
// has been shortened do not upset the count.
const (
	scriptedMark    = "next"
	preparationMark = "prep"
)

var markedID = regexp.MustCompile(`_(` + scriptedMark + `|` + preparationMark + `)(\d+)_`)

func newCallID(mark string, nextStep int) string {
	return fmt.Sprintf("%s%d_%s", mark, nextStep, rand.Text())
}

// locate reads a request's history. compacted is where the conversation was when it was last summarised, or nil.
func locate(request *wire.Request, compacted *position) position {
	var p position
	for index, message := range request.History {
		isLast := index == len(request.History)-1
		switch {
		case !message.FromModel:
			p.readResults(message.Results)
			p.readTexts(message.Texts, isClaudeCode(request), compacted)
		case !isLast: // A last message of the model's is the start of the response that is asked for.
			p.readResponse(message)
		}
	}
	return p
}

func (p *position) readResponse(message wire.Message) {
	p.step++
	p.prepared = false
	p.loading = false
	for _, call := range message.Calls {
		p.loading = p.loading || slices.Contains(loadingTools, call.Name)
		if mark := markedID.FindStringSubmatch(call.ID); mark != nil {
			p.step, _ = strconv.Atoi(mark[2]) // Too large a number gives the largest, which is past any rule's end.
			p.prepared = mark[1] == preparationMark
		}
	}
}

func (p *position) readResults(results []wire.Result) {
	for _, result := range results {
		p.results = append(p.results, result.Text)
		if !p.prepared {
			p.scriptedResults = append(p.scriptedResults, result.Text)
		}
	}
}

// readTexts reads the texts of one message. Claude Code joins separate prompts into one message, so there each
// text is a prompt.
func (p *position) readTexts(texts []string, areSeparate bool, compacted *position) {
	continues := false
	for _, text := range texts {
		switch kindOfText(text, p.loading) {
		case interruptionText:
			p.loading = false
		case compactionText:
			p.compacting = true
		case summaryText:
			p.resume(compacted)
		case promptText:
			p.addPrompt(withoutWrapping(text), continues)
			continues = !areSeparate
		case injectedText:
		}
	}
}

func (p *position) addPrompt(text string, continues bool) {
	if continues {
		p.blocks = append(p.blocks, text)
		return
	}
	earlier := p.earlier
	if p.blocks != nil {
		earlier = append(earlier, p.prompt())
	}
	*p = position{blocks: []string{text}, earlier: earlier, scriptedResults: p.scriptedResults}
}

// resume goes on from where the conversation was before a summary took its place.
func (p *position) resume(compacted *position) {
	if compacted != nil {
		*p = compacted.clone()
	}
}

// clone shares no memory with the position, nor with the request that it was read from.
func (p *position) clone() position {
	return position{
		blocks:          cloneTexts(p.blocks),
		earlier:         cloneTexts(p.earlier),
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
