package api

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/redact"
)

func init() { register("pipeline", "Run a list of steps.", pipeline, ordered) }

// PipelineParams are the parameters of pipeline.
type PipelineParams struct {
	Target
	// Steps are run in turn. If one is malformed, none is run.
	Steps []Step `json:"steps"`
	// StopOnError ends the pipeline at the first step that fails.
	StopOnError bool `json:"stop_on_error"`
}

// StepResult is what one step of a pipeline gave.
type StepResult struct {
	// Step is the step's index, counted from 0.
	Step int `json:"step"`
	// Error is the message of a step that has failed.
	Error string `json:"error,omitzero"`
	// Code is the code of that error.
	Code fault.Code `json:"code,omitzero"`
	// Output is what the command of an exec step wrote.
	Output *string `json:"output,omitzero"`
	// Screen is the screen after a screenshot or exec step.
	Screen *Look `json:"screen,omitzero"`
	// Truncated is true if the start of a very long Output is missing.
	Truncated bool `json:"truncated,omitzero"`
}

// PipelineResult is the result of pipeline. A step that fails does not fail the call.
type PipelineResult struct {
	// Results has one entry for each step that was run.
	Results []StepResult `json:"results"`
}

func pipeline(c *call, p *PipelineParams) (*PipelineResult, error) {
	if len(p.Steps) == 0 {
		return nil, fault.New(fault.Validation, "the pipeline has no steps")
	}
	c.ticket.Release() // Other input, Ctrl+C above all, must not wait for the last step.
	var results []StepResult
	for index, step := range p.Steps {
		result := StepResult{Step: index}
		err := step.action.run(c, &result)
		if c.ctx.Err() != nil {
			return nil, fault.New(fault.Cancelled, "cancelled at step %d", index)
		}
		if err != nil {
			failure := redact.Error(err, c.Session.Secrets())
			result.Error = failure.Message
			result.Code = failure.Code
		}
		results = append(results, result)
		if err != nil && p.StopOnError {
			break
		}
	}
	c.label = fmt.Sprintf("run a pipeline of %d steps", len(p.Steps))
	return &PipelineResult{Results: results}, nil
}
