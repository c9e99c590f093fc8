package profile

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/tuiharness/tuiharness/core/fault"
)

func writeConfig(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), configName)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func load(t *testing.T, choice Choice) *Profile {
	t.Helper()
	p, err := Load(choice)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func equal(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %#v, want %#v", got, want)
	}
}

func TestLayersMergeTablesAndReplaceTheRest(t *testing.T) {
	path := writeConfig(t, `
default = "mine"

[agents.claude]
command = "./bin/claude"
args = ["one"]
env.A = "claude"
timeout_ms = 1000
config."settings.json" = { nested = { a = 1 }, list = [1] }

[agents.mine]
extends = "claude"
args = ["two"]
env.B = "mine"
config_dir = "~/tests"
deny_key = 4
config."settings.json" = { nested = { b = 2 }, list = [2] }
`)
	p := load(t, Choice{
		SearchFrom: filepath.Join(filepath.Dir(path), "tests", "deep"),
		Home:       "/home/ada",
		Overrides:  []byte(`{"env": {"A": "given", "B": null}, "permission_mode": "plan", "busy": ""}`),
		Options:    map[string]string{"permission_mode": "skip", "command": ""},
	})
	equal(t, p.Name, "mine")
	equal(t, p.Command, filepath.Join(filepath.Dir(path), "bin/claude"))
	equal(t, p.ConfigDir, "/home/ada/tests")
	equal(t, p.Args, []string{"two"})
	equal(t, []string{p.Env["A"], p.Env["B"], p.Env["DISABLE_TELEMETRY"]}, []string{"given", "mine", "1"})
	equal(t, p.PermissionMode, "skip")
	equal(t, p.Timeout(), time.Second)
	equal(t, len(p.DenyKey), 1)
	equal(t, p.Busy.Matches("esc to interrupt"), false)
	equal(t, p.Config["settings.json"]["nested"], Table{"a": int64(1), "b": int64(2)})
	equal(t, p.Config["settings.json"]["list"], []any{int64(2)})

	untouched := load(t, Choice{SearchFrom: t.TempDir()})
	equal(t, untouched.Env["A"], "")
	equal(t, untouched.Config["settings.json"]["nested"], nil)
}

func TestTheReleasedFileStillLoads(t *testing.T) {
	const released = "../../../tests/released/e2e.toml"
	mine := load(t, Choice{ConfigFile: released})
	equal(t, []any{mine.Command, mine.BaseArgs, mine.Args}, []any{"sh", []string{"-s"}, []string{"one"}})
	equal(t, load(t, Choice{ConfigFile: released, Agent: "claude"}).Sources, []string{"hooks", "screen"})
}

func TestAWholeProfileKeepsItsMeaningUnderTheNameOfABuiltInOne(t *testing.T) {
	path := writeConfig(t, "[agents.pi]\ncommand = 'bc'\nprompt = '> $'\n[agents.gemini]\ncommand = 'mine'")
	equal(t, load(t, Choice{ConfigFile: path, Agent: "pi"}).IsREPL(), true)
	equal(t, load(t, Choice{ConfigFile: path, Agent: "gemini"}).Format, "gemini")
}

func TestAFileIsReadAsPeopleSaveIt(t *testing.T) {
	const content = "\ufeffdefault = 'sh'\r\n\r\n[agents.sh]\r\ncommand = 'sh'\r\nprompt = '> $'\r\n"
	for _, encode := range []func(string) string{strings.Clone, asUTF16} {
		equal(t, load(t, Choice{ConfigFile: writeConfig(t, encode(content))}).Command, "sh")
		_, err := Load(Choice{ConfigFile: writeConfig(t, encode(content+"\r\nargs = 1\r\n"))})
		equal(t, fault.From(err).Context["line"], 7)
	}
}

func asUTF16(text string) string {
	var encoded []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		encoded = binary.LittleEndian.AppendUint16(encoded, unit)
	}
	return string(encoded)
}

const (
	millis = "a whole number of milliseconds from 0 to 604800000"
	claude = "[agents.claude]\n"
)

