package live

import (
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

// sessionMethods are the methods of the table that the view uses on a host.
var sessionMethods = []string{"list", "watch", "watch_thread", "send", "thread_send", "resize", "restart", "close"}

func checkMethod(method string) error {
	if !slices.Contains(sessionMethods, method) {
		return fault.New(fault.Validation, "the live view has no method %s", fault.Quote(method))
	}
	return nil
}

// call runs one of a page's methods: hosts, spawn, or one of sessionMethods with the id of its host as one more
// parameter.
func (v *View) call(ctx context.Context, method string, params object) (any, error) {
	switch method {
	case "hosts":
		return v.hosts.list(ctx), nil
	case "spawn":
		return v.spawn(ctx, params)
	}
	if err := checkMethod(method); err != nil {
		return nil, err
	}
	id, _ := params["host"].(string)
	delete(params, "host")
	var result json.RawMessage
	err := v.hosts.call(ctx, id, method, params, &result)
	return result, err
}

// spawn starts a program in the daemon, with the directory, the environment and by default the shell of this process.
func (v *View) spawn(ctx context.Context, params object) (any, error) {
	if err := v.hosts.StartDaemon(); err != nil {
		return nil, err
	}
	if params["command"] == nil {
		params["command"] = local.DefaultShell()
	}
	cwd, _ := params["cwd"].(string)
	params["cwd"] = local.Absolute(filepath.Clean(expandHome(cwd)))
	params["base_env"] = local.Variables(os.Environ())
	var result json.RawMessage
	err := v.hosts.call(ctx, daemonID, "spawn", params, &result)
	return result, err
}

// expandHome does for a directory what a shell would have done.
func expandHome(path string) string {
	home, err := os.UserHomeDir()
	if err != nil || !strings.HasPrefix(path+"/", "~/") {
		return path
	}
	return home + strings.TrimPrefix(path, "~")
}
