package element

import (
	"github.com/tuiharness/tuiharness/core/element/layout"
	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	// maxSwitchWidth is the most columns that a switch has inside its frame.
	maxSwitchWidth = 12
	// minSliderWidth tells a slider from a caret.
	minSliderWidth = 2
	// sliderEnds are the ends of a slider that is on its way.
	sliderEnds = "▏▎▍▌▋▊▉"
)

// switchOn reads Textual's switch, a bevelled box with nothing but a slider in reverse video. It is on if the slider
// is at the right.
func (d *detector) switchOn(l *layout.Line) (isOn, isSwitch bool) {
	inside := l.WholeRect()
	hasText := d.CountOf(inside, " "+sliderEnds) < inside.Width
	if !l.Pane.Bevelled || inside.Width > maxSwitchWidth || hasText {
		return false, false
	}
	isSlider := func(c layout.Cell) bool { return c.Has(screen.Reverse) || !c.Blank() }
	middle := inside.Col + inside.Width/2
	left := d.Count(layout.RowRect(l.Row, inside.Col, middle), isSlider)
	right := d.Count(layout.RowRect(l.Row, middle, inside.Right()), isSlider)
	return right > left, left+right >= minSliderWidth
}
