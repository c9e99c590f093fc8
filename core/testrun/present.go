package testrun

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/redact"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/viewer"
)

// maxStackLines bounds the stack of a failure, which a recursion makes long.
const maxStackLines = 12

// presenter turns a trace into what the viewer shows. Every text and frame passes through it, and has its secrets
// hidden here, also in the steps from before they were known.
type presenter struct {
	secrets  []string
	excerpts *excerpts
	// terminals has the index of each member's terminal.
	terminals map[*Member]int
	redacted  map[*screen.Frame]*screen.Frame
	hasEnded  map[*Member]bool
	// hasShownSecret has the members on whose screens a secret has been hidden.
	hasShownSecret map[*Member]bool
}

// present takes the members that have last screens, and a nil failure for a test that has passed.
func (t *trace) present(title string, members []*Member, failure *Outcome, secrets []string) *viewer.Trace {
	members = t.withMembersOfSteps(members)
	for _, member := range members {
		secrets = session.WithSecret(secrets, strings.Join(member.state().secrets, "\n"))
	}
	p := &presenter{
		secrets:        secrets,
		excerpts:       newExcerpts(secrets),
		terminals:      map[*Member]int{nil: viewer.None},
		redacted:       map[*screen.Frame]*screen.Frame{nil: nil},
		hasEnded:       map[*Member]bool{},
		hasShownSecret: map[*Member]bool{},
	}
	shown := &viewer.Trace{Title: p.text(title), Dropped: t.dropped, Sources: p.excerpts.shown}
	for index, member := range members {
		p.terminals[member] = index
		shown.Terminals = append(shown.Terminals, p.terminal(member))
	}
	numberNamesakes(shown.Terminals)
	first := slices.MinFunc(t.steps, func(a, b step) int { return a.started.Compare(b.started) })
	for _, each := range t.steps {
		shown.Steps = append(shown.Steps, p.step(each, first.started))
	}
	for index, member := range members {
		if p.hasShownSecret[member] {
			shown.Terminals[index].State += ". It has shown a secret in clear text, where this trace has stars"
		}
	}
	if failure != nil {
		shown.Failure = p.failure(*failure, t.causeOf(failure.Failure))
	}
	return shown
}

// withMembersOfSteps returns the members in the order of their first steps, and then those that have no step.
func (t *trace) withMembersOfSteps(members []*Member) []*Member {
	var all []*Member
	isListed := map[*Member]bool{nil: true}
	list := func(member *Member) {
		if !isListed[member] {
			isListed[member] = true
			all = append(all, member)
		}
	}
	for _, each := range t.steps {
		list(each.member)
	}
	for _, member := range members {
		list(member)
	}
	return all
}

