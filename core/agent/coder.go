package agent

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/thread"
)

const (
	// reactionLimit is how long an agent may take to react to a prompt or a key, or to draw a dialog that it has announced.
	reactionLimit = 15 * time.Second
	// transcriptLag is how long the transcript is given to catch up with the screen. It usually needs 100 ms.
	transcriptLag = 3 * time.Second
	// abortLag replaces it for the end of an interrupted turn, which Claude Code may not record at all.
	abortLag = 400 * time.Millisecond
	// firstReportLag is how long a screen that looks ready is not believed, while OSC 7501 may still come.
	firstReportLag = 5 * time.Second
	// argumentLag is how long an agent is given to start on what may be a prompt among its arguments.
	argumentLag = 3 * time.Second
	// keyLag is how long a key that has been read is given to take effect, before it counts as dropped.
	keyLag = time.Second
	// clearLag is the same for a key that may well have nothing to do.
	clearLag = 100 * time.Millisecond
)

// coder drives a coding agent: a full-screen program with hooks and a transcript.
type coder struct {
	*Agent
	transcripts *transcripts
	screen      seen
	// readings has what each source says. The one of source is believed.
	readings map[string]reading
	source   string
	// before has the readings from when the turn's prompt was submitted.
	before map[string]reading
}

func (c *coder) dialog() *Dialog {
	if !c.profile.Dialog.in(c.screen.text) {
		return nil
	}
	lines := slices.DeleteFunc(slices.Clone(c.screen.lines), c.profile.DialogNoise.in)
	if dialog := readButtons(lines, c.profile.Buttons, c.profile.Mark); dialog != nil {
		return dialog
	}
	return readDialog(lines, c.profile.Mark)
}

func (c *coder) now() reading { return c.readings[c.source] }

func (c *coder) look() (_ activity, again bool) {
	c.screen.update(c.view)
	c.transcripts.read(c.hooks.transcript, c.current != nil || !c.ready && mayEndInPrompt(c.profile.Args))
	c.readings, c.source = map[string]reading{}, ""
	for _, name := range c.profile.Sources {
		if c.readings[name] = sources[name](c); c.now().activity == unknown {
			c.source = name
		}
	}
	if c.now().activity == unknown { // only the screen can show that the agent has started
		c.source, c.readings["screen"] = "screen", reading{activity: c.fromScreen().activity}
	}
	// Under load, an agent draws its input box well before its first report.
	if !c.ready && c.now().activity == idle && c.source == "screen" && c.profile.Sources[0] == "status" && c.screen.stillFor() < firstReportLag {
		c.readings["screen"] = reading{activity: working}
	}
	activity := c.now().activity
	// A screen that only changes is not a turn: a person may be typing.
	if c.ready && c.current == nil && c.source == "screen" && activity == working && !c.profile.Busy.in(c.screen.text) {
		activity = unknown
	}
	return activity, c.transcripts.subagentsAtWork() || c.screen.stillFor() < 2*c.debounce()
}

// free leaves it to the agent, which queues a prompt that comes in mid-turn.
func (c *coder) free() bool { return true }

func (c *coder) start() error {
	prompted := func() bool { return c.hooks.prompts > 0 }
	for c.until(func() bool { return c.now().activity != working || prompted() }, forever) && !prompted() && c.now().activity == blocked {
		if err := c.awaitAnswer(&turn{}, Startup); err != nil {
			return err
		}
	}
	// An agent reports that it is idle before it starts on a prompt among its arguments.
	if prompted() || mayEndInPrompt(c.profile.Args) && c.until(prompted, argumentLag) {
		c.until(func() bool { return c.now().starts > 0 }, reactionLimit)
		c.current = unpromptedTurn()
		if c.latest = c.current; len(c.main.messages) == 0 {
			c.main.join()
		}
	}
	return nil
}

// mayEndInPrompt is false where the last argument is a flag, or one word after a flag.
func mayEndInPrompt(args []string) bool {
	isFlag := func(index int) bool { return index >= 0 && strings.HasPrefix(args[index], "-") && args[index] != "--" }
	last := len(args) - 1
	return last >= 0 && !isFlag(last) && (!isFlag(last-1) || strings.Contains(args[last], " ") && !json.Valid([]byte(args[last])))
}

