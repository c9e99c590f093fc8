package control

import (
	"context"
	"slices"
	"time"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/element"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/locate"
	"github.com/tuiharness/tuiharness/core/screen"
)

// fieldSearch brings the caret into one text field. It types nothing, since a letter may be a command elsewhere.
type fieldSearch struct {
	*driver
	target Target
	label  layout.Label
	// located is the latest match of the target's locator. A field may stop matching once it has the focus or a text.
	located *locate.Match

	// caption and caret are set once the field is reached.
	caption layout.Caption
	caret   screen.Position
	// caretScene is the latest scene in which the caret was found in the field.
	caretScene *layout.Scene
	// lastCarets are those of the latest scene that had any. They stand in for a caret that has blinked off.
	lastCarets []screen.Position
}

func (f *fieldSearch) reach(ctx context.Context) error {
	if err := f.awaitCaption(ctx); err != nil {
		return err
	}
	found, err := f.awaitCaret(ctx)
	if err != nil || found {
		return err
	}
	for _, next := range f.keysToTry() {
		found, err := f.follow(ctx, next)
		if err != nil || found {
			return err
		}
	}
	return f.view.Failure(fault.AssertionFailed, "the cursor reaches no field %s, so nothing was typed", f.target).
		Suggest("Tab and the arrow keys have not brought a cursor beside or below it. Focus the field, and use type.")
}

func (f *fieldSearch) awaitCaption(ctx context.Context) error {
	started := time.Now()
	if f.target.Locator != nil {
		match, _, err := locate.Only(ctx, f.session, *f.target.Locator, f.delivery.Timeout)
		if err != nil {
			return err
		}
		f.located = &match
	}
	isShown, err := f.await(ctx, f.delivery.Timeout, func(now *layout.Scene) bool { return len(f.captions(now)) > 0 })
	if err != nil {
		return err
	}
	if !isShown || f.view.Exit != nil {
		return f.timedOut("a field "+f.target.String(), "",
			"Give the label as the screen shows it, beside or above the field or in it as a placeholder.", started)
	}
	if err := f.settle(ctx); err != nil {
		return err
	}
	if err := f.refresh(); err != nil {
		return err
	}
	return f.checkUnique()
}

// checkUnique refuses a label that two fields of a form have.
func (f *fieldSearch) checkUnique() error {
	if !f.scene.Alternate {
		return nil // On the main screen, an earlier line with the label is a question that has been answered.
	}
	captions := f.captions(f.scene)
	for index := 1; index < len(captions); index++ {
		if f.scene.AreDrawnAlike(captions[index-1], captions[index]) {
			return f.view.Failure(fault.AmbiguousMatch, "several fields have the label %s", f.target).
				Suggest("Give more of the label, or use a locator with nth.")
		}
	}
	return nil
}

func (f *fieldSearch) captions(scene *layout.Scene) []layout.Caption {
	if f.target.Locator == nil {
		return scene.Captions(f.label)
	}
	// The locator has already been looked up once without an error.
	if matches, _ := f.target.Locator.Find(scene.Frame); len(matches) == 1 {
		f.located = &matches[0]
	}
	return []layout.Caption{{Row: f.located.Row, Start: f.located.Col, End: f.located.End.Col}}
}

// findCaret looks for one of the carets in the field. If it finds one, it sets f.caption and f.caret.
func (f *fieldSearch) findCaret(scene *layout.Scene, carets []screen.Position) bool {
	for _, caption := range f.captions(scene) {
		for _, caret := range carets {
			if f.owns(scene, caption, caret) {
				f.caption = caption
				f.caret = caret
				f.caretScene = scene
				return true
			}
		}
	}
	return false
}

// owns takes a locator's match for the field itself if that is a text box, and else for the field's label.
func (f *fieldSearch) owns(scene *layout.Scene, caption layout.Caption, caret screen.Position) bool {
	match := f.located
	if match == nil || match.Element == nil || match.Element.Role != "textbox" {
		return scene.Owns(caption, caret)
	}
	return match.Covers(caret) || caret == match.End
}

