package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/fault"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func load(t *testing.T, agent, overrides string) *profile.Profile {
	p, err := profile.Load(profile.Choice{Agent: agent, SearchFrom: t.TempDir(), Overrides: []byte(overrides)})
	must(t, err)
	return p
}

func create(t *testing.T, p *profile.Profile, setup Setup) *Workspace {
	if setup.BaseEnv == nil {
		setup.BaseEnv = map[string]string{"PATH": os.Getenv("PATH")}
	}
	setup.HostEnv = map[string]string{"TMPDIR": t.TempDir()}
	w, err := New(p, setup)
	must(t, err)
	return w
}

func read(t *testing.T, path string) string {
	content, err := os.ReadFile(path)
	must(t, err)
	return string(content)
}

func TestTheRepositoryHasTheFilesOverTheCopy(t *testing.T) {
	source := t.TempDir()
	for _, name := range []string{".git", "copied.txt", "run"} {
		must(t, os.WriteFile(filepath.Join(source, name), []byte("old"), 0o600))
	}
	w := create(t, load(t, "claude", "{}"), Setup{Copy: source, Files: map[string]string{"run": "#!/bin/sh\necho ran"}})
	must(t, w.Fill(t.Context()))

	check := Command{Name: "sh", Args: []string{"-c", "./run; git ls-files | cat"}, Dir: w.Dir, Env: w.BaseEnv}
	result, err := check.Run(t.Context(), time.Minute)
	must(t, err)
	if !result.Succeeded() || result.Output != "ran\ncopied.txt\nrun" {
		t.Errorf("the check %s and printed %q", result.Ending(), result.Output)
	}
}

func TestRemoveDeletesReadOnlyDirectoriesUnlessTheWorkspaceIsKept(t *testing.T) {
	for _, kept := range []bool{false, true} {
		w := create(t, load(t, "claude", "{}"), Setup{})
		if kept {
			w.Keep()
		} else {
			must(t, os.MkdirAll(w.Path("home/cache/module"), 0o700))
			must(t, os.Chmod(w.Path("home/cache"), 0o500))
		}
		w.Remove()
		if _, err := os.Stat(w.Root); (err == nil) != kept {
			t.Errorf("with kept %v, looking for the root gives %v", kept, err)
		}
	}
}

func TestSettingsAreMergedOnceAndKeepWhatTheFilesHave(t *testing.T) {
	config := t.TempDir()
	const mine = "\ufeff" + `{"big": 12345678901234567890, "hooks": {"Stop": ["mine"]}}`
	must(t, os.WriteFile(filepath.Join(config, "settings.json"), []byte(mine), 0o600))
	p := load(t, "claude", `{"config": {"more.toml": {"list": [1, "{workspace}"]}}}`)
	p.ConfigDir = config
	key := "sk-0123456789abcdefghijklmnop"
	setup := Setup{Cwd: t.TempDir(), Env: map[string]*string{"ANTHROPIC_API_KEY": &key}}
	var w *Workspace
	for range 2 {
		w = create(t, p, setup)
		must(t, w.Fill(t.Context()))
	}
	got := []string{
		gjson.Get(read(t, filepath.Join(config, "settings.json")), "[big,hooks.Stop.0,hooks.Stop.#]").Raw,
		gjson.Get(read(t, filepath.Join(config, ".claude.json")), "customApiKeyResponses.approved.@ugly").Raw,
		read(t, filepath.Join(config, "more.toml")),
	}
	want := []string{`[12345678901234567890,"mine",2]`, `["6789abcdefghijklmnop"]`, "list = [1, '" + w.Dir + "']\n"}
	if !slices.Equal(got, want) {
		t.Errorf("the settings have %q, not %q", got, want)
	}
}

func TestTheModelsAddressIsInTheSettingsOnlyWhileThereIsAModel(t *testing.T) {
	p := load(t, "claude", `{"config": {"a.json": {"url": "{model_url}/v1", "theme": "dark"}}}`)
	p.ConfigDir = t.TempDir()
	url := "http://127.0.0.1:4000/" + strings.Repeat("A", 26)
	for _, launch := range []struct{ modelURL, want string }{
		{url, `{"theme":"dark","url":"` + url + `/v1"}`},
		{"", `{"theme":"dark"}`},
	} {
		w := create(t, p, Setup{Cwd: t.TempDir()})
		w.ModelURL = launch.modelURL
		must(t, w.Fill(t.Context()))
		if got := gjson.Get(read(t, filepath.Join(p.ConfigDir, "a.json")), "@ugly").Raw; got != launch.want {
			t.Errorf("with the model %q, the file has %s", launch.modelURL, got)
		}
	}
}

