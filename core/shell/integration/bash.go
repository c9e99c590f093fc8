package integration

import (
	_ "embed" // The script is a file of its own, so that editors and linters know its language.
	"runtime"
	"slices"
	"strings"
)

//go:embed hooks.bash
var bashHooks string

// installBashHooks comes last in a start-up file, and leaves $? as the user's own file has left it.
const installBashHooks = `__tuiharness_install "$?" && :` + "\n"

// firstHook is the start of PROMPT_COMMAND, as hooks.bash sets it.
const firstHook = `{ __tuiharness_before_hooks "$?" && :; } 2>/dev/null` + "\n"

// TrimHookEcho removes the line that bash prints under "set -v" before it runs the hook that ends the output.
func TrimHookEcho(output string) string { return strings.TrimSuffix(output, firstHook) }

func (l *launch) prepareBash() bool {
	rcFile := "~/.bashrc"
	index := slices.IndexFunc(l.Args, func(arg string) bool { return arg == "--rcfile" || arg == "--init-file" })
	if index >= 0 && index+1 < len(l.Args) {
		rcFile = asPath(l.Args[index+1])
		l.Args = slices.Concat(l.Args[:index], l.Args[index+2:])
	}
	_, isPosix := l.Env["POSIXLY_CORRECT"]
	if isPosix || !l.hasOnlyFlags("il", "--norc", "--noprofile", "--login", "--noediting") {
		return false
	}
	isLogin := l.hasFlag("l", "--login")
	switch {
	case l.isApplesBash() && isLogin:
		return false
	case l.isApplesBash() && slices.Contains(l.Args, "--norc"):
		// That bash has no start-up file of the system's, so ours alone is the same as none.
		l.Args = slices.DeleteFunc(slices.Clone(l.Args), func(arg string) bool { return arg == "--norc" })
		return l.hookIntoRcFile("/dev/null")
	case isLogin && !slices.Contains(l.Args, "--noprofile"):
		return l.hookIntoEnv(readProfiles)
	case isLogin || slices.Contains(l.Args, "--norc"):
		return l.hookIntoEnv("")
	default:
		return l.hookIntoRcFile(rcFile)
	}
}

// isApplesBash reports whether the shell is the one of macOS, which does not read the file in ENV when it is started
// with --posix.
func (l *launch) isApplesBash() bool {
	path, err := l.Executable()
	return err == nil && runtime.GOOS == "darwin" && path == "/bin/bash"
}

// asPath quotes the argument of --rcfile so that the shell's "." reads the same file as bash would have.
func asPath(file string) string {
	switch {
	case strings.HasPrefix(file, "~/"):
		return "~/" + quote(file[2:])
	case strings.HasPrefix(file, "/"):
		return quote(file)
	default:
		return quote("./" + file)
	}
}

// hookIntoRcFile has bash read our file in the place of the user's, which ours reads in turn.
func (l *launch) hookIntoRcFile(rcFile string) bool {
	readUserFiles := "if [[ -e " + rcFile + " ]]; then . " + rcFile + "; fi\n"
	path, ok := l.writeStartupFile("bashrc", bashHooks+readUserFiles+installBashHooks)
	l.Args = slices.Concat([]string{"--rcfile", path}, l.Args)
	return ok
}

// readProfiles does what bash(1) says under INVOCATION that a login shell does.
const readProfiles = `if [[ -e /etc/profile ]]; then . /etc/profile; fi
if [[ -r ~/.bash_profile ]]; then . ~/.bash_profile
elif [[ -r ~/.bash_login ]]; then . ~/.bash_login
elif [[ -r ~/.profile ]]; then . ~/.profile
fi
`

// hookIntoEnv is for a shell that ignores --rcfile: a login shell, or one with --norc. In POSIX mode it reads the
// file in ENV and no other, so our file leaves that mode, undoes what the mode has changed, and runs readUserFiles.
func (l *launch) hookIntoEnv(readUserFiles string) bool {
	leavePosixMode := "set +o posix\nshopt -u inherit_errexit 2>/dev/null\n" + l.restoration("ENV")
	if _, ok := l.Env["HISTFILE"]; !ok {
		leavePosixMode += "HISTFILE=~/.bash_history\n"
	}
	path, ok := l.writeStartupFile("env", leavePosixMode+bashHooks+readUserFiles+installBashHooks)
	l.Args = slices.Concat([]string{"--posix"}, l.Args)
	l.Env["ENV"] = path
	return ok
}
