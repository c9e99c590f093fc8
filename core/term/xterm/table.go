package xterm

import (
	"iter"
	"slices"
)

// The bounds on what cells refer to. Past them, a character gets no further marks, and text gets no link.
const (
	maxClusters     = 1 << 16
	maxClusterBytes = 64
	maxLinks        = 1 << 13
	maxLinkBytes    = 2048
)

// table gives strings small ids, from 1, so that cells need no pointers.
type table struct {
	limit int
	ids   map[string]uint32
	texts []string
	// free holds the ids that a sweep has taken back.
	free []uint32
	// misses counts the new strings since the last sweep.
	misses int
}

func (t *table) text(id uint32) string {
	if id == 0 {
		return ""
	}
	return t.texts[id-1]
}

// intern returns the id of text, or 0 if the table is full of strings that are in use.
func (t *table) intern(text []byte, inUse func() iter.Seq[uint32]) uint32 {
	if id, ok := t.ids[string(text)]; ok {
		return id
	}
	t.misses++
	// A sweep reads every cell, so it is worth it only after many new strings.
	if len(t.ids) == t.limit && t.misses > t.limit/4 {
		t.sweep(inUse())
	}
	id := t.allocateID()
	if id == 0 {
		return 0
	}
	if t.ids == nil {
		t.ids = map[string]uint32{}
	}
	t.texts[id-1] = string(text)
	t.ids[t.texts[id-1]] = id
	return id
}

// allocateID returns an id that is not in use, or 0 if there is none.
func (t *table) allocateID() uint32 {
	if last := len(t.free) - 1; last >= 0 {
		id := t.free[last]
		t.free = t.free[:last]
		return id
	}
	if len(t.texts) < t.limit {
		t.texts = append(t.texts, "")
		return uint32(len(t.texts))
	}
	return 0
}

// sweep frees every id that is not in use.
func (t *table) sweep(inUse iter.Seq[uint32]) {
	used := make([]bool, len(t.texts)+1)
	for id := range inUse {
		used[id] = true
	}
	for index, text := range t.texts {
		if !used[index+1] {
			delete(t.ids, text)
			t.texts[index] = ""
			t.free = append(t.free, uint32(index+1))
		}
	}
	t.misses = 0
}

// references yields the id that each of the terminal's cells refers to.
func (t *Terminal) references(idOf func(cell) uint32) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		for _, cells := range t.allCells() {
			for _, each := range cells {
				if !yield(idOf(each)) {
					return
				}
			}
		}
	}
}

// allCells returns the rows of the history and of both screens. The pens can hold a link too, so they are included
// as one more row.
func (t *Terminal) allCells() [][]cell {
	pens := []cell{{pen: t.pen}, {pen: t.main.saved.pen}, {pen: t.alternate.saved.pen}}
	rows := [][]cell{pens}
	for index := range t.history.count {
		rows = append(rows, t.history.at(index).cells)
	}
	for _, row := range slices.Concat(t.main.grid, t.alternate.grid) {
		rows = append(rows, row.cells)
	}
	return rows
}

func (t *Terminal) clustersInUse() iter.Seq[uint32] {
	return t.references(func(c cell) uint32 {
		if c.char&clusterFlag == 0 {
			return 0
		}
		return c.char & charMask
	})
}

func (t *Terminal) linksInUse() iter.Seq[uint32] {
	return t.references(func(c cell) uint32 { return uint32(c.link) })
}
