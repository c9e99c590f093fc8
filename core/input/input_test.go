package input_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

func TestKeys(t *testing.T) {
	applicationModes := screen.Modes{ApplicationCursor: true, ApplicationKeypad: true, Newline: true}
	for _, test := range []struct {
		name  string
		modes screen.Modes
		// keys maps spellings, with spaces between them, to their bytes.
		keys map[string]string
	}{
		{"plain", screen.Modes{}, map[string]string{
			"Enter enter RETURN Shift+Enter ctrl+m": "\r", "Tab ctrl+i": "\t", "Escape esc Ctrl+[": "\x1b",
			"Backspace BSpace": "\x7f", "Ctrl+Backspace": "\b", "Space": " ", "Ctrl+Space ctrl+@ ctrl+2": "\x00",
			"ctrl+c Ctrl-C C-c CONTROL+C ^C ctrl+shift+c": "\x03", `Ctrl+\`: "\x1c",
			"Ctrl+]": "\x1d", "ctrl+_ ctrl+/": "\x1f",
			"a": "a", "A shift+a": "A", "é": "é", "É": "É", "! shift+1": "!",
			"+ plus": "+", "-": "-", "^": "^", "ctrl+1": "1",
			"alt+x M-x meta+x": "\x1bx", "alt+X": "\x1bX", "alt++": "\x1b+",
			"alt+-": "\x1b-", "ctrl+alt+a": "\x1b\x01", "alt+enter": "\x1b\r",
			"Up ArrowUp": "\x1b[A", "down": "\x1b[B", "Right": "\x1b[C",
			"Left": "\x1b[D", "Home": "\x1b[H", "End": "\x1b[F",
			"Insert": "\x1b[2~", "Delete del": "\x1b[3~",
			"PageUp page_up page-up PgUp": "\x1b[5~", "PageDown NPage": "\x1b[6~",
			"Shift+Tab BTab": "\x1b[Z", "ctrl+Right": "\x1b[1;5C",
			"ctrl+alt+shift+Delete": "\x1b[3;8~", "shift+F1": "\x1b[1;2P",
			"F1": "\x1bOP", "F2": "\x1bOQ", "F3": "\x1bOR", "f4": "\x1bOS",
			"F5": "\x1b[15~", "F6": "\x1b[17~", "F7": "\x1b[18~",
			"F8": "\x1b[19~", "F9": "\x1b[20~", "F10": "\x1b[21~", "F11": "\x1b[23~", "F12": "\x1b[24~",
			"Numpad5": "5", "NumpadEnter": "\r",
		}},
		{"application modes", applicationModes, map[string]string{
			"Up": "\x1bOA", "Home": "\x1bOH", "shift+Up": "\x1b[1;2A", "Numpad5": "\x1bOu",
			"NumpadEnter": "\x1bOM", "5": "5", "Enter": "\r\n",
		}},
		{"modifyOtherKeys 1", screen.Modes{ModifyOtherKeys: 1}, map[string]string{
			"ctrl+c": "\x03", "alt+x": "\x1bx", "ctrl+1": "\x1b[27;5;49~",
			"shift+Enter": "\x1b[27;2;13~", "shift+tab ctrl+shift+tab": "\x1b[Z", "ctrl+Tab": "\x1b[27;5;9~",
			"A": "A", "@": "@", "alt+A": "\x1bA", "ctrl+shift+a": "\x01", "ctrl+@": "\x00", "ctrl+?": "\x1b[27;6;63~",
			"shift+Space": " ", "shift+Escape ctrl+Escape": "\x1b", "ctrl+Backspace": "\b",
			"ctrl+Enter": "\x1b[27;5;13~", "ctrl+alt+Enter": "\x1b\r", "ctrl+alt+Tab": "\x1b\t",
		}},
		{"modifyOtherKeys 2", screen.Modes{ModifyOtherKeys: 2}, map[string]string{
			"ctrl+c": "\x1b[27;5;99~", "ctrl+shift+c": "\x1b[27;6;67~", "alt+x": "\x1b[27;3;120~", "!": "!",
			"A shift+a": "\x1b[27;2;65~", "@": "\x1b[27;2;64~", "_": "\x1b[27;2;95~", "~": "\x1b[27;2;126~",
			"{": "\x1b[27;2;123~", "?": "?", ":": ":", "É": "É", "a": "a", "[": "[", "alt+!": "\x1b[27;4;33~",
			"ctrl+alt+shift+z": "\x1b[27;8;90~", "shift+Tab": "\x1b[Z", "ctrl+shift+Tab": "\x1b[27;6;9~",
			"shift+Escape": "\x1b[27;2;27~", "shift+Enter": "\x1b[27;2;13~", "shift+Backspace": "\x1b[27;2;127~",
			"ctrl+Backspace": "\b", "ctrl+shift+Backspace": "\x1b[27;6;8~",
			"shift+Space": "\x1b[27;2;32~", "Escape": "\x1b", "ctrl+Up": "\x1b[1;5A",
		}},
		{"kitty disambiguate", screen.Modes{KittyFlags: 1, ApplicationCursor: true}, map[string]string{
			"a": "a", "A": "A", "Enter": "\r", "Tab": "\t", "Backspace": "\x7f", "Escape": "\x1b[27u",
			"shift+Enter": "\x1b[13;2u", "shift+Tab": "\x1b[9;2u", "ctrl+c": "\x1b[99;5u", "ctrl+shift+c": "\x1b[99;6u",
			"super+k": "\x1b[107;9u", "Up": "\x1b[A", "ctrl+Up": "\x1b[1;5A",
			"F1": "\x1b[P", "F3": "\x1b[13~", "NumpadEnter": "\x1b[57414u",
		}},
		{"kitty events and alternates", screen.Modes{KittyFlags: 7}, map[string]string{
			"a": "a\x1b[97;1:3u", "Enter": "\r", "Up": "\x1b[A\x1b[1;1:3A", "Delete": "\x1b[3~\x1b[3;1:3~",
			"ctrl+!": "\x1b[49:33;6u\x1b[49:33;6:3u",
		}},
		{"kitty all keys with text", screen.Modes{KittyFlags: 1 | 8 | 16}, map[string]string{
			"a": "\x1b[97;;97u", "A": "\x1b[97;2;65u", "Enter": "\x1b[13u", "ctrl+a": "\x1b[97;5u",
		}},
	} {
		for spellings, want := range test.keys {
			for name := range strings.FieldsSeq(spellings) {
				key, err := input.ParseKey(name)
				if got := key.Encode(test.modes); err != nil || got != want {
					t.Errorf("%s: %s gives %q, %v; want %q", test.name, name, got, err, want)
				}
			}
		}
	}
}

func TestPastedTextCannotCloseItsBracket(t *testing.T) {
	got := input.Paste("a\n\x1b[20\x1b[201~1~b", screen.Modes{BracketedPaste: true})
	if want := "\x1b[200~a\r\x1b[20␛[201~1~b\x1b[201~"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestMouse(t *testing.T) {
	sgr := screen.Modes{Mouse: screen.MouseAny, MouseEncoding: screen.MouseSGR}
	arrows := screen.Modes{AlternateScroll: true}
	applicationArrows := screen.Modes{AlternateScroll: true, ApplicationCursor: true}
	arrowsAndMouse := screen.Modes{AlternateScroll: true, Mouse: screen.MouseClick}
	clicks := func(encoding screen.MouseEncoding) screen.Modes {
		return screen.Modes{Mouse: screen.MouseClick, MouseEncoding: encoding}
	}
	for _, test := range []struct {
		modes                screen.Modes
		mouse, want, refusal string
	}{
		{sgr, `"button": "right", "modifiers": ["ctrl"]`, "\x1b[<18;3;2M\x1b[<18;3;2m", ""},
		{sgr, `"count": 2`, "\x1b[<0;3;2M\x1b[<0;3;2m\x1b[<0;3;2M\x1b[<0;3;2m", ""},
		{sgr, `"action": "down", "button": "middle"`, "\x1b[<1;3;2M", ""},
		{sgr, `"action": "up"`, "\x1b[<0;3;2m", ""},
		{sgr, `"action": "move"`, "\x1b[<35;3;2M", ""},
		{sgr, `"action": "drag_move", "button": "right"`, "\x1b[<34;3;2M", ""},
		{clicks(screen.MouseSGR), `"action": "drag_move"`, "", "does not report"},
		{sgr, `"action": "wheel", "direction": "down", "count": 2`, "\x1b[<65;3;2M\x1b[<65;3;2M", ""},
		{sgr, `"action": "drag", "to_row": 4, "to_col": 5`, "\x1b[<0;3;2M\x1b[<32;6;5M\x1b[<0;6;5m", ""},
		{clicks(screen.MouseSGR), `"action": "drag", "to_row": 4, "to_col": 5`, "\x1b[<0;3;2M\x1b[<0;6;5m", ""},
		{screen.Modes{Mouse: screen.MousePress}, `"modifiers": ["alt"]`, "\x1b[M #\"", ""},
		{clicks(screen.MouseBytes), `"col": 200`, "\x1b[M \xe9\"\x1b[M#\xe9\"", ""},
		{clicks(screen.MouseUTF8), `"col": 200`, "\x1b[M é\"\x1b[M#é\"", ""},
		{clicks(screen.MouseURXVT), `"col": 200`, "\x1b[32;201;2M\x1b[35;201;2M", ""},
		{clicks(screen.MousePixels), `"action": "down"`, "\x1b[<0;25;30M", ""},
		{clicks(screen.MouseBytes), `"col": 250`, "", "reaches only"},
		{arrows, `"action": "wheel", "direction": "down", "count": 2`, "\x1b[B\x1b[B", ""},
		{arrows, `"action": "wheel", "direction": "left", "modifiers": ["ctrl"]`, "\x1b[D", ""},
		{applicationArrows, `"action": "wheel", "direction": "up"`, "\x1bOA", ""},
		{arrowsAndMouse, `"action": "wheel", "direction": "up"`, "\x1b[M`#\"", ""},
		{arrows, `"action": "wheel", "direction": "home"`, "", "wheel direction"},
		{arrows, `"action": "click"`, "", "has not turned the mouse on"},
		{sgr, `"action": "drag"`, "", "needs to_row and to_col"},
		{sgr, `"action": "wheel"`, "", "wheel direction"},
		{sgr, `"direction": "up"`, "", `needs the mouse action "wheel"`},
		{sgr, `"action": "clik"`, "", `did you mean "click"`},
	} {
		mouse := input.Mouse{Row: new(1), Col: new(2)}
		if err := json.Unmarshal([]byte("{"+test.mouse+"}"), &mouse); err != nil {
			t.Fatal(err)
		}
		got, err := mouse.Encode(test.modes, 300, 24)
		errorIsRight := err == nil
		if test.refusal != "" {
			errorIsRight = err != nil && strings.Contains(err.Error(), test.refusal)
		}
		if got != test.want || !errorIsRight {
			t.Errorf("%s gives %q, %v; want %q, %q", test.mouse, got, err, test.want, test.refusal)
		}
	}
}
