package api

import (
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
)

func init() {
	register("signal", "Send a signal to the foreground job, and wait until the program has reacted.", sendSignal,
		ordered, boundAs("signal"))
}

// SignalParams are the parameters of signal.
type SignalParams struct {
	Target
	// Signal is a name such as "SIGINT" or "term". "SIGCONT" resumes a program that is stopped.
	Signal string `json:"signal" required:"true"`
	SettleParams
}

func sendSignal(c *call, p *SignalParams) (session.Settled, error) {
	signal, err := proc.ParseSignal(p.Signal)
	if err != nil {
		return session.Settled{}, err
	}
	c.label = "signal " + string(signal)
	return c.Session.Signal(c.ctx, signal, p.options())
}
