package element

// none is the index or the column of something that was not found.
const none = -1

// oddOneOut returns the index of the only value that differs from all the others, or none.
// Fewer than three values have no majority, so they are compared with usual.
func oddOneOut[T comparable](values []T, usual T) int {
	if len(values) > 2 {
		usual = values[2]
		if values[0] == values[1] {
			usual = values[0]
		}
	}
	odd := none
	for index, value := range values {
		if value == usual {
			continue
		}
		if odd != none {
			return none
		}
		odd = index
	}
	return odd
}

// mapSlice returns the result of convert for each value.
func mapSlice[From, To any](values []From, convert func(From) To) []To {
	converted := make([]To, len(values))
	for index, value := range values {
		converted[index] = convert(value)
	}
	return converted
}

// all reports whether every value passes a test.
func all[T any](values []T, test func(T) bool) bool {
	for _, value := range values {
		if !test(value) {
			return false
		}
	}
	return true
}

// count returns how many values pass a test.
func count[T any](values []T, test func(T) bool) int {
	passed := 0
	for _, value := range values {
		if test(value) {
			passed++
		}
	}
	return passed
}

func abs(n int) int { return max(n, -n) }