func (c *coder) run(t *turn) error {
	if closed := func() bool { return !c.profile.Dialog.in(c.screen.text) }; t.prompt == "" && t.cancelled && !closed() {
		t.cancelled, t.interrupted = false, true
		return c.pressUntil(c.profile.InterruptKey, closed, "the interrupt key")
	}
	if c.before = nil; t.prompt != "" {
		if worked, err := c.submit(t); err != nil {
			return err
		} else if !worked {
			return cmp.Or(c.checkCommand(t), c.clearInput(t))
		}
	}
	for c.until(func() bool { return c.now().activity != working || t.cancelled }, forever) {
		var err error
		switch now := c.now(); {
		case now.activity != working && now.activity != blocked:
			return c.conclude(t)
		case t.cancelled:
			err = c.interrupt(t)
		case now.detail == Permission || now.detail == Question:
			err = c.awaitAnswer(t, now.detail)
		case !c.until(func() bool { return c.now() != now }, c.debounce()):
			return c.unexpectedDialog()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *coder) unexpectedDialog() error {
	return c.view.Failure(fault.UnexpectedDialog, "%s shows a dialog that is not a permission or a question", c.profile.Name).
		Suggest("Close it with interrupt, answer it with keys, or add the setting that prevents it to the profile's config.")
}

// needsSpace finds the end of a prompt at which Enter would add a line, or accept a completion.
var needsSpace = regexp.MustCompile(`\\$|(^|\s)[@$:#]\S*$`)

// submit enters the prompt and sees that it was taken. A slash command may be done without any work.
func (c *coder) submit(t *turn) (worked bool, err error) {
	if !c.until(func() bool { return !c.profile.Dialog.in(c.screen.text) }, c.debounce()) {
		return false, c.unexpectedDialog()
	}
	text, screenBefore := t.prompt, c.screen.changes
	c.before, c.hooks.lastReply = c.readings, "" // a slash command has no hook to clear it
	if needsSpace.MatchString(text) {
		text += " "
	}
	if err := c.unlocked(func() error {
		_, err := c.session.Submit(c.ctx, text, session.DefaultSubmitPause, session.Delivery{Timeout: c.profile.Timeout(), Settle: session.Settle{Skip: true}})
		return err
	}); err != nil {
		return false, err
	}
	begun := func() bool { return c.now().starts > c.before[c.source].starts }
	isCommand := strings.HasPrefix(text, "/") || strings.HasPrefix(text, "!")
	shown := func() bool {
		return isCommand && c.screen.changes > screenBefore && c.screen.stillFor() >= c.debounce()
	}
	if !c.until(func() bool { return begun() || shown() }, reactionLimit) {
		failure := c.view.Failure(fault.AgentFailed, "%s did not take the prompt %s", c.profile.Name, fault.Quote(t.prompt))
		return false, cmp.Or[error](failure, c.clearInput(t))
	}
	c.take(t)
	return begun(), nil
}

// conclude lets the transcript catch up with a turn that has ended.
func (c *coder) conclude(t *turn) error {
	now, stopped := c.now(), t.interrupted || t.denied
	if stopped {
		c.until(func() bool { return !c.main.echoed }, transcriptLag)
		c.until(func() bool { return !c.main.open }, abortLag)
	} else if !c.until(func() bool { return !c.main.open }, transcriptLag) && len(c.main.parts()) == 0 {
		c.main.say(thread.TextPart, c.hooks.lastReply)
	}
	if !stopped && c.transcripts.subagentsAtWork() {
		c.until(func() bool { return !c.transcripts.subagentsAtWork() }, abortLag)
	}
	t.denied = t.denied && (c.main.open || c.main.aborted) // Codex goes on without an MCP tool
	t.interrupted = t.interrupted && (c.main.open || c.main.aborted) || c.main.aborted && !t.denied
	silent, refused := len(c.main.parts()) == 0, c.main.echoed && c.main.begun
	if silent || refused || c.source == "hooks" { // only OSC 7501 after a reply is sure to follow the painting
		c.settle()
	}
	if refused || t.interrupted && silent {
		return cmp.Or(c.checkCommand(t), c.clearInput(t))
	}
	if now.activity == failed || c.main.failure != "" {
		return c.view.Failure(fault.AgentFailed, "the turn failed: %s", cmp.Or(c.main.failure, now.detail, "see the screen"))
	}
	return c.checkCommand(t)
}

// checkCommand fails if the screen says that the prompt is a slash command that the agent does not have.
func (c *coder) checkCommand(t *turn) error {
	for _, line := range c.screen.lines {
		if found := c.profile.UnknownCommand.groups(line); len(found) > 1 && t.prompt != "" && found[1] == strings.Fields(t.prompt)[0] {
			return c.view.Failure(fault.AgentFailed, "%s has no command %s", c.profile.Name, found[1])
		}
	}
	return nil
}

// clearInput takes a prompt out of the input box, where the next would be added to it. That takes up to two presses for each row that a prompt may fill.
func (c *coder) clearInput(t *turn) error {
	rows := 1 + strings.Count(t.prompt, "\n") + len(t.prompt)/c.view.Cols
	for presses := 0; c.profile.ClearKey.keys != nil && !c.profile.Dialog.in(c.screen.text) && presses <= 2*rows; presses++ {
		before := c.screen.changes
		if err := c.press(c.profile.ClearKey); err != nil || !c.until(func() bool { return c.screen.changes != before }, clearLag) {
			return err
		}
	}
	return nil
}

// interrupt repeats the key only while the agent is at work. At a prompt, a second one would open its history.
func (c *coder) interrupt(t *turn) error {
	c.withdraw()
	t.cancelled, t.interrupted = false, true
	stopped := func() bool {
		if c.source == "hooks" && !c.profile.Busy.in(c.screen.text) && c.screen.stillFor() >= c.debounce() {
			c.main.open, c.main.aborted = false, true // no hook or record need follow an interrupt
		}
		return c.now().activity != working && c.now().activity != blocked
	}
	if c.until(func() bool { return !c.main.echoed || stopped() }, keyLag) && stopped() { // Codex drops a key that comes before that
		return nil
	}
	return c.pressUntil(c.profile.InterruptKey, stopped, "the interrupt key")
}

// pressUntil presses a key again if it has been read but has had no effect.
func (c *coder) pressUntil(key Key, effect func() bool, what string) error {
	for deadline := time.Now().Add(reactionLimit); time.Now().Before(deadline) && !c.gone(); {
		if err := c.press(key); err != nil || c.until(effect, keyLag+c.debounce()) {
			return err
		}
	}
	return c.view.Failure(fault.AgentFailed, "%s did not react to %s", c.profile.Name, what)
}
