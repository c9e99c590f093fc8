package control

import (
	"context"
	"slices"

	"github.com/tuiharness/tuiharness/core/control/layout"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

// erase empties the field, one line at a time.
func (f *filler) erase(ctx context.Context) error {
	if f.session.Mode().LineMode {
		return f.pressBlindly(ctx, eraseLine)
	}
	// Blank lines change only other rows than the caret's. So does a counter, which must not keep this going.
	blankLines := 0
	for blankLines < len(f.scene.Rows) {
		before := f.scene
		mayHaveMore, err := f.eraseToLineEnd(ctx)
		if err != nil || !mayHaveMore {
			return err
		}
		switch {
		case f.scene.RowText(f.caret.Row) != before.RowText(f.caret.Row):
			blankLines = 0
		case f.scene.HasChangedSince(before):
			blankLines++
		default:
			return nil
		}
	}
	return nil
}

// eraseToLineEnd erases all up to the end of the caret's line, and reports whether the field may hold more.
func (f *filler) eraseToLineEnd(ctx context.Context) (bool, error) {
	wasEmpty := seemsEmpty(f.scene, f.caret)
	if err := f.moveToLineEnd(ctx); err != nil {
		return false, err
	}
	hasJoined, err := f.joinNextLine(ctx)
	if err != nil {
		return false, err
	}
	f.expectsNoEffect = wasEmpty
	if err := f.eraseBackwards(ctx); err != nil {
		return false, err
	}
	return hasJoined || f.hasTextAhead(), nil
}

// moveToLineEnd presses End, and then Right for a field that has no End key. Right is pressed only towards text, since
// at the end of a field it may move the focus.
func (f *filler) moveToLineEnd(ctx context.Context) error {
	if err := f.pressBlindly(ctx, end); err != nil {
		return err
	}
	f.followCaret()
	for f.hasTextAhead() && f.keys < maxKeys {
		hasStepped, err := f.stepRight(ctx)
		if err != nil || !hasStepped {
			return err
		}
	}
	return nil
}

func (f *filler) hasTextAhead() bool {
	return f.scene.HasTextAt(f.caret) && !seemsEmpty(f.scene, f.caret)
}

// stepRight reports whether Right has passed one character. If the caret has jumped, it may have left the field, and
// is taken back.
func (f *filler) stepRight(ctx context.Context) (bool, error) {
	const widestCharacter = 2
	from := f.caret
	hasMoved, err := f.edit(ctx, right)
	if err != nil || !hasMoved {
		return false, err
	}
	distance := f.caret.Col - from.Col
	if f.caret.Row == from.Row && distance >= 0 && distance <= widestCharacter {
		return true, nil
	}
	_, err = f.edit(ctx, left)
	return false, err
}

// joinNextLine presses Delete at the end of a line, and reports whether that has had an effect. Nothing on the screen
// tells a field's further lines from the text below the field.
func (f *filler) joinNextLine(ctx context.Context) (bool, error) {
	before := f.scene
	f.expectsNoEffect = true
	hasJoined, err := f.press(ctx, deleteKey, func(after *layout.Scene) bool { return after.HasChangedSince(before) })
	f.expectsNoEffect = false
	f.followCaret()
	if err != nil || hasJoined {
		return hasJoined, err
	}
	// Blank lines are joined without a change on the screen.
	for range f.scene.BlankRowsInBox(f.caret) {
		if err := f.pressBlindly(ctx, deleteKey); err != nil {
			return false, err
		}
	}
	f.followCaret()
	return f.scene.HasChangedSince(before), nil
}

// eraseBackwards presses Backspace until it has no effect.
func (f *filler) eraseBackwards(ctx context.Context) error {
	for f.keys < maxKeys {
		hasErased, err := f.edit(ctx, backspace)
		f.expectsNoEffect = false
		if err != nil {
			return err
		}
		if !hasErased && !f.scene.IsScrolledField(f.caret) {
			return nil
		}
	}
	return f.view.Failure(fault.AssertionFailed, "the field %s is not empty after %d keys", f.target, maxKeys).
		Suggest("Clear it with the program's own key first.")
}

// edit presses a key, and reports whether it has moved the caret or changed the caret's row.
func (f *filler) edit(ctx context.Context, name key) (bool, error) {
	before := f.scene
	isNew := func(caret screen.Position) bool { return caret != f.caret && !slices.Contains(before.Carets(), caret) }
	hasEdited, err := f.press(ctx, name, func(after *layout.Scene) bool {
		return slices.ContainsFunc(after.Carets(), isNew) || after.RowText(f.caret.Row) != before.RowText(f.caret.Row)
	})
	f.followCaret()
	return hasEdited, err
}