// awaitCaret reports whether the caret is in the field. It waits for one that may be blinking.
func (f *fieldSearch) awaitCaret(ctx context.Context) (bool, error) {
	if !f.scene.Alternate && len(f.scene.Carets()) == 0 {
		// A prompt that draws no caret takes the keys if it is the last thing on the screen, or has the hidden cursor.
		for _, caret := range []screen.Position{f.scene.Cursor.Position, f.scene.EndOfOutput()} {
			isFound := f.findCaret(f.scene, []screen.Position{caret})
			if isFound && f.caption.Row == caret.Row {
				return true, nil
			}
		}
	}
	_, err := f.await(ctx, element.BlinkTime, func(now *layout.Scene) bool { return len(now.Carets()) > 0 })
	f.noteCarets()
	return f.findCaret(f.scene, f.scene.Carets()), err
}

func (f *fieldSearch) noteCarets() {
	if carets := f.scene.Carets(); len(carets) > 0 {
		f.lastCarets = carets
	}
}

// differs reports whether a scene shows another state than an earlier one, in which the carets were in some places.
// A caret that moves while it has blinked off changes only one cell, as a blink does.
func differs(scene, earlier *layout.Scene, earlierCarets []screen.Position) bool {
	carets := scene.Carets()
	hasCaretMoved := !containsAll(carets, earlierCarets) && !containsAll(earlierCarets, carets)
	return hasCaretMoved || !scene.Resembles(earlier)
}

func containsAll(places, wanted []screen.Position) bool {
	return !slices.ContainsFunc(wanted, func(place screen.Position) bool { return !slices.Contains(places, place) })
}

// keysToTry puts the keys first that lead towards the label. Some forms give Tab to their buttons alone, and move
// between their fields with the arrow keys.
func (f *fieldSearch) keysToTry() []key {
	if f.session.Mode().LineMode {
		return nil
	}
	carets, captions := f.scene.Carets(), f.captions(f.scene)
	isAbove := len(carets) > 0 && len(captions) > 0 && captions[len(captions)-1].Row < carets[0].Row
	switch {
	case isAbove && !f.scene.Alternate:
		return []key{backTab, up}
	case isAbove:
		return []key{backTab, up, tab, down}
	default:
		return []key{tab, down, backTab, up}
	}
}

// follow presses one key until the caret is in the field. If it never is, the keys are taken back.
func (f *fieldSearch) follow(ctx context.Context, next key) (bool, error) {
	first, firstCarets := f.scene, f.lastCarets
	var taken path
	for range maxStops {
		before, caretsBefore := f.scene, f.lastCarets
		hasChanged := func(after *layout.Scene) bool { return differs(after, before, caretsBefore) }
		changed, err := f.press(ctx, next, hasChanged)
		if err != nil {
			return false, err
		}
		f.noteCarets()
		isFound := f.findCaret(f.scene, f.scene.Carets())
		if isFound {
			return true, nil
		}
		if !changed {
			break
		}
		if !differs(f.scene, first, firstCarets) {
			return false, nil
		}
		taken.add(next)
		if f.hasStayedInControl(next, before) {
			break // The arrow key edits the field, or moves in a list.
		}
		found, err := f.awaitBlinkingCaret(ctx, before)
		if err != nil || found {
			return found, err
		}
	}
	return false, f.retrace(ctx, taken)
}

// hasStayedInControl reports whether a key is an arrow that has brought no caret to another row.
func (f *fieldSearch) hasStayedInControl(pressed key, before *layout.Scene) bool {
	then, now := before.Carets(), f.scene.Carets()
	hasChangedRow := len(now) > 0 && (len(then) == 0 || then[0].Row != now[0].Row)
	return pressed != tab && pressed != backTab && !hasChangedRow
}

// awaitBlinkingCaret waits after a change near the label, since the caret may have come and blinked off already.
func (f *fieldSearch) awaitBlinkingCaret(ctx context.Context, before *layout.Scene) (bool, error) {
	hasChanged := func(caption layout.Caption) bool { return f.scene.HasChangedAt(caption, before) }
	if !slices.ContainsFunc(f.captions(f.scene), hasChanged) {
		return false, nil
	}
	return f.awaitCaret(ctx)
}
