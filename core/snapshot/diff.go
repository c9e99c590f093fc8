package snapshot

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Diff returns the differences row by row, with "-" for s and "+" for actual, or "" if there are none.
func (s Snapshot) Diff(actual Snapshot) string {
	var lines []string
	if s.size != actual.size {
		lines = append(lines, "- size "+s.size, "+ size "+actual.size)
	}
	for index := range max(len(s.rows), len(actual.rows)) {
		if want, got := s.row(index), actual.row(index); want != got {
			lines = append(lines, fmt.Sprintf("- %2d |%s", index, want), fmt.Sprintf("+ %2d |%s", index, got))
		}
	}
	for _, style := range s.stylesNotIn(actual) {
		lines = append(lines, "- "+stylePrefix+style)
	}
	for _, style := range actual.stylesNotIn(s) {
		lines = append(lines, "+ "+stylePrefix+style)
	}
	// A file without the line does not say whose its stars are, so either kind matches it.
	if got := cmp.Or(actual.secretRows, noRows); s.secretRows != "" && s.secretRows != got {
		lines = append(lines, "- "+secretsPrefix+s.secretRows, "+ "+secretsPrefix+got)
	}
	return strings.Join(lines, "\n")
}

// row returns "" for the blank rows at the bottom, which a snapshot leaves out.
func (s Snapshot) row(index int) string {
	if index < len(s.rows) {
		return s.rows[index]
	}
	return ""
}

func (s Snapshot) stylesNotIn(other Snapshot) []string {
	sorted := slices.Sorted(slices.Values(other.styles))
	var missing []string
	for _, style := range s.styles {
		if _, found := slices.BinarySearch(sorted, style); !found {
			missing = append(missing, style)
		}
	}
	return missing
}
