package api

import (
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
)

// PipelineParams are the parameters of pipeline.
type PipelineParams struct {
	Target
	Steps       []Step `json:"steps"`
	StopOnError bool   `json:"stop_on_error"`
}

// StepResult is what one step gave. Screen is set for screenshot and exec.
type StepResult struct {
	Step   int        `json:"step"`
	Error  string     `json:"error,omitzero"`
	Code   fault.Code `json:"code,omitzero"`
	Output *string    `json:"output,omitzero"`
	Screen *Look      `json:"screen,omitzero"`
}

// PipelineResult is the result of pipeline. A step that fails does not fail the call.
type PipelineResult struct {
	Results []StepResult `json:"results"`
}

// Step is one step, checked as it is decoded so that a malformed one stops the pipeline before it starts.
type Step struct {
	run func(*call, *StepResult) error
}

// KeyNames is one key name or a list of them.
type KeyNames []string

func (k *KeyNames) decode(value gjson.Result, path string) error {
	if value.Type == gjson.String {
		*k = KeyNames{value.Str}
		return nil
	}
	return decodeInto(value, (*[]string)(k), path)
}

type stepType struct {
	Type string `json:"type"`
}

// stepKind decodes a step's fields into F, checks them, and returns how to run them.
func stepKind[F any](check func(*F) error, run func(*call, *F, *StepResult) error) func(gjson.Result) (Step, error) {
	return func(value gjson.Result) (Step, error) {
		fields := new(F)
		if err := decodeInto(value, fields, ""); err != nil {
			return Step{}, err
		}
		return Step{func(c *call, result *StepResult) error { return run(c, fields, result) }}, check(fields)
	}
}

func needs(given bool, field string) error {
	if !given {
		return fault.New(fault.Validation, "it needs the field %q", field)
	}
	return nil
}

type (
	typeStep struct {
		stepType
		Text *string `json:"text"`
	}
	pressStep struct {
		stepType
		Keys KeyNames `json:"keys"`
	}
	execStep struct {
		stepType
		ExecParams
	}
	waitStep struct {
		stepType
		WaitParams
	}
	sleepStep struct {
		stepType
		Ms *Millis `json:"ms"`
	}
)

var stepKinds = map[string]func(gjson.Result) (Step, error){
	"screenshot": stepKind(func(*stepType) error { return nil }, func(c *call, _ *stepType, result *StepResult) (err error) {
		result.Screen, err = look(c, &LookParams{})
		return err
	}),
	"type": stepKind(func(s *typeStep) error { return needs(s.Text != nil, "text") }, func(c *call, s *typeStep, _ *StepResult) error {
		_, err := send(c, &SendParams{Text: s.Text})
		return err
	}),
	"press": stepKind(func(s *pressStep) error {
		_, err := parseKeys(s.Keys)
		return err
	}, func(c *call, s *pressStep, _ *StepResult) error {
		_, err := send(c, &SendParams{Keys: s.Keys})
		return err
	}),
	"exec": stepKind(func(s *execStep) error {
		_, err := s.check()
		return err
	}, func(c *call, s *execStep, result *StepResult) error {
		executed, err := execute(c, &s.ExecParams)
		if err == nil {
			result.Output = &executed.Output
			result.Screen, err = look(c, &LookParams{})
		}
		return err
	}),
	"wait": stepKind(func(s *waitStep) error { return s.check() }, func(c *call, s *waitStep, _ *StepResult) error {
		_, err := wait(c, &s.WaitParams)
		return err
	}),
	"sleep": stepKind(func(s *sleepStep) error { return needs(s.Ms != nil, "ms") }, func(c *call, s *sleepStep, _ *StepResult) error {
		select {
		case <-c.ctx.Done():
		case <-time.After(s.Ms.or(0)):
		}
		return nil
	}),
}

func (s *Step) decode(value gjson.Result, path string) error {
	if !value.IsObject() {
		return wrongType(value, path, "an object")
	}
	parse, err := fault.LookUp(stepKinds, "step type", value.Get("type").String())
	if value.Get("session").Exists() {
		err = fault.New(fault.Validation, "a step cannot name a session: all run in the pipeline's")
	} else if err == nil {
		*s, err = parse(value)
	}
	if err != nil {
		failure := fault.From(err)
		failure.Message = fmt.Sprintf("%s: %s", path, failure.Message)
		return failure
	}
	return nil
}

func pipeline(c *call, p *PipelineParams) (*PipelineResult, error) {
	if len(p.Steps) == 0 {
		return nil, fault.New(fault.Validation, "the pipeline has no steps")
	}
	c.letNextIn() // other input, Ctrl+C above all, must not wait for the last step
	var results []StepResult
	for index, step := range p.Steps {
		result := StepResult{Step: index}
		if err := step.run(c, &result); err != nil {
			failure := redactError(fault.From(err), c.session.Secrets())
			result.Error, result.Code = failure.Message, failure.Code
		}
		if c.ctx.Err() != nil {
			return nil, fault.New(fault.Cancelled, "cancelled at step %d", index)
		}
		if results = append(results, result); result.Error != "" && p.StopOnError {
			break
		}
	}
	c.label = fmt.Sprintf("run a pipeline of %d steps", len(p.Steps))
	return &PipelineResult{results}, nil
}
