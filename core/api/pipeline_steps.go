package api

import (
	"fmt"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
)

// Step is one step of a pipeline. It is checked as it is decoded, so that a malformed one stops the pipeline
// before it starts.
type Step struct{ action stepAction }

// stepAction is the fields of one type of step.
type stepAction interface {
	check() error
	run(c *call, result *StepResult) error
}

var stepTypes = map[string]func() stepAction{
	"screenshot": func() stepAction { return new(screenshotStep) },
	"type":       func() stepAction { return new(typeStep) },
	"press":      func() stepAction { return new(pressStep) },
	"exec":       func() stepAction { return new(execStep) },
	"wait":       func() stepAction { return new(waitStep) },
	"sleep":      func() stepAction { return new(sleepStep) },
}

// DecodeJSON implements decode.Decoder.
func (s *Step) DecodeJSON(value gjson.Result, path string) error {
	if !value.IsObject() {
		return decode.WrongType(value, path, "an object")
	}
	if err := s.decodeAction(value); err != nil {
		failure := fault.From(err)
		failure.Message = fmt.Sprintf("%s: %s", path, failure.Message)
		return failure
	}
	return nil
}

func (s *Step) decodeAction(value gjson.Result) error {
	if value.Get("session").Exists() {
		return fault.New(fault.Validation, "a step cannot name a session: all run in the pipeline's")
	}
	newAction, err := fault.LookUp(stepTypes, "step type", value.Get("type").String())
	if err != nil {
		return err
	}
	s.action = newAction()
	if err := decode.Into(value, s.action, ""); err != nil {
		return err
	}
	if err := decode.CheckRequired("it", s.action); err != nil {
		return err
	}
	return s.action.check()
}

// anyStep has the field of every step, and the check of a step that needs none of its own.
type anyStep struct {
	Type string `json:"type"`
}

func (anyStep) check() error { return nil }

type screenshotStep struct{ anyStep }

func (screenshotStep) run(c *call, result *StepResult) error { return addScreen(c, result) }

func addScreen(c *call, result *StepResult) error {
	shown, err := look(c, decode.Defaults[LookParams]())
	result.Screen = shown
	return err
}

type typeStep struct {
	anyStep
	Text *string `json:"text" required:"true"`
}

func (s *typeStep) run(c *call, _ *StepResult) error {
	params := decode.Defaults[SendParams]()
	params.Text = s.Text
	_, err := send(c, params)
	return err
}

type pressStep struct {
	anyStep
	Keys param.KeyNames `json:"keys"`
}

func (s *pressStep) check() error {
	_, err := s.Keys.Parse()
	return err
}

func (s *pressStep) run(c *call, _ *StepResult) error {
	params := decode.Defaults[SendParams]()
	params.Keys = s.Keys
	_, err := send(c, params)
	return err
}

type execStep struct {
	anyStep
	ExecParams
}

func (s *execStep) check() error {
	_, err := param.Pattern(s.WaitText, s.WaitRegex)
	return err
}

func (s *execStep) run(c *call, result *StepResult) error {
	executed, err := execute(c, &s.ExecParams)
	if err != nil {
		return err
	}
	result.Output = &executed.Output
	result.Truncated = executed.Truncated
	return addScreen(c, result)
}

type waitStep struct {
	anyStep
	WaitParams
}

func (s *waitStep) check() error { return s.Check() }

func (s *waitStep) run(c *call, _ *StepResult) error {
	_, err := wait(c, &s.WaitParams)
	return err
}

type sleepStep struct {
	anyStep
	Ms *Millis `json:"ms" required:"true"`
}

func (s *sleepStep) run(c *call, _ *StepResult) error {
	select {
	case <-c.ctx.Done():
	case <-time.After(time.Duration(*s.Ms)):
	}
	return nil
}
