package mcp

var readScreenTool = tool{
	name:  "tui_read_screen",
	title: "Read Screen",
	hints: readOnly,
	description: "Return the screen as it is now, also after the program has exited. " +
		"The other tools already return it, so use this for scrollback, for elements, or to look again later.",
	help: []argumentHelp{sessionHelp, briefHelp, readHelp},
}

type readScreenArgs struct {
	sessionArgs
	readArgs
}

func (r request) readScreen(args *readScreenArgs) (any, error) {
	t, err := r.pool.use(args.SessionID)
	if err != nil {
		return nil, err
	}
	if err := args.check(); err != nil {
		return nil, err
	}
	return r.read(t, args.readArgs)
}
