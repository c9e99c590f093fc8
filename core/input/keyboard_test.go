package input_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

func TestKeysGoDownRepeatAndComeUp(t *testing.T) {
	for _, test := range []struct {
		kittyFlags  int
		steps, want string
	}{
		{0, "+Up +Up -Up", "^[A|^[A|"},
		{0, "+Shift +a -Shift -a +a", "|A|||a"},
		{1, "+Escape +Escape -Escape", "^[27u|^[27u|"},
		{3, "+Up +Up -Up +Up", "^[A|^[1;1:2A|^[1;1:3A|^[A"},
		{3, "+w +w -w +Enter -Enter +Ctrl", "w|w|^[119;1:3u|\r||"},
		{11, "+Ctrl +c +c -Ctrl -c", "^[57442;5u|^[99;5u|^[99;5:2u|^[57442;1:3u|^[99;1:3u"},
	} {
		var keyboard input.Keyboard
		var sent []string
		for step := range strings.FieldsSeq(test.steps) {
			eventOf := keyboard.Down
			if step[0] == '-' {
				eventOf = keyboard.Up
			}
			event, err := eventOf(step[1:])
			if err != nil {
				t.Fatal(err)
			}
			data := event.Encode(screen.Modes{KittyFlags: test.kittyFlags})
			sent = append(sent, strings.ReplaceAll(data, "\x1b", "^"))
			keyboard.Apply(event)
		}
		if !slices.Equal(sent, strings.Split(test.want, "|")) {
			t.Errorf("%s with the flags %d: got %q, want %q", test.steps, test.kittyFlags, sent, test.want)
		}
	}
}
