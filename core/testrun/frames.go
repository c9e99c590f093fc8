package testrun

import (
	"slices"

	"github.com/tuiharness/tuiharness/core/screen"
)

const (
	pointerBytes = 8
	// maxSharedSessions bounds the sessions whose latest frames a frameSharer remembers.
	maxSharedSessions = 64
)

// frameSharer has each frame of a session share its rows with the one before. The emulator does that for the rows that
// were not written to, but many programs draw the whole screen again for each key.
type frameSharer struct{ latest map[*Member]sharedFrame }

// sharedFrame is a frame as the session gave it, and as the trace keeps it.
type sharedFrame struct{ given, kept *screen.Frame }

// share returns the frame to keep, which has no history, and the bytes that it adds.
func (s *frameSharer) share(member *Member, frame *screen.Frame) (*screen.Frame, int) {
	previous, known := s.latest[member]
	if frame == nil {
		return nil, 0
	}
	if frame == previous.given {
		return previous.kept, 0
	}
	var earlier []*screen.Row
	if known {
		earlier = previous.kept.Rows
	}
	kept := *frame
	kept.History = nil
	kept.Rows = slices.Clone(frame.Rows)
	size := pointerBytes * len(kept.Rows)
	for index, row := range kept.Rows {
		if same := findRow(earlier, index, row); same != nil {
			kept.Rows[index] = same
		} else {
			size += row.Size()
		}
	}
	if s.latest == nil || len(s.latest) > maxSharedSessions {
		s.latest = map[*Member]sharedFrame{}
	}
	s.latest[member] = sharedFrame{given: frame, kept: &kept}
	return &kept, size
}

// findRow returns the one of rows that equals row, or nil. It starts at the same place, from which a row that has
// scrolled up is not far.
func findRow(rows []*screen.Row, start int, row *screen.Row) *screen.Row {
	for offset := range rows {
		candidate := rows[(start+offset)%len(rows)]
		if candidate.Equal(row) {
			return candidate
		}
	}
	return nil
}

func sizeOf(rows []*screen.Row) int {
	size := 0
	for _, row := range rows {
		size += row.Size()
	}
	return size
}
