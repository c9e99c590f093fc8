package api

import (
	"cmp"
	"regexp"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

const defaultStableWindow = 300 * time.Millisecond

// WaitParams are the parameters of wait.
type WaitParams struct {
	Target
	Text       *string    `json:"text"`
	Regex      *string    `json:"regex"`
	Gone       *string    `json:"gone"`
	GoneRegex  *string    `json:"gone_regex"`
	Stable     *StableFor `json:"stable"`
	Changed    *Baseline  `json:"changed"`
	RawMode    bool       `json:"raw_mode"`
	Exit       bool       `json:"exit"`
	Scrollback Rows       `json:"scrollback"`
	Ignore     []Area     `json:"ignore"`
	TimeoutMs  *Millis    `json:"timeout_ms"`
}

// StableFor is how long a screen must stay the same, given in milliseconds or as true for the default.
type StableFor Millis

func (s *StableFor) decode(value gjson.Result, path string) error {
	switch value.Type {
	case gjson.True:
		*s = StableFor(defaultStableWindow)
		return nil
	case gjson.Number:
		return (*Millis)(s).decode(value, path)
	default:
		return wrongType(value, path, "true or a number of milliseconds")
	}
}

// Baseline is the hash that a screen must differ from. true, the screen before the last input, is "".
type Baseline string

var hashForm = regexp.MustCompile(`^[0-9a-f]{64}$`)

func (b *Baseline) decode(value gjson.Result, path string) error {
	if value.Type != gjson.True && !hashForm.MatchString(value.Str) {
		return wrongType(value, path, "true or a screen's hash")
	}
	*b = Baseline(value.Str)
	return nil
}

// WaitResult is the result of wait.
type WaitResult struct {
	ElapsedMs float64        `json:"elapsed_ms"`
	Screen    *screen.Screen `json:"screen"`
	Match     *screen.Match  `json:"match,omitempty"`
}

func wait(c *call, p *WaitParams) (*WaitResult, error) {
	condition, err := p.condition(c.session)
	if err != nil {
		return nil, err
	}
	c.label, condition.Scrollback = "wait for "+condition.Awaited, int(p.Scrollback)
	timeout := c.timeout(p.TimeoutMs)
	if p.Stable != nil && p.TimeoutMs == nil && time.Duration(*p.Stable) >= timeout {
		timeout += time.Duration(*p.Stable)
	}
	return waitResult(c.session.Wait(c.ctx, condition, timeout))
}

func (p *WaitParams) atOnce(c *call) (any, error) {
	if p.Text == nil || p.Scrollback > 0 {
		return nil, nil
	}
	condition, err := p.condition(c.session)
	if err != nil {
		return nil, err
	}
	c.label = "wait for " + condition.Awaited
	if outcome, err := c.session.Glance(condition); err != nil || outcome.Met {
		return waitResult(outcome, err)
	}
	return nil, nil
}

func waitResult(outcome session.Outcome, err error) (*WaitResult, error) {
	if err != nil {
		return nil, err
	}
	return &WaitResult{milliseconds(outcome.Elapsed), outcome.Screen(), outcome.Match}, nil
}

func milliseconds(duration time.Duration) float64 { return float64(duration.Microseconds()) / 1000 }

func (p *WaitParams) kind() (string, error) {
	return exactlyOne("wait",
		choice{"text", p.Text != nil}, choice{"regex", p.Regex != nil}, choice{"gone", p.Gone != nil},
		choice{"gone_regex", p.GoneRegex != nil}, choice{"stable", p.Stable != nil}, choice{"changed", p.Changed != nil},
		choice{"raw_mode", p.RawMode}, choice{"exit", p.Exit})
}

// check finds what can be wrong with the parameters before there is a session to wait on.
func (p *WaitParams) check() error {
	_, kindErr := p.kind()
	_, patternErr := patternOf(cmp.Or(p.Text, p.Gone), cmp.Or(p.Regex, p.GoneRegex))
	return cmp.Or(kindErr, patternErr)
}

func (p *WaitParams) condition(s *session.Session) (session.Condition, error) {
	kind, err := p.kind()
	switch {
	case err != nil:
		return session.Condition{}, err
	case kind == "stable":
		return session.Stable(time.Duration(*p.Stable), session.Masking(maskOf(p.Ignore))), nil
	case kind == "changed" && *p.Changed == "":
		return s.Changed(maskOf(p.Ignore))
	case len(p.Ignore) > 0:
		return session.Condition{}, fault.New(fault.Validation, "ignore goes only with stable or changed: true")
	case kind == "changed":
		return session.ChangedFrom(string(*p.Changed)), nil
	case kind == "raw_mode":
		return s.RawMode(), nil
	case kind == "exit":
		return session.Ended(), nil
	case kind == "text" || kind == "regex":
		return withPattern(p.Text, p.Regex, session.Shown)
	}
	return withPattern(p.Gone, p.GoneRegex, session.Gone)
}

func withPattern[T any](text, regex *string, use func(*screen.Pattern) T) (result T, err error) {
	pattern, err := patternOf(text, regex)
	if err != nil {
		return result, err
	}
	return use(pattern), nil
}

// patternOf compiles whichever is given, and returns nil if neither is.
func patternOf(text, regex *string) (*screen.Pattern, error) {
	switch {
	case text != nil && regex != nil:
		return nil, fault.New(fault.Validation, "give a text or a pattern, not both")
	case text != nil:
		return screen.Literal(*text)
	case regex != nil:
		return screen.Regex(*regex)
	}
	return nil, nil
}

// CheckRegex refuses a pattern that a wait would refuse.
func CheckRegex(source string) error {
	_, err := screen.Regex(source)
	return err
}
