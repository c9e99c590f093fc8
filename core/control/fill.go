package control

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

// Filling says which text a field is to get.
type Filling struct {
	Target
	Text string
	// Secret says that the field may show nothing of the text.
	Secret bool
}

// Filled says how a field was filled.
type Filled struct {
	session.Settled
	// Verified says what the screen has confirmed. With "text", the field shows the text and nothing else. With "mask",
	// it shows one mask character for each character. With "part", it is too narrow, and is full of the text's end or
	// of mask characters. With "nothing", it is a password field that shows no input.
	Verified string `json:"verified" enum:"text,mask,part,nothing"`
}

var verifiedNames = map[layout.Echo]string{
	layout.TextEcho: "text", layout.MaskEcho: "mask", layout.PartEcho: "part", layout.NoEcho: "nothing",
}

// asksForSecret finds the labels whose fields may show nothing, though the caller has not said so.
var asksForSecret = regexp.MustCompile(`(?i)pass(word|phrase|code)|secret|token|\bpin\b`)

// longestHiddenText is how many characters are erased from a field that shows nothing.
const longestHiddenText = 128

// filler replaces the text of the field that its search has reached.
type filler struct {
	*fieldSearch
	Filling
}

// Fill moves the caret to a text field, replaces the field's text, and checks what the screen then shows.
func Fill(ctx context.Context, s *session.Session, filling Filling, delivery session.Delivery) (Filled, error) {
	if strings.ContainsFunc(filling.Text, unicode.IsControl) {
		return Filled{}, fault.New(fault.Validation, "text has a control character, such as a line break or a tab").
			Suggest("A field would take it for a key. Press Enter after fill, or paste several lines.")
	}
	d, err := start(s, filling.Target, delivery)
	if err != nil {
		return Filled{}, err
	}
	field := &fieldSearch{driver: d, target: filling.Target, label: layout.NewLabel(filling.Label, filling.Exact)}
	if err := field.reach(ctx); err != nil {
		return Filled{}, err
	}
	f := &filler{fieldSearch: field, Filling: filling}
	echo, err := f.replace(ctx)
	if err != nil {
		return Filled{}, err
	}
	settled, err := d.finish(ctx)
	return Filled{Settled: settled, Verified: verifiedNames[echo]}, err
}

func (f *filler) replace(ctx context.Context) (layout.Echo, error) {
	if err := f.erase(ctx); err != nil {
		return layout.WrongEcho, err
	}
	if f.Text == "" {
		return f.checkEmpty(ctx)
	}
	echo, err := f.typeText(ctx, f.Text)
	switch {
	case err != nil || echo.IsShown():
		return echo, err
	case echo == layout.NoEcho && f.mayHideText():
		return echo, f.retypeHidden(ctx)
	case echo == layout.NoEcho:
		return echo, f.view.Failure(fault.AssertionFailed, "the field %s shows nothing of what was typed", f.target).
			Suggest("It may be read-only, or refuse these characters. For a password that shows nothing, set secret.")
	case echo == layout.LeftoverEcho:
		return echo, f.view.Failure(fault.AssertionFailed, "the field %s has kept some of its old text", f.target).
			Suggest("Clear it with the program's own key first.")
	default:
		const message = "the field %s does not show the text that was typed"
		return echo, f.view.Failure(fault.AssertionFailed, message, f.target).
			Suggest("It may limit its length, or refuse or reformat characters. Use type where that is expected.")
	}
}

func (f *filler) mayHideText() bool {
	mode := f.session.Mode()
	isEchoOff := mode.LineMode && !mode.Echo
	return f.Secret || isEchoOff || asksForSecret.MatchString(f.scene.RowText(f.caption.Row))
}

// followCaret notes where the caret is now, if it shows.
func (f *filler) followCaret() {
	defer f.noteCarets()
	carets := f.scene.Carets()
	isFound := f.findCaret(f.scene, carets)
	if isFound {
		return
	}
	// The label may be a placeholder that has gone, or the text may have several rows.
	inRow := slices.IndexFunc(carets, func(caret screen.Position) bool { return caret.Row == f.caret.Row })
	moved := slices.IndexFunc(carets, func(caret screen.Position) bool { return !slices.Contains(f.lastCarets, caret) })
	switch {
	case inRow >= 0:
		f.caret = carets[inRow]
	case f.scene.Cursor.Visible:
		f.caret = f.scene.Cursor.Position
	case moved >= 0:
		f.caret = carets[moved]
	}
}

// typeText types into the empty field, and returns what that shows.
func (f *filler) typeText(ctx context.Context, text string) (layout.Echo, error) {
	// A caret that has only blinked off since it was seen is still in the same place.
	if f.scene.HasChangedSince(f.caretScene) {
		if _, err := f.awaitCaret(ctx); err != nil {
			return layout.WrongEcho, err
		}
	}
	f.followCaret()
	field := layout.Field{Scene: f.scene, Start: f.caret}
	settled, err := f.send(ctx, text)
	if err != nil {
		return layout.WrongEcho, err
	}
	var echo layout.Echo
	_, err = f.awaitReaction(ctx, settled, func(after *layout.Scene) bool {
		echo = field.Echo(after, text)
		return echo.IsShown()
	})
	if err != nil || echo != layout.CutEcho {
		return echo, err
	}
	return f.checkScrolled(ctx, field, text)
}

// checkScrolled looks at the start of a field without a visible edge, which may have scrolled or have lost characters.
func (f *filler) checkScrolled(ctx context.Context, field layout.Field, text string) (layout.Echo, error) {
	atEnd := f.scene
	showsStart := func(after *layout.Scene) bool { return field.HasScrolledToStart(atEnd, after, text) }
	hasScrolled, err := f.press(ctx, home, showsStart)
	if err != nil {
		return layout.WrongEcho, err
	}
	_, err = f.pressForChange(ctx, end)
	if !hasScrolled {
		return layout.WrongEcho, err
	}
	return layout.PartEcho, err
}

func (f *filler) send(ctx context.Context, text string) (session.Settled, error) {
	encode := func(*screen.Frame, screen.Modes) (string, error) { return text, nil }
	f.sentAt = time.Now()
	return f.session.Send(ctx, encode, f.between())
}

// checkEmpty types a digit and erases it again. If the field shows more than that digit, Backspace has not emptied it.
func (f *filler) checkEmpty(ctx context.Context) (layout.Echo, error) {
	echo, err := f.typeText(ctx, "0")
	if err != nil {
		return echo, err
	}
	if err := f.erase(ctx); err != nil {
		return echo, err
	}
	ignoresKeys := echo == layout.NoEcho && !f.mayHideText()
	if echo < layout.NoEcho || ignoresKeys {
		return echo, f.view.Failure(fault.AssertionFailed, "the field %s cannot be emptied", f.target).
			Suggest("It may be read-only. Otherwise, clear it with the program's own key.")
	}
	return echo, nil
}

// retypeHidden erases a field that shows nothing, since it may have held a text already, and types the text again.
func (f *filler) retypeHidden(ctx context.Context) error {
	if f.session.Mode().LineMode {
		return nil // The system's line editor has discarded the old text.
	}
	for range utf8.RuneCountInString(f.Text) + longestHiddenText {
		if err := f.pressBlindly(ctx, backspace); err != nil {
			return err
		}
	}
	_, err := f.send(ctx, f.Text)
	return err
}
