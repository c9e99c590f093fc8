package param

import (
	"cmp"
	"time"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
)

// Condition is what a wait waits for. It takes exactly one of the first eight fields.
type Condition struct {
	// Text waits until this text is on the screen.
	Text *string `json:"text"`
	// Regex waits until this regular expression is on the screen.
	Regex *string `json:"regex"`
	// Gone waits until this text is not on the screen.
	Gone *string `json:"gone"`
	// GoneRegex waits until this regular expression is not on the screen.
	GoneRegex *string `json:"gone_regex"`
	// Stable waits until text and styles have stayed the same for this long. With true, that is 300 milliseconds.
	Stable *StableFor `json:"stable"`
	// Changed waits until the screen differs from the one with this hash. With true, that is the screen before
	// the last input.
	Changed *Baseline `json:"changed"`
	// RawMode waits until the program takes its input key by key.
	RawMode bool `json:"raw_mode"`
	// Exit waits until the program has ended and all of its output is on the screen.
	Exit bool `json:"exit"`
	// Scrollback is the number of scrolled-away rows to search and to return, or true for all.
	Scrollback Rows `json:"scrollback"`
	// Ignore has the parts of the screen that do not count as a change.
	Ignore []Area `json:"ignore"`
}

// kind returns the name of the field that has the condition.
func (c *Condition) kind() (string, error) {
	return decode.ExactlyOne("wait",
		decode.Given("text", c.Text != nil),
		decode.Given("regex", c.Regex != nil),
		decode.Given("gone", c.Gone != nil),
		decode.Given("gone_regex", c.GoneRegex != nil),
		decode.Given("stable", c.Stable != nil),
		decode.Given("changed", c.Changed != nil),
		decode.Given("raw_mode", c.RawMode),
		decode.Given("exit", c.Exit),
	)
}

// Check refuses a missing condition or a malformed pattern, without needing a session.
func (c *Condition) Check() error {
	if _, err := c.kind(); err != nil {
		return err
	}
	_, err := Pattern(cmp.Or(c.Text, c.Gone), cmp.Or(c.Regex, c.GoneRegex))
	return err
}

// Resolve returns the condition in the form that a session takes.
func (c *Condition) Resolve(s *session.Session) (session.Condition, error) {
	condition, err := c.onScreen(s)
	condition.Scrollback = int(c.Scrollback)
	return condition, err
}

func (c *Condition) onScreen(s *session.Session) (session.Condition, error) {
	kind, err := c.kind()
	if err != nil {
		return session.Condition{}, err
	}
	if kind == "stable" {
		return session.Stable(time.Duration(*c.Stable), session.Masking(Mask(c.Ignore))), nil
	}
	if kind == "changed" && *c.Changed == BeforeLastInput {
		return s.Changed(Mask(c.Ignore))
	}
	if len(c.Ignore) > 0 {
		return session.Condition{}, fault.New(fault.Validation, "ignore goes only with stable or changed: true").
			Naming("ignore")
	}
	switch kind {
	case "changed":
		return session.ChangedFrom(string(*c.Changed)), nil
	case "raw_mode":
		return s.RawMode(), nil
	case "exit":
		return session.Ended(), nil
	case "text", "regex":
		return withPattern(c.Text, c.Regex, session.Shown)
	default:
		return withPattern(c.Gone, c.GoneRegex, session.Gone)
	}
}
