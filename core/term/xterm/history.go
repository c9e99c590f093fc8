package xterm

import "slices"

// chunkCells is the size of the blocks that history's cells are packed into.
const chunkCells = 1024

// history is the scrollback. It stores only the cells that were written, and once it is full it
// reuses the memory of the rows that drop out.
type history struct {
	limit int
	// pushed counts all rows ever added, and so numbers the top row of the viewport.
	pushed int
	// overflowed says that a row has been dropped for lack of room since the program last erased the history.
	overflowed bool

	// ring is a circular buffer that holds count rows, starting at the index oldest. It grows until it has room
	// for limit.
	ring          []storedRow
	oldest, count int
	// filling is the chunk that new rows go into, and spare holds the empty chunks that can be used again.
	filling *chunk
	spare   []*chunk
}

// storedRow is a row outside a grid. Its chunk is nil unless it is in the history.
type storedRow struct {
	cells   []cell
	chunk   *chunk
	wrapped bool
}

// chunk holds the cells of several rows. It can be reused when the last of those rows has been dropped.
type chunk struct {
	cells []cell
	rows  int
}

// at returns a row by its age: 0 is the oldest.
func (h *history) at(index int) *storedRow {
	index += h.oldest
	if index >= len(h.ring) {
		index -= len(h.ring)
	}
	return &h.ring[index]
}

// first returns the number of the oldest row.
func (h *history) first() int { return h.pushed - h.count }

func (h *history) push(cells []cell, wrapped bool) {
	h.pushed++
	switch {
	case h.limit == 0:
		h.overflowed = true
		return
	case h.count == h.limit:
		h.overflowed = true
		h.dropOldest()
	case h.count == len(h.ring):
		h.grow()
	}
	into := h.chunkWithRoom(len(cells))
	start := len(into.cells)
	into.cells = append(into.cells, cells...)
	into.rows++
	h.count++
	*h.at(h.count - 1) = storedRow{cells: into.cells[start:], chunk: into, wrapped: wrapped}
}

// grow doubles a full ring, up to the limit, and puts the oldest row first.
func (h *history) grow() {
	const smallestRing = 16
	grown := make([]storedRow, min(h.limit, max(smallestRing, 2*h.count)))
	copied := copy(grown, h.ring[h.oldest:])
	copy(grown[copied:], h.ring[:h.oldest])
	h.ring = grown
	h.oldest = 0
}

func (h *history) chunkWithRoom(cells int) *chunk {
	if h.filling != nil && len(h.filling.cells)+cells <= cap(h.filling.cells) {
		return h.filling
	}
	if last := len(h.spare) - 1; last >= 0 && cells <= cap(h.spare[last].cells) {
		h.filling = h.spare[last]
		h.spare = h.spare[:last]
	} else {
		h.filling = &chunk{cells: make([]cell, 0, max(cells, chunkCells))}
	}
	return h.filling
}

// release notes that one of a chunk's rows has gone.
func (h *history) release(owner *chunk) {
	owner.rows--
	if owner.rows == 0 {
		owner.cells = owner.cells[:0]
		if owner != h.filling {
			h.spare = append(h.spare, owner)
		}
	}
}

// pop takes the newest row back.
func (h *history) pop() *row {
	newest := h.at(h.count - 1)
	h.release(newest.chunk)
	h.count--
	h.pushed--
	return &row{cells: slices.Clip(slices.Clone(newest.cells)), wrapped: newest.wrapped}
}

func (h *history) dropOldest() {
	h.release(h.at(0).chunk)
	h.oldest++
	if h.oldest == len(h.ring) {
		h.oldest = 0
	}
	h.count--
}

// dropBefore forgets the rows whose numbers are below the given one.
func (h *history) dropBefore(number int) {
	if number >= h.pushed {
		*h = history{limit: h.limit, pushed: h.pushed}
	}
	if h.first() <= number {
		h.overflowed = false
	}
	for h.count > 0 && h.first() < number {
		h.dropOldest()
	}
}
