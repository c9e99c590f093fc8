package api

import (
	"cmp"
	"time"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/testrun"
)

func init() { register("wait", "Wait until a condition holds.", wait) }

// WaitParams are the parameters of wait. It takes exactly one of the first eight.
type WaitParams struct {
	Target
	// Text waits until this text is on the screen.
	Text *string `json:"text"`
	// Regex waits until this regular expression is on the screen.
	Regex *string `json:"regex"`
	// Gone waits until this text is not on the screen.
	Gone *string `json:"gone"`
	// GoneRegex waits until this regular expression is not on the screen.
	GoneRegex *string `json:"gone_regex"`
	// Stable waits until text and styles have stayed the same for this long. With true, that is 300 milliseconds.
	Stable *param.StableFor `json:"stable"`
	// Changed waits until the screen differs from the one with this hash. With true, that is the screen before
	// the last input.
	Changed *param.Baseline `json:"changed"`
	// RawMode waits until the program takes its input key by key.
	RawMode bool `json:"raw_mode"`
	// Exit waits until the program has ended and all of its output is on the screen.
	Exit bool `json:"exit"`
	// Scrollback is the number of rows of history to search and to return, or true for all.
	Scrollback param.Rows `json:"scrollback"`
	// Ignore has the parts of the screen that do not count as a change.
	Ignore []param.Area `json:"ignore"`
	// AsWritten returns the screen with the trailing spaces that the program wrote, as read does.
	AsWritten bool `json:"as_written"`
	Timeout
}

// WaitResult is the result of wait and expect.
type WaitResult struct {
	// ElapsedMs is how long the call has waited.
	ElapsedMs float64 `json:"elapsed_ms"`
	// Screen is the screen on which the condition held.
	Screen *screen.Screen `json:"screen"`
	// Match is where an awaited text or pattern was found.
	Match *screen.Match `json:"match,omitempty"`
}

func wait(c *call, p *WaitParams) (*WaitResult, error) {
	condition, err := p.condition(c.Session)
	if err != nil {
		return nil, err
	}
	condition.Scrollback = int(p.Scrollback)
	c.label = "wait for " + condition.Awaited
	timeout := c.timeout(p.TimeoutMs)
	// A window that the session's default timeout could never fit gets that timeout on top.
	if p.Stable != nil && p.TimeoutMs == nil && time.Duration(*p.Stable) >= timeout {
		timeout += time.Duration(*p.Stable)
	}
	outcome, err := c.Session.Wait(c.ctx, condition, timeout)
	return p.result(c, outcome, err)
}

// tryNow answers a wait for a text that is on the screen already.
func (p *WaitParams) tryNow(c *call) (any, error) {
	if p.Text == nil || p.Scrollback > 0 {
		return nil, nil
	}
	condition, err := p.condition(c.Session)
	if err != nil {
		return nil, err
	}
	c.label = "wait for " + condition.Awaited
	outcome, err := c.Session.Glance(condition)
	if err == nil && !outcome.Met {
		return nil, nil
	}
	return p.result(c, outcome, err)
}

func (p *WaitParams) result(c *call, outcome session.Outcome, err error) (*WaitResult, error) {
	c.evidence = testrun.Evidence{Frame: outcome.Frame, Match: outcome.Match}
	if err == nil && p.Gone == nil && p.GoneRegex == nil {
		c.Crashes.Saw(outcome.View)
	}
	result, err := waitResult(outcome, err)
	if err == nil && p.AsWritten {
		outcome.KeepAsWritten(result.Screen)
	}
	return result, err
}

func waitResult(outcome session.Outcome, err error) (*WaitResult, error) {
	if err != nil {
		return nil, err
	}
	return &WaitResult{
		ElapsedMs: param.Milliseconds(outcome.Elapsed),
		Screen:    outcome.Screen(),
		Match:     outcome.Match,
	}, nil
}

// kind returns the name of the field that has the condition.
func (p *WaitParams) kind() (string, error) {
	return decode.ExactlyOne("wait",
		decode.Given("text", p.Text != nil),
		decode.Given("regex", p.Regex != nil),
		decode.Given("gone", p.Gone != nil),
		decode.Given("gone_regex", p.GoneRegex != nil),
		decode.Given("stable", p.Stable != nil),
		decode.Given("changed", p.Changed != nil),
		decode.Given("raw_mode", p.RawMode),
		decode.Given("exit", p.Exit),
	)
}

// pattern returns what must appear or go, or nil for another kind of condition.
func (p *WaitParams) pattern() (*screen.Pattern, error) {
	return param.Pattern(cmp.Or(p.Text, p.Gone), cmp.Or(p.Regex, p.GoneRegex))
}

func (p *WaitParams) condition(s *session.Session) (session.Condition, error) {
	kind, err := p.kind()
	if err != nil {
		return session.Condition{}, err
	}
	if kind == "stable" {
		return session.Stable(time.Duration(*p.Stable), session.Masking(param.Mask(p.Ignore))), nil
	}
	if kind == "changed" && *p.Changed == param.BeforeLastInput {
		return s.Changed(param.Mask(p.Ignore))
	}
	if len(p.Ignore) > 0 {
		return session.Condition{}, fault.New(fault.Validation, "ignore goes only with stable or changed: true")
	}
	switch kind {
	case "changed":
		return session.ChangedFrom(string(*p.Changed)), nil
	case "raw_mode":
		return s.RawMode(), nil
	case "exit":
		return session.Ended(), nil
	case "text", "regex":
		return withPattern(p.Text, p.Regex, session.Shown)
	default:
		return withPattern(p.Gone, p.GoneRegex, session.Gone)
	}
}

// withPattern compiles whichever of a text and a regular expression is given, and builds a T from it.
func withPattern[T any](text, regex *string, build func(*screen.Pattern) T) (T, error) {
	pattern, err := param.Pattern(text, regex)
	if err != nil {
		var none T
		return none, err
	}
	return build(pattern), nil
}

// CheckRegex refuses a pattern that a wait would refuse.
func CheckRegex(source string) error {
	_, err := screen.Regex(source)
	return err
}
