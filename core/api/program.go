package api

import (
	"maps"

	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/trial"
)

// ProgramParams say what to run, and in how large a terminal.
type ProgramParams struct {
	// Command is the program. It is looked up in the program's own PATH, and no shell is involved.
	Command string `json:"command" format:"path" required:"true"`
	// Args are the program's arguments.
	Args []string `json:"args" format:"path"`
	// Cwd is the directory in which the program runs.
	Cwd string `json:"cwd" format:"path" otherwise:"the caller's"`
	// Env has changes to the environment, which are applied last. A value of null removes a variable.
	Env map[string]*string `json:"env" format:"path"`
	Environment
	// Cols is the width of the terminal, from 2 to 1000.
	Cols int `json:"cols" default:"80"`
	// Rows is the height of the terminal, from 1 to 1000.
	Rows int `json:"rows" default:"24"`
}

// program describes what to run, for the methods that start it many times.
func (p *ProgramParams) program() (trial.Program, error) {
	dir := files.Absolute(p.Cwd)
	program := trial.Program{
		Name:    p.Command,
		Args:    p.Args,
		Dir:     dir,
		BaseEnv: p.baseEnvIn(dir),
		Env:     p.Env,
		Cols:    p.Cols,
		Rows:    p.Rows,
		Theme:   screen.Themes["dark"],
	}
	return program, term.CheckSize(p.Cols, p.Rows)
}

// baseEnvIn returns the base environment with the variable PWD corrected, since some programs trust it over getcwd.
func (p *ProgramParams) baseEnvIn(dir string) map[string]string {
	_, hasPWD := p.BaseEnv["PWD"]
	if !hasPWD || p.Cwd == "" {
		return p.BaseEnv
	}
	corrected := maps.Clone(p.BaseEnv)
	corrected["PWD"] = dir
	return corrected
}

// command describes what to run in a terminal that has some name in TERM.
func (p *ProgramParams) command(termName string) proc.Command {
	dir := files.Absolute(p.Cwd)
	env := session.Environment(p.baseEnvIn(dir), termName, p.Env)
	return proc.Command{Name: p.Command, Args: p.Args, Dir: dir, Env: env}
}

func (p *ProgramParams) argv() []string { return append([]string{p.Command}, p.Args...) }
