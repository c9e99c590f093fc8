package input

import (
	"reflect"
	"testing"

	"github.com/tuiharness/tuiharness/core/screen"
)

func TestEveryKeyIsDecodedToOneWithTheSameBytes(t *testing.T) {
	names := []string{"a", "Z", "?", "é", "\\"}
	for name := range namedKeys {
		names = append(names, name)
	}
	allModes := []screen.Modes{
		{}, {ApplicationCursor: true, ApplicationKeypad: true}, {ModifyOtherKeys: 2}, {KittyFlags: 1}, {KittyFlags: 15},
	}
	for _, modes := range allModes {
		for _, name := range names {
			for _, prefix := range []string{"", "Ctrl+", "Alt+", "Shift+", "Ctrl+Alt+"} {
				key, _ := ParseKey(prefix + name)
				sent := key.Encode(modes)
				if name == "F3" && prefix != "" && modes.KittyFlags == 0 {
					continue // That is also a report of the cursor's position.
				}
				if modes.ModifyOtherKeys > 0 && (key.isKeypad() || name == "Backspace") {
					continue // These have the bytes of other keys.
				}
				again := ""
				for _, event := range new(Decoder).Decode(sent) {
					decoded, err := ParseKey(event.Key + event.Text)
					if err != nil {
						t.Fatalf("%s%s, %q: %+v", prefix, name, sent, event)
					}
					again += decoded.Encode(modes)
				}
				if again != sent {
					t.Errorf("%s%s in %+v: %q came back as %q", prefix, name, modes, sent, again)
				}
			}
		}
	}
}

func TestDecode(t *testing.T) {
	mouse := func(action, button, direction string, modifiers ...string) Event {
		return Event{Mouse: &Mouse{
			Action: action, Row: new(4), Col: new(2), Button: button, Direction: direction, Modifiers: modifiers,
		}}
	}
	for _, test := range []struct {
		name   string
		pieces []string
		want   []Event
	}{
		{"text", []string{"ls -l\r\x03"}, []Event{{Text: "ls -l"}, {Key: "Enter"}, {Key: "Ctrl+C"}}},
		{"escape", []string{"\x1b", "x", "\x1b[1~"}, []Event{{Key: "Escape"}, {Text: "x"}, {Key: "Home"}}},
		{"cut off", []string{"\xe6\x97", "\xa5\x1b[1;", "5A"}, []Event{{Text: "日"}, {Key: "Ctrl+Up"}}},
		{"paste", []string{"\x1b[200~a\r", "b\x1b[20", "1~c"}, []Event{{Paste: "a\nb"}, {Text: "c"}}},
		{"unknown", []string{"\x1b[99~\xff"}, []Event{{Unknown: "\x1b[99~"}, {Unknown: "\xff"}}},
		{"replies", []string{
			"\x1b[2;2R\x1b[?62;4c\x1b[>0;1;0c\x1b]11;rgb:0/0/0\a",
			"\x1bP>|x\x1b\\\x1b[?1u\x1b[?2026;2$y\x1b[0n\x1b[8;1;1t\x1b[I",
		}, nil},
		{"mouse", []string{
			"\x1b[<18;3;5M\x1b[<35;9;9M\x1b[<0;3;5m\x1b[<65;3;5M",
			"\x1b[M #%\x1b[M##%\x1b[32;3;5M",
		}, []Event{
			mouse("down", "right", "", "Ctrl"), mouse("up", "left", ""), mouse("wheel", "", "down"),
			mouse("down", "left", ""), mouse("up", "", ""), mouse("down", "left", ""),
		}},
	} {
		var decoder Decoder
		var got []Event
		for _, piece := range test.pieces {
			got = append(got, decoder.Decode(piece)...)
		}
		if !reflect.DeepEqual(got, test.want) {
			t.Errorf("%s: got %+v", test.name, got)
		}
	}
}
