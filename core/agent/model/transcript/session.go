package transcript

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model"
)

// maxPromptChars bounds the part of a prompt by which its rule knows it.
const maxPromptChars = 1000

// rule, reply, call and usage are the script's JSON.
type rule struct {
	Prompt     string   `json:"prompt"`
	Occurrence int      `json:"occurrence,omitzero"`
	Replies    []*reply `json:"replies"`
}

type reply struct {
	Thinking string `json:"thinking,omitzero"`
	Text     string `json:"text,omitzero"`
	// The call is that of a reply with only one.
	call
	Calls  []call `json:"calls,omitzero"`
	Usage  *usage `json:"usage,omitzero"`
	Status int    `json:"status,omitzero"`
	Error  string `json:"error,omitzero"`
	Hold   bool   `json:"hold,omitzero"`

	// id is the response's, for a format in which its parts and the results of its calls may alternate.
	id string
}

type call struct {
	Tool      string          `json:"tool,omitzero"`
	Namespace string          `json:"namespace,omitzero"`
	Input     json.RawMessage `json:"input,omitzero"`
}

type usage struct {
	Input  int64 `json:"input"`
	Output int64 `json:"output"`
}

// session collects one conversation, as a format's reader goes through its records.
type session struct {
	id string
	// dir is the directory in which the agent ran.
	dir   string
	turns []*rule
	// open is the response that is being read, or nil.
	open    *reply
	summary string
	// loading says that the latest call loads instructions, which follow as texts of the user's.
	loading bool
	// subagents are those whose records are in the same file, and children has the ids of the others.
	subagents []*session
	children  []string
}

// user takes a text in the user's role.
func (s *session) user(text string) {
	switch model.KindOfText(text, s.loading) {
	case model.PromptText:
		s.turns = append(s.turns, &rule{Prompt: strings.TrimSpace(model.Unwrap(text))})
		s.open = nil
	case model.InterruptionText:
		s.interrupted()
	case model.InjectedText, model.CompactionText, model.SummaryText:
	}
}

// response returns the response that is being read, after starting one if there is none.
func (s *session) response() *reply {
	if s.open == nil {
		s.open = &reply{}
		s.loading = false
		if len(s.turns) > 0 {
			turn := s.turns[len(s.turns)-1]
			turn.Replies = append(turn.Replies, s.open)
		}
	}
	return s.open
}

// endResponse makes whatever the model says next a new response.
func (s *session) endResponse() { s.open = nil }

func (s *session) say(text string) {
	if text != "" {
		s.response().Text = joinLines(s.response().Text, text)
	}
}

func (s *session) think(text string) {
	if text != "" {
		s.response().Thinking = joinLines(s.response().Thinking, text)
	}
}

func joinLines(before, text string) string {
	if before == "" {
		return text
	}
	return before + "\n" + text
}

func (s *session) call(tool, namespace string, input gjson.Result) {
	s.response().Calls = append(s.response().Calls, call{tool, namespace, json.RawMessage(input.Raw)})
	s.loading = s.loading || model.LoadsInstructions(tool)
}

var statusInText = regexp.MustCompile(`\b[45]\d\d\b`)

// fail adds an error. If its status is 0, the message may have it.
func (s *session) fail(status int64, message string) {
	stated, _ := strconv.Atoi(statusInText.FindString(message)) // Without one, this is 0.
	s.endResponse()
	*s.response() = reply{Status: cmp.Or(int(status), stated, http.StatusInternalServerError), Error: message}
	s.endResponse()
}

// interrupted holds the response open, for a test to interrupt again. One with a call was stopped at that call.
func (s *session) interrupted() {
	s.loading = false
	if len(s.turns) == 0 {
		return
	}
	replies := s.turns[len(s.turns)-1].Replies
	if len(replies) == 0 || replies[len(replies)-1].Calls == nil {
		s.response().Hold = true
	}
	s.endResponse()
}

// rules returns the session's part of the script. dir is the directory that becomes a placeholder.
func (s *session) rules(dir string) []rule {
	var rules []rule
	var prompts []string
	for _, turn := range s.turns {
		key := keyOf(turn.Prompt, dir)
		replies := s.playable(turn.Replies, dir)
		last := len(rules) - 1
		switch {
		case key == "" || replies == nil:
		case last >= 0 && prompts[last] == turn.Prompt && hasOnlyFailed(rules[last]): // The user has tried again.
			rules[last].Replies = append(rules[last].Replies, replies...)
		default:
			rules = append(rules, rule{Prompt: key, Replies: replies})
			prompts = append(prompts, turn.Prompt)
		}
	}
	for index := range rules {
		rules[index].Occurrence = occurrence(rules, prompts, index)
	}
	if s.summary != "" {
		rules = append(rules, rule{Prompt: model.CompactPrompt, Replies: []*reply{{Text: portable(s.summary, dir)}}})
	}
	return rules
}

// keyOf returns the longest part of a prompt that does not depend on the directory.
func keyOf(prompt, dir string) string {
	if dir != "" {
		prompt = slices.MaxFunc(strings.Split(prompt, dir), func(a, b string) int { return len(a) - len(b) })
	}
	chars := []rune(prompt)
	return strings.TrimSpace(string(chars[:min(len(chars), maxPromptChars)]))
}

func hasOnlyFailed(r rule) bool {
	return !slices.ContainsFunc(r.Replies, func(each *reply) bool { return each.Status == 0 })
}

// occurrence tells a rule from the others with the same key. It is 0 if there are none.
func occurrence(rules []rule, prompts []string, index int) int {
	key := rules[index].Prompt
	same := 0
	matching := 0
	for other, prompt := range prompts {
		if rules[other].Prompt == key {
			same++
		}
		if other <= index && strings.Contains(prompt, key) {
			matching++
		}
	}
	if same == 1 {
		return 0
	}
	return matching
}

// playable returns a turn's replies as a script takes them. What follows the end of the turn answers a notice of the
// agent's own, as the scripted model does by itself.
func (s *session) playable(recorded []*reply, dir string) []*reply {
	var replies []*reply
	for _, each := range recorded {
		isEmpty := each.Text == "" && each.Thinking == "" && each.Calls == nil && each.Status == 0 && !each.Hold
		if isEmpty {
			continue
		}
		endsTurn := each.Calls == nil && each.Status == 0
		each.makePortable(dir)
		// The counts only matter where they have led to a summary.
		if s.summary == "" {
			each.Usage = nil
		}
		replies = append(replies, each)
		if endsTurn {
			break
		}
	}
	return replies
}

func (r *reply) makePortable(dir string) {
	r.Thinking = portable(r.Thinking, dir)
	r.Text = portable(r.Text, dir)
	encodedDir := strings.Trim(string(encode(dir)), `"`)
	for index, each := range r.Calls {
		r.Calls[index].Input = json.RawMessage(cmp.Or(portable(string(each.Input), encodedDir), "{}"))
	}
	if len(r.Calls) == 1 {
		r.call = r.Calls[0]
		r.Calls = nil
	}
}

// portable puts a placeholder where a text has the directory, but not where a longer name starts with it.
func portable(text, dir string) string {
	text = model.Escape(text)
	if len(dir) <= len("/") {
		return text
	}
	whole := regexp.MustCompile(`(^|[^\w./-]|\\[nt])` + regexp.QuoteMeta(dir) + `([^\w.-]|\.\W|\.?$)`)
	replacement := "${1}{{" + model.WorkspaceName + "}}${2}"
	// Two matches may share the character between them, which takes a second pass.
	return whole.ReplaceAllString(whole.ReplaceAllString(text, replacement), replacement)
}
