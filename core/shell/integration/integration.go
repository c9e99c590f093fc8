// Package integration has bash, zsh, fish and dash mark where each command's output starts and ends, and with
// which exit code. It changes how the shell is started, and leaves the user's own start-up files to do what they
// would have done. docs/internals/exec.md says how for each shell.
package integration

import (
	"bytes"
	"os"
	"slices"
	"sync"

	"github.com/tuiharness/tuiharness/core/session"
)

// Integration follows the marks of one shell. Its methods take a nil receiver, which stands for no marks.
type Integration struct {
	// marksOnlyItsPrompt is true for dash, which has no hooks.
	marksOnlyItsPrompt bool
	// dir holds the start-up file until the shell has opened it, or is "".
	dir string

	mu       sync.Mutex
	atPrompt bool
	// lacksOutputStart is true once a bash has said that it cannot mark the start of a command.
	lacksOutputStart bool
	// tail is the end of the output so far, in which a mark may have begun.
	tail []byte
}

// Close removes the start-up file, if it is still there.
func (i *Integration) Close() {
	if i != nil && i.dir != "" {
		_ = os.RemoveAll(i.dir) // Nothing can be done about a failure.
	}
}

// Observers returns what must see the shell's output from its first byte.
func (i *Integration) Observers() []session.Observer {
	if i == nil {
		return nil
	}
	return []session.Observer{i}
}

// tailBytes is longer than any mark of ours.
const tailBytes = 48

// Feed implements session.Observer.
func (i *Integration) Feed(output []byte) {
	i.mu.Lock()
	defer i.mu.Unlock()
	recent := slices.Concat(i.tail, output)
	afterMarks := 0
	for _, mark := range Find(recent, Ours) {
		i.note(mark.Kind)
		afterMarks = mark.End
	}
	unmarked := recent[afterMarks:]
	// dash and an old bash cannot mark the start of a command, but the line end that enters one is echoed.
	if (i.marksOnlyItsPrompt || i.lacksOutputStart) && bytes.IndexByte(unmarked, '\n') >= 0 {
		i.atPrompt = false
	}
	i.tail = append(i.tail[:0], unmarked[max(0, len(unmarked)-tailBytes):]...)
}

func (i *Integration) note(kind Kind) {
	switch kind {
	case Loaded:
		go i.Close() // The session is locked now, so no file may be touched here.
	case NoOutputStart:
		i.lacksOutputStart = true
	case OutputStart:
		i.atPrompt = false
	case Finished, PromptStart, PromptEnd:
		i.atPrompt = true
	}
}

// Resize implements session.Observer.
func (*Integration) Resize(int, int) {}

// AtPrompt reports whether the shell has started no command since it last marked a prompt.
func (i *Integration) AtPrompt() bool {
	if i == nil {
		return false
	}
	i.mu.Lock()
	defer i.mu.Unlock()
	return i.atPrompt
}

// MarksOnlyItsPrompt reports whether the marks are part of the shell's prompt. A command that sets the prompt then
// removes or displaces them, and MarkPromptAgain puts them back.
func (i *Integration) MarksOnlyItsPrompt() bool { return i != nil && i.marksOnlyItsPrompt }
