package layout

import (
	"cmp"
	"slices"
)

// Direction is a step on the screen, in rows and columns.
type Direction struct{ Rows, Cols int }

// Tracker learns how a program marks its current item, and follows that mark. Its zero value knows nothing.
//
// One step shows two items that swap their looks, but not which of them is now the current one. The tracker takes a
// feature for the mark only on evidence: it is a pointer, or it has moved on from where it had arrived, or it has gone
// the way of the key and then stopped. Only two items that a key toggles leave it to judge by emphasis.
type Tracker struct {
	// current has the marked segments, or is nil while that is not known.
	current []*Segment
	// isInRow says that the mark has last moved along a row, so that its neighbours there are other items.
	isInRow bool
	// marks are the features that have moved with the mark.
	marks []feature
	// undecided has the transfers of the last step, if it was not clear which of them is the mark.
	undecided []transfer
}

// IsInRow reports whether the mark has last moved along a row.
func (t *Tracker) IsInRow() bool { return t.isInRow }

// Current returns the marked item in a scene, or nil if the tracker is not sure of it.
func (t *Tracker) Current(scene *Scene) *Item {
	var segments []*Segment
	for _, segment := range t.current {
		if now := scene.Find(segment); now != nil {
			segments = append(segments, now)
		}
	}
	if len(segments) == 0 {
		return nil
	}
	return scene.markedItem(segments, t.isInRow)
}

// HasMoved reports whether anything has moved between two scenes that may be the mark.
func (t *Tracker) HasMoved(before, after *Scene) bool { return len(t.transfers(before, after)) > 0 }

// IsUnchanged reports whether the segments that the tracker watches are in a scene, and look as they did.
func (t *Tracker) IsUnchanged(scene *Scene) bool {
	watched := slices.Clone(t.current)
	for _, each := range t.undecided {
		watched = append(watched, each.to...)
	}
	return len(watched) > 0 && !slices.ContainsFunc(watched, func(segment *Segment) bool {
		now := scene.Find(segment)
		return now == nil || !now.LooksLike(segment)
	})
}

// Observe takes in what a key has done, and reports whether anything has moved that may be the mark.
func (t *Tracker) Observe(before, after *Scene, key Direction) bool {
	transfers := t.transfers(before, after)
	if len(transfers) == 0 {
		t.observeRest(after, key)
		return false
	}
	for _, isMark := range []func(transfer) bool{t.leavesCurrent, t.isKnownMark, isPointer, t.movesOn, t.togglesOn} {
		if proven := filter(transfers, isMark); len(proven) > 0 {
			t.follow(proven, transfers)
			return true
		}
	}
	t.current = nil
	t.undecided = transfers
	return true
}

// observeRest takes in a key that has moved nothing. If the same key has just moved something, then the mark is at
// the end of its list, and so is the one that went the way of the key.
func (t *Tracker) observeRest(scene *Scene, key Direction) {
	if !t.IsUnchanged(scene) {
		t.current = nil
		t.undecided = nil
		return
	}
	proven := filter(t.undecided, func(each transfer) bool {
		rows, cols := each.to[0].Row-each.from[0].Row, each.to[0].Start-each.from[0].Start
		isAlongKey := rows*key.Rows > 0 || rows == 0 && cols*key.Cols > 0
		return isAlongKey && each.emphasis > -strongEmphasis
	})
	if len(proven) > 0 {
		t.follow(proven, t.undecided)
	}
}

func (t *Tracker) transfers(before, after *Scene) []transfer {
	c := compare(before, after)
	transfers := c.transfers()
	if len(t.current) > 0 && after.Find(t.current[0]) == nil {
		// The list has turned a page, so only what has been learned can find the mark.
		for _, mark := range t.marks {
			to := withRestOfRows(scrolledIn(after, before, mark, t.current), c.gained[mark])
			to = after.withRestOfHighlight(to, onlyIn(after, before, mark))
			if len(bands(to)) == 1 && height(to) <= height(t.current)+1 {
				transfers = append(transfers, transfer{feature: mark, from: t.current, to: to})
			}
		}
	}
	if t.IsUnchanged(after) && t.current != nil {
		// While the mark rests, only a second mark counts, such as that of a dialog's buttons. Animations do not.
		return filter(transfers, func(each transfer) bool { return each.emphasis >= strongEmphasis })
	}
	return transfers
}