func TestAnErrorInTheFileNamesItsLineItsKeyAndWhatIsWanted(t *testing.T) {
	for _, c := range []struct{ content, want string }{
		{"default = 1", "1: default must be a string, not the number 1"},
		{"\nagents = []", "2: agents must be a table of profiles, not a list"},
		{"[agents]\nclaude = true", "2: agents.claude must be a table, not true"},
		{"\n[[agents.claude]]", "2: agents.claude must be a table, not a list"},
		{claude + "timeout_ms = '5s'", `2: agents.claude.timeout_ms must be ` + millis + `, not the string "5s"`},
		{claude + "timeout_ms = -1", "2: agents.claude.timeout_ms must be " + millis + ", not the number -1"},
		{claude + "timeout_ms = 5.0", "2: agents.claude.timeout_ms must be " + millis + ", not the decimal number 5"},
		{
			claude + "debounce_ms = 99999999999999999999",
			"2: agents.claude.debounce_ms must be " + millis + ", not the number 99999999999999999999",
		},
		{
			claude + "debounce_ms = 700_000_000",
			"2: 700000000 is over a week; it must be " + millis + " (at agents.claude.debounce_ms)",
		},
		{
			claude + "grace_ms = 700_000_000",
			"2: 700000000 is over a week; it must be " + millis + " (at agents.claude.grace_ms)",
		},
		{
			claude + "hook_wait_ms = 700_000_000",
			"2: 700000000 is over a week; it must be " + millis + " (at agents.claude.hook_wait_ms)",
		},
		{
			claude + "max_prompt_chars = 4294967296",
			"2: agents.claude.max_prompt_chars must be a whole number from 0 to 4294967295, not the number 4294967296",
		},
		{
			claude + "config.a = { b = 1e999 }",
			"2: agents.claude.config.a.b must be a number that fits in 64 bits, not the number 1e999",
		},
		{
			claude + "config.a.b = 99999999999999999999",
			"2: the number 99999999999999999999 is out of range (at agents.claude.config.a.b)",
		},
		{claude + "command = 2026-01-01", "2: agents.claude.command must be a string, not a date or time"},
		{claude + "args = '-v'", `2: agents.claude.args must be a list of strings, not the string "-v"`},
		{claude + "args = [\n'a',\n2,\n]", "4: agents.claude.args[1] must be a string, not the number 2"},
		{claude + "args = [\n['a']]", "2: agents.claude.args[0] must be a string, not a list"},
		{claude + "env = { A = 'a', B = 1 }", "2: agents.claude.env.B must be a string, not the number 1"},
		{"[agents.claude.scripted.env]\n\nA = false", "3: agents.claude.scripted.env.A must be a string, not false"},
		{
			claude + "permission_modes.fast = 'x'",
			`2: agents.claude.permission_modes.fast must be a list of strings, not the string "x"`,
		},
		{claude + `config."a.json" = 1`, `2: agents.claude.config."a.json" must be a table, not the number 1`},
		{claude + "busy = ['a']", "2: agents.claude.busy must be a string with a regular expression, not a list"},
		{claude + "deny_key = {}", "2: agents.claude.deny_key must be a string with the names of keys, not a table"},
		{"[agents.'my one']\nargs = 1", `2: agents."my one".args must be a list of strings, not the number 1`},

		{claude + "\ncomand = 'x'", `3: unknown key "comand"; did you mean "command"? (at agents.claude.comand)`},
		{claude + "scripted.Args = []", `2: unknown key "Args"; did you mean "args"? (at agents.claude.scripted.Args)`},
		{
			claude + "sources = [\n'status',\n'hoks']",
			`4: unknown source "hoks"; did you mean "hooks"? (at agents.claude.sources[1])`,
		},
		{claude + "format = 'codx'", `2: unknown format "codx"; did you mean "codex"? (at agents.claude.format)`},
		{claude + "extends = 'codx'", `2: unknown agent "codx"; did you mean "codex"? (at agents.claude.extends)`},
		{claude + "extends = 'claude'", `2: the profile "claude" extends itself (at agents.claude.extends)`},
		{"\ndefault = 'codx'", `2: unknown agent "codx"; did you mean "codex"? (at default)`},
		{"default = 'a'\n[agents.a]", `2: the profile "a" needs a command and a prompt pattern (at agents.a)`},
		{claude + "records.reply = 'a'", `2: records is for a profile without a format (at agents.claude.records)`},
		{
			claude + "format = ''\nsources = ['hooks']",
			`3: without a format, the state is known only from the sources status and screen ` +
				`(at agents.claude.sources)`,
		},
		{claude + "args = []\nargs = []", "3: key args is already defined"},
	} {
		path := writeConfig(t, c.content)
		_, err := Load(Choice{ConfigFile: path})
		if err == nil {
			t.Errorf("%q is accepted", c.content)
			continue
		}
		equal(t, fault.From(err).Message, path+", line "+c.want)
		equal(t, fault.From(err).Code, fault.Validation)
		equal(t, fault.From(err).Context["path"], path)
	}
}

func TestAnErrorInTheOverridesNamesItsKeyAndWhatIsWanted(t *testing.T) {
	for overrides, want := range map[string]string{
		`{"timeout_ms": "5s"}`:      `timeout_ms must be ` + millis + `, not the string "5s"`,
		`{"timeout_ms": 1.5}`:       `timeout_ms must be ` + millis + `, not the number 1.5`,
		`{"args": ["a", null]}`:     `args[1] must be a string, not null`,
		`{"scripted": {"env": []}}`: `scripted.env must be a table of strings, not a list`,
		`{"config": {"a": {"b": [null]}}}`: `config.a.b[0] must be a string, a number, a boolean, a list or a table, ` +
			`not null`,
		`{"Args": []}`:           `unknown key "Args"; did you mean "args"? (at Args)`,
		`{"deny_key": "Escpae"}`: `unknown key "Escpae"; did you mean "Escape"? (at deny_key)`,
	} {
		_, err := Load(Choice{SearchFrom: t.TempDir(), Overrides: []byte(overrides)})
		if err == nil {
			t.Errorf("%s is accepted", overrides)
			continue
		}
		equal(t, fault.From(err).Message, `in the overrides for the profile "claude": `+want)
		equal(t, fault.From(err).Code, fault.Validation)
	}
}

func TestEveryTypeOfAProfileHasPlainWords(t *testing.T) {
	var check func(reflect.Type)
	check = func(each reflect.Type) {
		if each.Kind() == reflect.Pointer {
			each = each.Elem()
		}
		if wantedTypes[each] == "" {
			t.Errorf("wantedTypes lacks %v", each)
		}
		switch {
		case each == reflect.TypeFor[Table](), each == reflect.TypeFor[Pattern](), each == reflect.TypeFor[Keys]():
		case each.Kind() == reflect.Map, each.Kind() == reflect.Slice:
			check(each.Elem())
		case each.Kind() == reflect.Struct:
			for _, index := range fieldsOf(each) {
				check(each.Field(index).Type)
			}
		}
	}
	check(reflect.TypeFor[map[string]Profile]())
}

func TestOnlyTheChosenProfileMustBeUsable(t *testing.T) {
	path := writeConfig(t, "[agents.unfinished]\nformat = 'later'\nextends = 'missing'")
	equal(t, load(t, Choice{ConfigFile: path, Agent: "codex"}).Format, "codex")
}
