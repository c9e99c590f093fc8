package agentcmd

import (
	"os"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
)

// profileFlags say where an agent's profile and its config directory are.
type profileFlags struct {
	configFile string
	configDir  string
}

func (p *profileFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&p.configFile, "config", "", "an e2e.toml, instead of the one in or above this directory")
	flags.StringVar(&p.configDir, "config-dir", "", "the agent's config directory, instead of e2e.toml's")
}

// params choose a profile as it is meant here, although the daemon has another directory and environment.
func (p *profileFlags) params(profile string) sdk.Params {
	return sdk.Params{
		"agent":       profile,
		"config_file": local.Absolute(p.configFile),
		"config_dir":  local.Absolute(p.configDir),
		"search_from": local.Absolute("."),
		"base_env":    local.Variables(os.Environ()),
	}
}

// launchFlags are what agent launch and thread open have in common.
type launchFlags struct {
	profile        profileFlags
	dir            string
	scriptFile     string
	permissionMode string
	allowedTools   []string
	env            cli.EnvFlag
}

func (l *launchFlags) addTo(command *cobra.Command) {
	l.profile.addTo(command)
	flags := command.Flags()
	flags.StringVar(&l.dir, "dir", "", "the directory to run in")
	flags.StringVar(&l.scriptFile, "script", "",
		"a JSON file with the rules of a scripted model, instead of the real service")
	flags.StringVar(&l.permissionMode, "permission-mode", "", "default, skip or another of the profile's")
	flags.StringArrayVar(&l.allowedTools, "allow", nil, "a tool that needs no approval")
	l.env.AddTo(flags)
}

// params are for the method agent_launch.
func (l *launchFlags) params(profile string) (sdk.Params, error) {
	env, err := l.env.Variables()
	if err != nil {
		return nil, err
	}
	params := l.profile.params(profile)
	params["env"] = env
	params["cwd"] = local.Absolute(l.dir)
	params["permission_mode"] = l.permissionMode
	params["allow"] = l.allowedTools
	if l.scriptFile != "" {
		rules, err := files.ReadJSON("the script", l.scriptFile)
		if err != nil {
			return nil, err
		}
		params["script"] = rules
	}
	return params, nil
}

func agentLaunchCommand(c *cli.Run) *cobra.Command {
	command := &cobra.Command{
		Use:   "launch [PROFILE] [-- ARGS...]",
		Short: "Start an agent in a temporary repository, and make it the current session",
		Example: `  tuiharness agent launch claude --script replies.json
  tuiharness agent ask 'Add a test'
  tuiharness agent approve`,
	}
	var launch launchFlags
	launch.addTo(command)
	flags := command.Flags()
	name := flags.String("name", "", "a name for -s")
	keep := flags.Bool("keep", false, "leave the repository when the session is closed")
	source := flags.String("copy", "", "a directory whose content the repository starts with")
	command.RunE = func(_ *cobra.Command, args []string) error {
		dash := command.ArgsLenAtDash()
		if dash < 0 {
			dash = len(args)
		}
		if dash > 1 {
			return cli.UsageError(command)
		}
		params, err := launch.params(cli.Argument(args[:dash], 0))
		if err != nil {
			return err
		}
		params["args"] = args[dash:]
		params["name"] = *name
		params["keep"] = *keep
		params["copy"] = local.Absolute(*source)
		return launchAgent(c, params)
	}
	return command
}

// launchedAgent is what agent launch and thread open print.
type launchedAgent struct {
	ID string `json:"id"`
	api.AgentResult
}

func launchAgent(c *cli.Run, params sdk.Params) error {
	if err := c.Connect(); err != nil {
		return err
	}
	var result api.AgentResult
	if err := c.Client.Call(c.Ctx, "agent_launch", params, &result); err != nil {
		return err
	}
	id := server.ID(result.Session)
	return cli.AnnounceSession(id, launchedAgent{ID: id, AgentResult: result})
}