func (t *Tracker) leavesCurrent(each transfer) bool { return share(each.from, t.current) }

func (t *Tracker) isKnownMark(each transfer) bool {
	return slices.Contains(t.marks, each.feature) && each.emphasis > 0
}

func isPointer(each transfer) bool { return each.feature.isPointer() && each.emphasis > 0 }

// movesOn reports whether a feature has gone from a first item to a second, and now to a third. The looks of an
// ordinary item never do that: they always go to the item that the mark has left.
func (t *Tracker) movesOn(each transfer) bool {
	return slices.ContainsFunc(t.undecided, func(last transfer) bool {
		return last.feature == each.feature && share(last.to, each.from) && !share(last.from, each.to)
	})
}

// togglesOn reports whether a feature goes back and forth between two items, and clearly emphasises the one it is on.
func (t *Tracker) togglesOn(each transfer) bool {
	return each.emphasis >= clearEmphasis && slices.ContainsFunc(t.undecided, func(last transfer) bool {
		return share(last.to, each.from) && share(last.from, each.to)
	})
}

// follow moves the mark by the most emphatic of the proven transfers, and learns all that have gone the same way.
func (t *Tracker) follow(proven, all []transfer) {
	best := slices.MaxFunc(proven, func(a, b transfer) int {
		return cmp.Or(cmp.Compare(a.weight(), b.weight()), cmp.Compare(height(b.to), height(a.to)))
	})
	agreeing := filter(all, best.agreesWith)
	for _, each := range agreeing {
		if !slices.Contains(t.marks, each.feature) {
			t.marks = append(t.marks, each.feature)
		}
	}
	t.current = narrowest(agreeing)
	t.isInRow = best.from[0].Row == best.to[0].Row && !best.from[0].overlaps(best.to[0])
	t.undecided = nil
}

// agreesWith reports whether two transfers are of one mark: they concern the same segments, or two rows of an item.
func (t transfer) agreesWith(other transfer) bool {
	offset := other.to[0].Row - t.to[0].Row
	isNextRow := abs(offset) == 1 && other.from[0].Row-t.from[0].Row == offset && other.to[0].overlaps(t.to[0])
	isTall := abs(t.to[0].Row-t.from[0].Row) > 1
	hasSameEnds := share(other.to, t.to) && share(other.from, t.from)
	isOtherRowOfItem := isNextRow && isTall && !share(other.to, t.from)
	return hasSameEnds || isOtherRowOfItem
}

// weight ranks the cursor last, since a program that does not place it leaves it wherever it has drawn.
func (t transfer) weight() float64 {
	if t.feature.isCursor() {
		return min(t.emphasis, 0)
	}
	return t.emphasis
}

// narrowest returns the segments that transfers of one mark agree on. Some features reach further than the item: a
// group's heading may colour its members, and a table may shade the whole row of its current cell.
func narrowest(transfers []transfer) []*Segment {
	// A background or a glyph covers the item. A colour may be only that of its description.
	outlines := func(each transfer) bool { return each.feature.isFill() || each.feature.glyph != "" }
	outlining := filter(transfers, outlines)
	if len(outlining) == 0 {
		outlining = transfers
	}
	shortest := slices.MinFunc(outlining, func(a, b transfer) int {
		return cmp.Or(height(a.to)-height(b.to), a.to[0].Row-b.to[0].Row)
	}).to
	top, bottom := shortest[0].Row, shortest[len(shortest)-1].Row
	var union, filled []*Segment
	for _, each := range transfers {
		inRows := filter(each.to, func(segment *Segment) bool { return segment.Row >= top && segment.Row <= bottom })
		if each.feature.isFill() && len(inRows) > 0 && (filled == nil || len(inRows) < len(filled)) {
			filled = inRows
		}
		union = append(union, filter(inRows, func(segment *Segment) bool { return !includes(union, segment) })...)
	}
	if filled != nil {
		return filled
	}
	slices.SortFunc(union, CompareByPlace)
	return union
}