func TestCommentsAtTheTopOfAJSONFileStay(t *testing.T) {
	p := load(t, "copilot", "{}")
	p.ConfigDir = t.TempDir()
	path := filepath.Join(p.ConfigDir, "config.json")
	const header = "// One\r\n// Two\n"
	must(t, os.WriteFile(path, []byte(header+`{"trustedFolders": ["/old"]}`), 0o600))
	must(t, create(t, p, Setup{Cwd: t.TempDir()}).Fill(t.Context()))
	settings, hasHeader := strings.CutPrefix(read(t, path), header)
	if !hasHeader || gjson.Get(settings, "trustedFolders.#").Int() != 2 {
		t.Errorf("the file has %s", read(t, path))
	}
}

func TestTheHookAppendsItsPayloadToTheLog(t *testing.T) {
	w := create(t, load(t, "claude", `{"command": "sh"}`), Setup{})
	hook := w.Subcommand([]string{"-c", `printf '{"a": 1}' | sh -c "$0"`, hookCommand})
	_, err := hook.Run(t.Context(), time.Minute)
	must(t, err)
	if logged := read(t, w.HookLog()); logged != "{\"a\": 1}\n" {
		t.Errorf("the log has %q", logged)
	}
}

func TestTheCommandLeadsAwayFromTheUsersOwnFiles(t *testing.T) {
	host := map[string]string{"HOME": "/home/ada", "ANTHROPIC_API_KEY": "real", "GIT_DIR": "/git", "EDITOR": "vi"}
	w := create(t, load(t, "claude", `{"args": ["{workspace}"]}`), Setup{BaseEnv: host, Allow: []string{"A", "B"}})
	w.ModelURL = "http://model"
	command, err := w.LaunchCommand()
	must(t, err)
	if got := strings.Join(command.Args, " "); got != "--permission-mode default --allowedTools=A,B {workspace}" {
		t.Errorf("the arguments are %s", got)
	}
	for name, want := range map[string]string{
		"HOME":               w.Path("home"),
		"CLAUDE_CONFIG_DIR":  w.ConfigDir,
		"ANTHROPIC_BASE_URL": "http://model",
		"ANTHROPIC_API_KEY":  "",
		"GIT_DIR":            "",
		"EDITOR":             "vi",
	} {
		if command.Env[name] != want {
			t.Errorf("%s is %q, not %q", name, command.Env[name], want)
		}
	}
}

func TestTheUsersOwnConfigDirectoryIsRefused(t *testing.T) {
	home := t.TempDir()
	p := load(t, "codex", "{}")
	p.ConfigDir = filepath.Join(home, ".codex")
	for _, setup := range []Setup{
		{BaseEnv: map[string]string{"HOME": home}},
		{HostEnv: map[string]string{"HOME": home}},
		{HostEnv: map[string]string{"HOME": p.ConfigDir}},
		{HostEnv: map[string]string{"CODEX_HOME": p.ConfigDir}},
	} {
		if _, err := New(p, setup); err == nil || !strings.Contains(err.Error(), "your own configuration") {
			t.Errorf("%+v gives %v", setup, err)
		}
	}
}

func TestAKeyThatFailsOnlyAtTheLaunchIsStillGivenItsLine(t *testing.T) {
	for _, line := range []string{`permission_mode = "yolo"`, `config."../x.json" = {}`, `hooks_file = "/x.json"`} {
		path := filepath.Join(t.TempDir(), "e2e.toml")
		must(t, os.WriteFile(path, []byte("[agents.claude]\n\n"+line), 0o600))
		p, err := profile.Load(profile.Choice{ConfigFile: path})
		must(t, err)
		w := create(t, p, Setup{Cwd: t.TempDir()})
		_, err = w.LaunchCommand()
		if err == nil {
			err = w.Fill(t.Context())
		}
		if err == nil || !strings.HasPrefix(fault.From(err).Message, path+", line 3: ") {
			t.Errorf("%s gives %v", line, err)
		}
	}
}
