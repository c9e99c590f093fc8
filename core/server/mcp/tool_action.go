package mcp

var actionTool = tool{
	name:  "tui_action",
	title: "Perform Action",
	hints: openWorld,
	description: "Send one input, wait for the program to react, then optionally wait for a pattern, " +
		"and return the screen. The input is one of: keys, specialKey, press, submit (fill in a prompt), paste, " +
		"choose (pick from a menu), fill (a field of a form), check, uncheck, mouse, resize, signal. " +
		"A pattern that does not come is found: false, not an error.",
	help:  []argumentHelp{sessionHelp, keyHelp, inputHelp, waitHelp, briefHelp, readHelp},
	enums: []argumentValues{keyValues},
}

type actionArgs struct {
	sessionArgs
	inputArgs
	waitArgs
	readArgs
}

// actionResult has Settled only if there was an input, and the outcome of a wait only if there was a wait.
type actionResult struct {
	Settled *bool `json:"settled,omitzero"`
	// Stopped is there only if the program is suspended after the input.
	Stopped bool `json:"stopped,omitzero"`
	// Verified is there only after fill.
	Verified string `json:"verified,omitzero"`
	waitResult
}

func (r request) action(args *actionArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	result, err := r.act(t, args)
	if err != nil {
		return nil, explain("Action failed on session "+t.id+": ", err)
	}
	return result, nil
}

// actionPlan has an action's two steps. One of them may be nil.
type actionPlan struct {
	input      *input
	waitParams object
}

// plan checks all the arguments, so that nothing is sent if one of them is wrong.
func (a *actionArgs) plan() (actionPlan, error) {
	input, err := a.onlyInput(a.TimeoutMs)
	if err != nil {
		return actionPlan{}, err
	}
	plan := actionPlan{input: input}
	if a.asksToWait() {
		plan.waitParams, err = a.waitParams()
		if err != nil {
			return actionPlan{}, err
		}
	}
	if err := a.check(); err != nil {
		return actionPlan{}, err
	}
	if plan.input == nil && plan.waitParams == nil {
		return actionPlan{}, toolError("At least one of keys, specialKey, or pattern must be provided. " +
			"press, submit, paste, choose, fill, check, uncheck, mouse, resize, signal or until will do too.")
	}
	return plan, nil
}

func (r request) act(t *terminal, args *actionArgs) (*actionResult, error) {
	plan, err := args.plan()
	if err != nil {
		return nil, err
	}
	result := &actionResult{}
	if plan.input != nil {
		var sent struct {
			Settled  bool   `json:"settled"`
			Reason   string `json:"reason"`
			Verified string `json:"verified"`
		}
		if err := r.call(t, plan.input.method, plan.input.params, &sent); err != nil {
			return nil, err
		}
		result.Settled = &sent.Settled
		result.Stopped = sent.Reason == "stopped"
		result.Verified = sent.Verified
	}
	if plan.waitParams != nil {
		result.waitResult, err = r.wait(t, plan.waitParams, args.readArgs)
	} else {
		result.screenResult, err = r.read(t, args.readArgs)
	}
	return result, err
}

var sendKeysTool = tool{
	name:  "tui_send_keys",
	title: "Send Keys",
	hints: openWorld,
	description: "Type text or press one key, and return the screen once the program has reacted. " +
		"settled: false means that it is still busy or animating. tui_action does this and more.",
	help:  []argumentHelp{sessionHelp, keyHelp, briefHelp},
	enums: []argumentValues{keyValues},
}

type sendKeysArgs struct {
	sessionArgs
	keyArgs
	briefArgs
}

// sendKeys is an action with fewer arguments, and with its own wording of errors.
func (r request) sendKeys(args *sendKeysArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	if args.Keys == "" && args.SpecialKey == "" {
		return nil, toolError("Either keys or specialKey must be provided.")
	}
	result, err := r.act(t, &actionArgs{
		inputArgs: inputArgs{keyArgs: args.keyArgs},
		readArgs:  readArgs{briefArgs: args.briefArgs},
	})
	if err != nil {
		return nil, explain("Failed to send keys to session "+t.id+": ", err)
	}
	return result, nil
}
