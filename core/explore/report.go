package explore

import (
	"fmt"
	"strings"
)

// Report is the result of explore.
type Report struct {
	// Failure is null if nothing was found.
	Failure *Failure `json:"failure"`
	// Inputs counts the inputs of the search, without those of shrinking.
	Inputs int `json:"inputs"`
	// Screens counts the different screens that were seen.
	Screens int `json:"screens"`
	// Starts counts the starts of the program during the search.
	Starts int `json:"starts"`
	// Seed repeats this run.
	Seed int64 `json:"seed"`
	// Test is the path of the test that was written for the failure. It is absent if none was.
	Test string `json:"test,omitzero"`
	// Summary says all of this in a form for people.
	Summary string `json:"summary"`
}

var headings = map[string]string{crash: "A crash", hang: "A hang", forbidden: "Forbidden text"}

func (r *Report) summarise() string {
	figures := fmt.Sprintf("Inputs: %d. Screens: %d. Starts: %d. Seed: %d.", r.Inputs, r.Screens, r.Starts, r.Seed)
	if r.Failure == nil {
		return "No crash, hang or forbidden text was found.\n" + figures
	}
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s.\n\n", headings[r.Failure.Kind], r.Failure.Detail)
	if len(r.Failure.Steps) == 0 {
		text.WriteString("It takes no input.\n")
	}
	for index, step := range r.Failure.Steps {
		fmt.Fprintf(&text, "%3d. %v\n", index+1, step)
	}
	if !r.Failure.Repeats {
		text.WriteString("These steps did not fail again when they were replayed.\n")
	}
	text.WriteString("\n")
	for line := range strings.SplitSeq(r.Failure.Screen, "\n") {
		fmt.Fprintf(&text, "  | %s\n", line)
	}
	if r.Test != "" {
		figures += "\nThe test in " + r.Test + " fails until this is fixed."
	}
	return text.String() + "\n" + figures
}
