package tuiharness_test

import "testing"

func TestTextBytesAndKeys(t *testing.T) {
	f := newFixture(t)
	id := f.echoing("")
	f.ok(f.client.Type(t.Context(), id, "Enter"))
	f.ok(f.client.Input(t.Context(), id, "\xe9"))
	f.ok(f.client.Press(t.Context(), id, "Up", "Ctrl+A"))
	f.ok(f.client.PressRepeat(t.Context(), id, 2, "a", "b"))
	for _, count := range []int{0, 10_001} {
		wantCode(t, f.client.PressRepeat(t.Context(), id, count, "x"), "VALIDATION_ERROR")
	}
	f.received(id, "EnterM-i^[[A^Aabab")
}

func TestTheMouse(t *testing.T) {
	f := newFixture(t)
	id := f.echoing(`\033[?1003;1006h`)
	f.ok(f.client.MouseClick(t.Context(), id, 2, 9, "right"))
	f.ok(f.client.MouseMove(t.Context(), id, 3, 4))
	f.received(id, "^[[<2;10;3M^[[<2;10;3m^[[<35;5;4M")
}

// menu has two items. An arrow key, which is three bytes, moves to the second, and one more byte confirms it.
const menu = `stty raw -echo
printf '\033[?25l\033[36m> Tea\033[m\r\n  Milk'
head -c 3 >/dev/null
printf '\033[H\033[2J  Tea\r\n\033[36m> Milk\033[m'
head -c 1 >/dev/null
printf '\033[H\033[2Jchose the second'
exec cat`

func TestChoose(t *testing.T) {
	f := newFixture(t)
	id := f.script(menu, "Milk")
	f.ok(f.client.Choose(t.Context(), id, "Milk", patient))
	f.shows(f.waitFor(id, "chose"), "chose the second")
}
