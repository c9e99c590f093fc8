package turn

import (
	"time"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

// firstStatusLag is how long a screen that looks ready is not believed, while a first status may still come.
const firstStatusLag = 5 * time.Second

// Source is a way to tell what a program is doing.
type Source string

// The sources, by the names that a profile lists.
const (
	FromStatus Source = "status"
	FromHooks  Source = "hooks"
	FromScreen Source = "screen"
)

// signals are what the machine remembers of the events that are not records.
type signals struct {
	status event.StatusReported

	screen          event.ScreenChanged
	screenChanges   int
	screenChangedAt time.Time
	// wasBusy says that the screen has shown work in the current turn.
	wasBusy bool
	// drawing numbers the dialog on the screen. It grows whenever a dialog appears, goes or is replaced.
	drawing int

	// prompts counts those that the main agent has taken, and requests counts the requests for permission.
	prompts  int
	requests int
	// request is the latest one, until the next prompt or the end of the reply.
	request event.PermissionRequested
	// latestCall is the id of the latest tool call. unrequestedCall is the same until a request has followed it.
	latestCall      string
	unrequestedCall string
	// lastReply is the text of the latest reply since a prompt.
	lastReply string

	nextLineAwaited bool
	loading         bool
	// hooksRunning says that one of the user's hooks runs, and hooksSeenAt is the latest time at which one did.
	hooksRunning bool
	hooksSeenAt  time.Time
}

func (s *signals) apply(signal event.Signal, now time.Time) {
	switch signal := signal.(type) {
	case event.StatusReported:
		s.status = signal
	case event.ScreenChanged:
		if !signal.Dialog.SameAs(s.screen.Dialog) {
			s.drawing++
		}
		s.screen = signal
		s.wasBusy = s.wasBusy || signal.Busy
		s.screenChanges++
		s.screenChangedAt = now
	case event.PromptSubmitted:
		s.prompts++
		s.request = event.PermissionRequested{}
		s.lastReply = ""
	case event.ToolStarting:
		s.latestCall = signal.CallID
		s.unrequestedCall = signal.CallID
	case event.PermissionRequested:
		s.requests++
		s.request = signal
		s.unrequestedCall = ""
	case event.ReplyFinished:
		s.request = event.PermissionRequested{}
		s.lastReply = signal.Text
	case event.NextLineAwaited:
		s.nextLineAwaited = true
	case event.SessionObserved:
		s.loading = signal.Loading
	case event.HooksObserved:
		if s.hooksRunning || signal.Running {
			s.hooksSeenAt = now
		}
		s.hooksRunning = signal.Running
	}
}

func (m *Machine) stillFor() time.Duration { return m.now.Sub(m.signals.screenChangedAt) }

func (m *Machine) isStill() bool { return m.stillFor() >= m.settings.Debounce }

// reading is what one source says.
type reading struct {
	activity event.Activity
	// starts grows whenever work begins, so that a turn between two steps is not missed.
	starts int
	// kind is that of the dialog of a blocked program, if it is known.
	kind event.DialogKind
	// failure is the error of a failed program.
	failure string
}

// readings are what each source says at one step.
type readings struct {
	bySource map[Source]reading
	believed Source
}

// reading returns what the source that is believed says.
func (m *Machine) reading() reading { return m.readings.bySource[m.readings.believed] }

var sourceReaders = map[Source]func(*Machine) reading{
	FromStatus: readStatus,
	FromHooks:  readHooks,
	FromScreen: readScreen,
}

// read asks each source, and believes the first one that knows anything.
func (m *Machine) read() readings {
	all := readings{bySource: map[Source]reading{}}
	for _, source := range m.settings.Sources {
		all.bySource[source] = sourceReaders[source](m)
		if all.believed == "" && all.bySource[source].activity != event.Unknown {
			all.believed = source
		}
	}
	if all.believed == "" {
		// Even where the screen is not a source, only it can show that the program has started.
		all.believed = FromScreen
		all.bySource[FromScreen] = reading{activity: readScreen(m).activity}
	}
	looksReady := all.believed == FromScreen && all.bySource[FromScreen].activity == event.Idle
	if looksReady && m.awaitsFirstStatus() {
		all.bySource[FromScreen] = reading{activity: event.Working}
	}
	believed := all.bySource[all.believed]
	if believed.activity == event.Idle && planAwaitsAnswer(m) && dialogReadable(m) {
		all.bySource[all.believed] = reading{activity: event.Blocked, starts: believed.starts, kind: event.Permission}
	}
	return all
}

// awaitsFirstStatus covers a program under load, which draws its input box well before it reports its status.
func (m *Machine) awaitsFirstStatus() bool {
	return !m.ready && m.settings.Sources[0] == FromStatus && m.stillFor() < firstStatusLag
}

func readStatus(m *Machine) reading {
	status := m.signals.status
	// A first report that comes only after the prompt was submitted is about the time before it.
	before, hasSubmitted := m.turn.readingsBefore[FromStatus]
	wasSilent := hasSubmitted && before.activity == event.Unknown
	if wasSilent && status.Starts == 0 && m.Phase() == InTurn {
		return reading{}
	}
	return reading{activity: status.Activity, starts: status.Starts, kind: status.Kind, failure: status.Failure}
}

// readHooks takes a turn's start from the hooks, but its end from the transcript. Hooks miss a denial, an
// interrupt and an error, and one hook can overrule another's stop. Before the first prompt they show nothing.
func readHooks(m *Machine) reading {
	starts := m.signals.prompts
	recorded := m.conversation.Progress()
	showsRequest := m.signals.request.Kind != "" && dialogReadable(m)
	switch {
	case starts == 0:
		return reading{activity: event.Unknown}
	case recorded.Open && showsRequest:
		return reading{activity: event.Blocked, starts: starts, kind: m.signals.request.Kind}
	case recorded.Open:
		return reading{activity: event.Working, starts: starts}
	case recorded.Failure != "":
		return reading{activity: event.Failed, starts: starts, failure: recorded.Failure}
	default:
		return reading{activity: event.Idle, starts: starts}
	}
}

// readScreen believes in rest only once the screen is still. It counts every change as a start, because a short
// turn may never be drawn as busy.
func readScreen(m *Machine) reading {
	screen := m.signals.screen
	starts := m.signals.screenChanges
	switch {
	case screen.Dialog != nil && screen.Dialog.Approval() >= 0:
		return reading{activity: event.Blocked, starts: starts, kind: event.Permission}
	case screen.Dialog != nil:
		return reading{activity: event.Blocked, starts: starts, kind: event.Question}
	case screen.DialogShown && m.isStill():
		return reading{activity: event.Blocked, starts: starts}
	case screen.Busy, !m.isStill(), !screen.AtPrompt:
		return reading{activity: event.Working, starts: starts}
	case screen.Failure != "":
		return reading{activity: event.Failed, starts: starts, failure: screen.Failure}
	default:
		return reading{activity: event.Idle, starts: starts}
	}
}
