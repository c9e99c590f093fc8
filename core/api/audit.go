package api

import "github.com/tuiharness/tuiharness/core/audit"

func init() { register("audit", "Check what every terminal program should get right.", runAudit) }

// AuditParams are the parameters of audit.
type AuditParams struct {
	ProgramParams
	// Quit has the keys that end the program. Each word is the name of a key, or else a text to type.
	Quit []string `json:"quit" otherwise:"the usual ones are tried"`
	// Checks names the checks to run.
	Checks []string `json:"checks" otherwise:"all"`
}

// AuditReport is the result of audit.
type AuditReport struct {
	// Checks has the result of each check.
	Checks []audit.Check `json:"checks"`
}

func runAudit(c *call, p *AuditParams) (*AuditReport, error) {
	program, err := p.program()
	if err != nil {
		return nil, err
	}
	checks, err := audit.Run(c.ctx, program, audit.Options{Quit: p.Quit, Checks: p.Checks})
	if err != nil {
		return nil, err
	}
	return &AuditReport{Checks: checks}, nil
}
