package session

import (
	"fmt"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// View is a session at one moment.
type View struct {
	*screen.Frame
	// Exit is nil while the program runs.
	Exit *screen.Exit
	// Stopped says that a signal has stopped the program.
	Stopped bool
	// Handover is nil while the program runs, and for a session that was restored.
	Handover *Handover

	secrets  []string
	revision uint64
	// scrolled and resizes tell which rows of history are new in a later view.
	scrolled, resizes int
	updated           <-chan struct{}
	// unfinished says that a synchronized update is open, or that replies are on their way to the program.
	unfinished bool
}

// View returns the current frame with up to scrollback rows of history.
func (s *Session) View(scrollback int) (View, error) {
	defer s.syncRecording()
	return s.view(scrollback)
}

// view is View for the steps inside a call, which need not wait for the recording.
func (s *Session) view(scrollback int) (View, error) {
	stopped := s.process.Stopped() // This may read a file, which must not happen under the lock.
	s.mu.Lock()
	defer s.mu.Unlock()
	view, err := s.viewLocked(scrollback)
	view.Stopped = stopped && view.Exit == nil
	if view.Stopped {
		view.Handover = s.handoverLocked(s.process.Mode())
	}
	return view, err
}

func (s *Session) viewLocked(scrollback int) (View, error) {
	if s.failure != nil {
		return View{}, s.failure
	}
	if s.frame == nil {
		s.frame = s.terminal.Frame()
	}
	if s.updated == nil {
		s.updated = make(chan struct{})
	}
	view := View{
		Frame:      s.frame,
		Exit:       s.exit,
		Handover:   s.handover,
		secrets:    s.secrets,
		revision:   s.revision,
		scrolled:   s.terminal.Scrolled(),
		resizes:    s.resizes,
		updated:    s.updated,
		unfinished: s.replying || s.terminal.SyncUpdateID() != 0,
	}
	if scrollback > 0 {
		view.Frame = new(*s.frame) // Other views share the cached frame, so the history goes into a copy.
		view.History = s.terminal.History(scrollback)
		view.HistoryTruncated = s.terminal.HasOlderHistory(scrollback)
	}
	return view, nil
}

// IsRunning reports whether the program has neither ended nor been stopped.
func (v View) IsRunning() bool { return v.Exit == nil && !v.Stopped }

// Secrets returns the texts that a message about the view must not show.
func (v View) Secrets() []string { return v.secrets }

// Screen returns the view as callers receive it.
func (v View) Screen() *screen.Screen {
	shown := v.Frame.Screen(v.Exit)
	shown.Stopped = v.Stopped
	return shown
}

// Revision differs between two views if anything has happened in between.
func (v View) Revision() uint64 { return v.revision }

// ScrolledSince counts the rows that have left the top of the screen since an earlier view, or since the start for the
// zero View.
func (v View) ScrolledSince(earlier View) int { return v.scrolled - earlier.scrolled }

// Updated is closed at the first update after the view.
func (v View) Updated() <-chan struct{} { return v.updated }

// Redacted returns the view with the session's secrets hidden.
func (v View) Redacted() View {
	v.Frame = v.Frame.Redacted(v.secrets)
	return v
}

// SecretNote goes with a screen in which a secret has been hidden, since that looks like a masked field.
const SecretNote = "The program shows a secret in clear text. Only this report has stars in its place."

// Failure makes an error that shows the screen and carries it as context.
func (v View) Failure(code fault.Code, format string, args ...any) *fault.Error {
	shown := v.Redacted()
	message := fmt.Sprintf(format, args...)
	if v.Stopped {
		message += "\n" + stoppedNote
	}
	if !shown.LooksLike(v.Frame) {
		message += "\n" + SecretNote
	}
	return fault.New(code, "%s\n\n%s", message, shown.Describe()).With("screen", shown.Screen())
}

// Dump returns output that draws the screen again, with the secrets hidden.
func (s *Session) Dump() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.terminal.Dump(s.secrets)
}

// Details returns what the program has told its terminal besides what to draw.
func (s *Session) Details() screen.Details {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.terminal.Details()
}

// Modes returns the settings that decide which bytes an input becomes.
func (s *Session) Modes() screen.Modes {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.terminal.Modes()
}
