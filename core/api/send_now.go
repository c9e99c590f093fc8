package api

import "github.com/tuiharness/tuiharness/core/session"

// smallInputBytes fits an empty input queue of the kernel in any mode.
const smallInputBytes = 256

// tryNow sends a small input that the kernel will take at once, and answers if the program reacts at once too.
func (p *SendParams) tryNow(c *call) (any, error) {
	if !p.canGoAtOnce(c.Session) {
		return nil, nil
	}
	withoutSettling := *p
	withoutSettling.Settle = false
	result, err := send(c, &withoutSettling)
	if err != nil || !p.Settle {
		return result, err
	}
	p.isSent = true
	settled, isIdle := c.Session.GlanceAtReaction(p.options())
	if !isIdle {
		return nil, nil
	}
	return settled, nil
}

func (p *SendParams) canGoAtOnce(s *session.Session) bool {
	isShortText := p.Text != nil && len(*p.Text) <= smallInputBytes
	isSmall := isShortText || len(p.Keys) == 1
	if !isSmall || p.Locator != nil || p.typesSlowly() {
		return false
	}
	// The echo of a secret is hidden for as long as send runs, so that has to include the settling.
	if p.Settle && (p.Secret || !s.IsReady()) {
		return false
	}
	return s.HasReadAllInput()
}
