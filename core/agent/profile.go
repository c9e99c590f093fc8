package agent

import (
	"cmp"
	_ "embed" // for the built-in profiles
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

//go:embed profiles.toml
var builtInProfiles []byte

const (
	defaultTimeout       = time.Minute
	defaultLaunchTimeout = 30 * time.Second
	defaultDebounce      = 500 * time.Millisecond
)

// table is a TOML table or a JSON object.
type table = map[string]any

// Profile is what differs between agents and between their releases, apart from the formats that it names.
type Profile struct {
	// Name is the profile's key.
	Name    string `toml:"-"`
	Extends string `toml:"extends"`

	Command         string   `toml:"command"`
	BaseArgs        []string `toml:"base_args"`
	Args            []string `toml:"args"`
	TimeoutMs       *uint32  `toml:"timeout_ms"`
	LaunchTimeoutMs *uint32  `toml:"launch_timeout_ms"`
	MaxPromptChars  uint32   `toml:"max_prompt_chars"`

	Env     map[string]string `toml:"env"`
	DropEnv []string          `toml:"drop_env"`
	// Scripted is added when there is a scripted model.
	Scripted struct {
		Args []string          `toml:"args"`
		Env  map[string]string `toml:"env"`
	} `toml:"scripted"`

	ConfigDir string `toml:"config_dir"`
	ConfigEnv string `toml:"config_env"`
	// HomeConfig is the user's real config directory, from their home.
	HomeConfig string `toml:"home_config"`
	// Config is merged into the files of the config directory, by their names.
	Config     map[string]table `toml:"config"`
	HooksFile  string           `toml:"hooks_file"`
	HookEvents []string         `toml:"hook_events"`

	PermissionMode  string              `toml:"permission_mode"`
	PermissionModes map[string][]string `toml:"permission_modes"`
	RefusedAsRoot   []string            `toml:"refused_as_root"`
	AllowFlag       string              `toml:"allow_flag"`

	StatusArgs []string `toml:"status_args"`
	LoginArgs  []string `toml:"login_args"`

	// Format is that of the transcripts. Without one, the program is a REPL.
	Format      string   `toml:"format"`
	Transcripts string   `toml:"transcripts"`
	Sources     []string `toml:"sources"`
	DebounceMs  *uint32  `toml:"debounce_ms"`

	Prompt  Pattern `toml:"prompt"`
	Busy    Pattern `toml:"busy"`
	Dialog  Pattern `toml:"dialog"`
	Failure Pattern `toml:"failure"`
	Mark    Pattern `toml:"mark"`
	Approve Pattern `toml:"approve"`
	Deny    Pattern `toml:"deny"`
	// DialogNoise finds the rows of a dialog that change while it is being answered.
	DialogNoise Pattern `toml:"dialog_noise"`
	// Buttons finds a row of options that stand side by side.
	Buttons Pattern `toml:"buttons"`
	// UnknownCommand has the command's name as its group.
	UnknownCommand Pattern `toml:"unknown_command"`
	// DialogDelayMs is how long a new dialog ignores keys.
	DialogDelayMs *uint32 `toml:"dialog_delay_ms"`

	InterruptKey Key `toml:"interrupt_key"`
	DenyKey      Key `toml:"deny_key"`
	ClearKey     Key `toml:"clear_key"`
}

func duration(ms *uint32, fallback time.Duration) time.Duration {
	if ms == nil {
		return fallback
	}
	return time.Duration(*ms) * time.Millisecond
}

// Timeout is the default limit of a turn.
func (p *Profile) Timeout() time.Duration { return duration(p.TimeoutMs, defaultTimeout) }

// LaunchTimeout is the limit until the agent is ready.
func (p *Profile) LaunchTimeout() time.Duration {
	return duration(p.LaunchTimeoutMs, defaultLaunchTimeout)
}

func (p *Profile) check() error {
	for _, name := range p.Sources {
		if _, err := fault.LookUp(sources, "source", name); err != nil {
			return err
		}
	}
	if max(p.Timeout(), p.LaunchTimeout(), duration(p.DebounceMs, 0), duration(p.DialogDelayMs, 0)) > session.MaxDuration {
		return fault.New(fault.Validation, "the profile %s has a duration of over a week", fault.Quote(p.Name))
	}
	if len(p.Sources) == 0 {
		p.Sources = []string{"status", "hooks", "screen"}
	}
	if p.Command == "" || p.Prompt.Pattern == nil {
		return fault.New(fault.Validation, "the profile %s needs a command and a prompt pattern", fault.Quote(p.Name))
	}
	_, err := fault.LookUp(formats, "format", cmp.Or(p.Format, "claude"))
	return err
}

// Pattern is a regular expression. The empty one matches nothing.
type Pattern struct{ *screen.Pattern }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pattern) UnmarshalText(text []byte) (err error) {
	if p.Pattern = nil; len(text) > 0 {
		p.Pattern, err = screen.Regex(string(text))
	}
	return err
}

// groups returns the first match and its groups, or nil.
func (p Pattern) groups(text string) []string {
	if p.Pattern == nil {
		return nil
	}
	return p.Groups(text)
}

func (p Pattern) in(text string) bool { return p.groups(text) != nil }

// Key is the names of one or more keys, with spaces between them. The empty one presses nothing.
type Key struct{ keys []input.Key }

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Key) UnmarshalText(text []byte) error {
	k.keys = nil
	for name := range strings.FieldsSeq(string(text)) {
		key, err := input.ParseKey(name)
		if err != nil {
			return err
		}
		k.keys = append(k.keys, key)
	}
	return nil
}

func namedKey(name string) (key Key) {
	_ = key.UnmarshalText([]byte(name)) // the names are ours
	return key
}
