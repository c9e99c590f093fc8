// Package profile says how to start and read an agent. A profile is a built-in one from profiles.toml, with the
// project's e2e.toml and then the caller's overrides laid over it. docs/guides/profiles.md describes each key.
package profile

import (
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	defaultTimeout       = time.Minute
	defaultLaunchTimeout = 30 * time.Second
	defaultDebounce      = 500 * time.Millisecond
)

// Table is a TOML table or a JSON object.
type Table = map[string]any

// Profile is what differs between agents and between their releases, apart from the formats of their files.
type Profile struct {
	// Name is the profile's key.
	Name    string `toml:"-"`
	Extends string `toml:"extends"`

	Command         string   `toml:"command"`
	BaseArgs        []string `toml:"base_args"`
	Args            []string `toml:"args"`
	TimeoutMs       *Millis  `toml:"timeout_ms"`
	LaunchTimeoutMs *Millis  `toml:"launch_timeout_ms"`
	GraceMs         *Millis  `toml:"grace_ms"`
	MaxPromptChars  uint32   `toml:"max_prompt_chars"`

	Env      map[string]string `toml:"env"`
	DropEnv  []string          `toml:"drop_env"`
	Scripted Scripted          `toml:"scripted"`

	ConfigDir string `toml:"config_dir"`
	ConfigEnv string `toml:"config_env"`
	// HomeConfig is the path of the user's real config directory, from their home.
	HomeConfig string `toml:"home_config"`
	// Config is merged into the files of the config directory, by their names.
	Config     map[string]Table `toml:"config"`
	HooksFile  string           `toml:"hooks_file"`
	HookEvents []string         `toml:"hook_events"`
	// ExtraHookEvents are recorded too, but are returned only to a caller that names them.
	ExtraHookEvents []string `toml:"extra_hook_events"`
	// HookWaitMs is how long a dialog is held back while a hook that may answer it runs.
	HookWaitMs *Millis `toml:"hook_wait_ms"`

	PermissionMode  string              `toml:"permission_mode"`
	PermissionModes map[string][]string `toml:"permission_modes"`
	RefusedAsRoot   []string            `toml:"refused_as_root"`
	AllowFlag       string              `toml:"allow_flag"`

	StatusArgs []string `toml:"status_args"`
	LoginArgs  []string `toml:"login_args"`
	// ResumeArgs make the agent go on with an earlier conversation, whose id stands for {session}.
	ResumeArgs []string `toml:"resume_args"`

	// Format names the adapter that reads the agent's hooks and transcripts. Without one, the program is a REPL.
	Format      string   `toml:"format"`
	Transcripts string   `toml:"transcripts"`
	Sources     []string `toml:"sources"`
	DebounceMs  *Millis  `toml:"debounce_ms"`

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
	DialogDelayMs *Millis `toml:"dialog_delay_ms"`

	InterruptKey Keys `toml:"interrupt_key"`
	DenyKey      Keys `toml:"deny_key"`
	ClearKey     Keys `toml:"clear_key"`

	// layers are what the user has written, in the order in which they were laid over the built-in profile.
	layers []layer `toml:"-"`
}

// Scripted is added to a launch that has a scripted model.
type Scripted struct {
	Args []string          `toml:"args"`
	Env  map[string]string `toml:"env"`
}

// Timeout is the default limit of a turn.
func (p *Profile) Timeout() time.Duration { return p.TimeoutMs.or(defaultTimeout) }

// LaunchTimeout is the limit until the agent is ready.
func (p *Profile) LaunchTimeout() time.Duration { return p.LaunchTimeoutMs.or(defaultLaunchTimeout) }

// Debounce is how long the screen must stay the same to count as still.
func (p *Profile) Debounce() time.Duration { return p.DebounceMs.or(defaultDebounce) }

// DialogDelay is how long a new dialog ignores keys.
func (p *Profile) DialogDelay() time.Duration { return p.DialogDelayMs.or(0) }

// HookWait is how long a dialog is held back while a hook runs.
func (p *Profile) HookWait() time.Duration { return p.HookWaitMs.or(0) }

// Grace is how long the agent has to end when its session is closed. usual is that of any other program.
func (p *Profile) Grace(usual time.Duration) time.Duration { return p.GraceMs.or(usual) }

// AllHookEvents returns each event that is recorded, once.
func (p *Profile) AllHookEvents() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.HookEvents, p.ExtraHookEvents))))
}

// Millis is a duration in milliseconds.
type Millis uint32

func (m *Millis) or(fallback time.Duration) time.Duration {
	if m == nil {
		return fallback
	}
	return time.Duration(*m) * time.Millisecond
}

// Pattern is a regular expression. The empty one matches nothing.
type Pattern struct{ compiled *screen.Pattern }

// UnmarshalText implements encoding.TextUnmarshaler.
func (p *Pattern) UnmarshalText(text []byte) error {
	if len(text) == 0 {
		p.compiled = nil
		return nil
	}
	compiled, err := screen.Regex(string(text))
	p.compiled = compiled
	return err
}

// Groups returns the first match in text and then its groups, or nil.
func (p Pattern) Groups(text string) []string {
	if p.compiled == nil {
		return nil
	}
	return p.compiled.Groups(text)
}

// Matches reports whether text has a match.
func (p Pattern) Matches(text string) bool { return p.Groups(text) != nil }

// String shows the pattern in a message.
func (p Pattern) String() string {
	if p.compiled == nil {
		return "//"
	}
	return p.compiled.String()
}

// Keys are pressed one after another. A profile writes their names with spaces between them.
type Keys []input.Key

// UnmarshalText implements encoding.TextUnmarshaler.
func (k *Keys) UnmarshalText(text []byte) error {
	*k = nil
	for name := range strings.FieldsSeq(string(text)) {
		key, err := input.ParseKey(name)
		if err != nil {
			return err
		}
		*k = append(*k, key)
	}
	return nil
}
