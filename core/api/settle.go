package api

import (
	"time"

	"github.com/tuiharness/tuiharness/core/session"
)

const defaultSettleLimit = 2 * time.Second

// SettleParams are the fields of every method that waits for the program to react.
type SettleParams struct {
	// Settle waits for the program to react. Without it, the call returns at once.
	Settle bool `json:"settle" default:"true"`
	// SettleMs is when to stop waiting for the program to react.
	SettleMs *Millis `json:"settle_ms" otherwise:"2 seconds, plus the quiet window"`
	// QuietMs waits for this long without a change on the screen, instead of asking the kernel.
	QuietMs *Millis `json:"quiet_ms"`
}

func (p SettleParams) options() session.Settle {
	quiet := p.QuietMs.Or(0)
	return session.Settle{Skip: !p.Settle, Limit: p.SettleMs.Or(defaultSettleLimit + quiet), Quiet: quiet}
}
