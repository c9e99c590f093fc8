//go:build unix

package tuitest_test

import "testing"

func TestFillCheckAndUncheck(t *testing.T) {
	t.Parallel()
	needDialog(t)
	term := script(t, `printf 'Name: '; read name
		toppings=$(dialog --stdout --checklist Toppings 10 40 2 ham Ham on onions Onions off)
		echo "$name wants $toppings."`)
	term.Fill("Name", "Ada")
	term.Press("Enter")
	term.Check("Onions")
	if !term.GetByText("Ham").IsShown() || term.GetByText("Olives").IsShown() {
		t.Errorf("IsShown is wrong about this screen:\n%s", term.Text())
	}
	term.GetByText("Ham").Uncheck()
	term.Press("Enter")
	term.WaitFor("Ada wants onions.")
}
