// Package profile says how to start and read an agent. A profile is a built-in one from profiles.toml, with the
// project's e2e.toml and then the caller's overrides laid over it. docs/guides/profiles.md describes each key.
package profile

import (
	"fmt"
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
	Config map[string]Table `toml:"config"`
	// ConfigFiles are written into the config directory as they are, by their names.
	ConfigFiles map[string]string `toml:"config_files"`
	HooksFile   string            `toml:"hooks_file"`
	HookEvents  []string          `toml:"hook_events"`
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

	// Format names the adapter that reads the agent's hooks and transcripts. Without one, Records can describe them.
	Format      string   `toml:"format"`
	Transcripts string   `toml:"transcripts"`
	Records     Records  `toml:"records"`
	Sources     []string `toml:"sources"`
	DebounceMs  *Millis  `toml:"debounce_ms"`

	Prompt  Pattern `toml:"prompt"`
	Busy    Pattern `toml:"busy"`
	Dialog  Pattern `toml:"dialog"`
	Failure Pattern `toml:"failure"`
	Mark    Pattern `toml:"mark"`
	Approve Pattern `toml:"approve"`
	Deny    Pattern `toml:"deny"`
	// InputBox finds the rows in which a prompt is typed.
	InputBox Pattern `toml:"input_box"`
	// BusyTitle is matched against the terminal's title.
	BusyTitle Pattern `toml:"busy_title"`
	// DialogNoise finds the rows of a dialog that change while it is being answered.
	DialogNoise Pattern `toml:"dialog_noise"`
	// Buttons finds a row of options that stand side by side.
	Buttons Pattern `toml:"buttons"`
	// UnknownCommand has the command's name as its group.
	UnknownCommand Pattern `toml:"unknown_command"`
	// DialogDelayMs is how long a new dialog ignores keys.
	DialogDelayMs *Millis  `toml:"dialog_delay_ms"`
	Question      Question `toml:"question"`
	// SubmitPauseMs is the pause between a pasted prompt and Enter. Without it, the two are one write.
	SubmitPauseMs *Millis `toml:"submit_pause_ms"`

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
	// Config is merged after the profile's own.
	Config map[string]Table `toml:"config"`
}

// Records are GJSON paths that find what a line of a transcript says, for an agent without a format.
type Records struct {
	Prompt  string `toml:"prompt"`
	Reply   string `toml:"reply"`
	Calls   string `toml:"calls"`
	Results string `toml:"results"`
}

// Question says how to work a dialog that takes several options, or a text.
type Question struct {
	// Other finds the label of the option that takes a text. OpenKey is pressed on it before the text, and
	// CloseKey after the text if more options may follow.
	Other    Pattern `toml:"other"`
	OpenKey  Keys    `toml:"open_key"`
	CloseKey Keys    `toml:"close_key"`
	// ToggleKey checks or unchecks an option. Done finds the label of the row that ends such a question, and
	// DoneKey is pressed at its end.
	ToggleKey Keys    `toml:"toggle_key"`
	Done      Pattern `toml:"done"`
	DoneKey   Keys    `toml:"done_key"`
	// Field finds the text field of a question without options, and Review the end of a page that only asks for
	// Enter to send the answers.
	Field  Pattern `toml:"field"`
	Review Pattern `toml:"review"`
}

// IsREPL reports whether the program is read by its output alone. Any key that describes an agent's state or its
// transcript makes it an agent.
func (p *Profile) IsREPL() bool {
	readsScreen := p.Busy.IsSet() || p.BusyTitle.IsSet() || p.Dialog.IsSet() || p.Failure.IsSet()
	return p.Format == "" && !readsScreen && len(p.Sources) == 0 && p.Records == Records{}
}

// CanBeScripted reports whether the profile has a way to point the agent at a scripted model.
func (p *Profile) CanBeScripted() bool {
	hasSettings := len(p.Scripted.Args) > 0 || len(p.Scripted.Env) > 0 || len(p.Scripted.Config) > 0
	return hasSettings || strings.Contains(fmt.Sprint(p.BaseArgs, p.Env, p.Config, p.ConfigFiles), "{model_url}")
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

// SubmitPause is the pause between a pasted prompt and Enter.
func (p *Profile) SubmitPause() time.Duration { return p.SubmitPauseMs.or(0) }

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

// IsSet reports whether the profile has given the pattern.
func (p Pattern) IsSet() bool { return p.compiled != nil }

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