// causeOf returns the index of the last step whose error a test's failure quotes, or viewer.None. The test has
// caught the errors of the others.
func (t *trace) causeOf(failure string) int {
	for index, each := range slices.Backward(t.steps) {
		if each.failure != "" && strings.Contains(failure, firstLine(each.failure)) {
			return index
		}
	}
	return viewer.None
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// describedScreen matches what screen.Frame.Describe adds to an error.
var describedScreen = regexp.MustCompile(`\n\nScreen \(\d+x\d+, cursor [^)]*\)(:(\n *\d+ \|.*)+| is blank\.)`)

func (p *presenter) failure(outcome Outcome, cause int) *viewer.Failure {
	message := outcome.Failure
	if place := describedScreen.FindStringIndex(message); place != nil && cause != viewer.None {
		message = message[:place[0]] + message[place[1]:] // The step has this screen.
	}
	shown := &viewer.Failure{Message: redact.Foreign(p.text(shortened(message)), p.secrets), Step: cause}
	for _, source := range outcome.Stack[:min(len(outcome.Stack), maxStackLines)] {
		if location := p.excerpts.add(source); location.File != "" {
			shown.Stack = append(shown.Stack, location)
		}
	}
	return shown
}

func (p *presenter) step(s step, start time.Time) viewer.Step {
	shown := viewer.Step{
		Label:      p.text(s.label),
		Terminal:   p.terminals[s.member],
		StartMs:    milliseconds(s.started.Sub(start)),
		DurationMs: milliseconds(s.duration),
		Result:     s.result,
		Error:      p.text(strings.TrimSpace(s.failure + "\n\n" + s.advice)),
		Source:     p.excerpts.add(s.source),
		Before:     p.frame(s.before),
		After:      p.frame(s.after),
		Matches:    s.matches,
		Aimed:      s.aimed,
		Prompt:     s.prompt,
		Question:   viewer.QuestionOf(s.interrupt, p.foreignText),
	}
	if shown.After != s.after && !shown.After.LooksLike(s.after) {
		p.hasShownSecret[s.member] = true
	}
	if s.exit != nil && !p.hasEnded[s.member] {
		p.hasEnded[s.member] = true
		shown.Exit = s.exit.String()
	}
	if compared := s.comparison; compared != nil {
		shown.Comparison = &viewer.Comparison{
			Expected:  p.frame(compared.Expected),
			Actual:    p.frame(compared.Actual),
			Different: compared.Different,
		}
	}
	return shown
}

// milliseconds keeps two decimals.
func milliseconds(duration time.Duration) float64 { return float64(duration.Microseconds()/10) / 100 }

func (p *presenter) terminal(member *Member) viewer.Terminal {
	last := member.state()
	var command, quoted []string
	for _, word := range member.program.Command {
		command = append(command, p.text(word))
		quoted = append(quoted, quoteWord(p.text(word)))
	}
	shown := viewer.Terminal{
		Name:    cmp.Or(p.text(member.program.Name), last.agent, shortName(command)),
		Command: strings.Join(quoted, " "),
		Pid:     member.pid,
		State:   last.String(),
		Closed:  last.closed,
		Crashed: last.exit != nil && last.exit.Failed(),
		Final:   p.frame(last.frame),
		Theme:   member.program.Theme,
	}
	switch {
	case last.exit != nil:
	case last.exitAtClose != nil:
		shown.State += ", and " + last.exitAtClose.String()
	case !last.closed:
		shown.State = "was still running"
	}
	if last.thread != nil {
		shown.Conversation = viewer.ConversationOf(*last.thread, p.foreignText)
	}
	return shown
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:=@+,*-]+$`)

func quoteWord(word string) string {
	if plainWord.MatchString(word) {
		return word
	}
	return strconv.Quote(word)
}

// shortName names a program with its first argument if that is a short word, as in "python server.py".
func shortName(command []string) string {
	const maxArgumentBytes = 24
	name := filepath.Base(command[0])
	if len(command) == 1 || strings.HasPrefix(command[1], "-") {
		return name
	}
	argument := filepath.Base(command[1])
	if len(argument) > maxArgumentBytes || !plainWord.MatchString(command[1]) {
		return name
	}
	return name + " " + argument
}

func numberNamesakes(terminals []viewer.Terminal) {
	counts, numbers := map[string]int{}, map[string]int{}
	for _, terminal := range terminals {
		counts[terminal.Name]++
	}
	for index, terminal := range terminals {
		if counts[terminal.Name] > 1 {
			numbers[terminal.Name]++
			terminals[index].Name = fmt.Sprintf("%s #%d", terminal.Name, numbers[terminal.Name])
		}
	}
}

func (p *presenter) text(text string) string { return redact.Message(text, p.secrets) }

func (p *presenter) foreignText(text string) string { return redact.Foreign(text, p.secrets) }

// frame gives the same result for the same frame, so that the page stores it once.
func (p *presenter) frame(frame *screen.Frame) *screen.Frame {
	if _, known := p.redacted[frame]; !known {
		p.redacted[frame] = frame.Redacted(p.secrets)
	}
	return p.redacted[frame]
}
