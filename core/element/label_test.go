package element_test

import "testing"

func TestTheLabelBesideABoxedField(t *testing.T) {
	for before, want := range map[[3]string]string{
		{"Age", "   ", "   "}:          "Age",
		{"      ", "Age:  ", "      "}: "Age",
		{"One   ", "Two   ", "Three "}: "",
	} {
		drawn := before[0] + "▊▔▔▔▔▔▔▔▔▎\n" + before[1] + "▊  36    ▎\n" + before[2] + "▊▁▁▁▁▁▁▁▁▎"
		got := detect(fullScreen + hideCursor + drawn)
		if len(got) != 1 || got[0].Label != want {
			t.Errorf("%q: got %v, want one field with the label %q", before, got, want)
		}
	}
}
