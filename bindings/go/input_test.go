package tuiharness_test

import (
	"os/exec"
	"strings"
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
)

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

func TestDragAndWheel(t *testing.T) {
	f := newFixture(t)
	id := f.echoing(`\033[?1002;1006h`)
	f.ok(f.client.MouseDrag(t.Context(), id, 0, 0, 0, 1))
	f.ok(f.client.MouseWheel(t.Context(), id, 3, 4, "down"))
	f.received(id, "^[[<0;1;1M^[[<32;2;1M^[[<0;2;1m^[[<65;5;4M")
}

func TestPasteAndSubmit(t *testing.T) {
	f := newFixture(t)
	id := f.echoing("")
	must(f.client.Wait(t.Context(), id, sdk.WaitRawMode(), patient))
	f.ok(f.client.Paste(t.Context(), id, "a\nb"))
	f.ok(f.client.Submit(t.Context(), id, "hunter2", sdk.WithSecret()))
	f.ok(f.client.Type(t.Context(), id, "cd", sdk.WithDelay(1)))
	f.received(id, "a^Mbhunter2^Mcd")
	_, err := f.client.Wait(t.Context(), id, sdk.WaitText("never"), sdk.WithTimeout(0))
	wantCode(t, err, "TIMEOUT")
	if strings.Contains(err.Error(), "hunter2") {
		t.Errorf("the error shows the secret: %v", err)
	}
}

func TestFillCheckAndUncheck(t *testing.T) {
	if _, err := exec.LookPath("dialog"); err != nil {
		t.Skip("dialog is not installed")
	}
	f := newFixture(t)
	id := f.script(`printf 'Name: '; read name
		toppings=$(dialog --stdout --checklist Toppings 10 40 2 ham Ham on onions Onions off)
		echo "$name wants $toppings."`, "Name:")
	if filled := must(f.client.Fill(t.Context(), id, "Name", "Ada", patient)); filled.Verified != "text" {
		t.Errorf("the result is %+v", filled)
	}
	f.ok(f.client.Press(t.Context(), id, "Enter"))
	must(f.client.Check(t.Context(), id, "Onions", patient))
	must(f.client.Uncheck(t.Context(), id, "Ham", patient))
	f.ok(f.client.Press(t.Context(), id, "Enter"))
	f.waitFor(id, "Ada wants onions.")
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
