package api

import "github.com/tuiharness/tuiharness/core/local"

// Environment is the part of a request that depends on the caller's environment variables.
type Environment struct {
	// BaseEnv has the variables that the call starts from. An empty one is a clean environment.
	BaseEnv map[string]string `json:"base_env" otherwise:"the caller's environment"`
}

// inheritsEnvironment is implemented by the parameters that embed Environment.
type inheritsEnvironment interface{ inherit(environ func() []string) }

// inherit is the only reader of the host's environment, and runs on the caller's thread before the call
// returns or goes on elsewhere. In the shared library environ walks C's array, which the host's next setenv
// may free, so no other goroutine may call it.
func (e *Environment) inherit(environ func() []string) {
	if e.BaseEnv == nil {
		e.BaseEnv = local.Variables(environ())
	}
}
