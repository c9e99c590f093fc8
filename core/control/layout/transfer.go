package layout

import (
	"cmp"
	"slices"
)

// maxBands is in how many places a feature may arrive at once. A list and its preview are two, and more are stripes.
const maxBands = 2

// transfer says that a feature has left some segments and arrived at others. Each step of a mark makes transfers in
// both directions, since the item that it leaves gets the looks of an ordinary item back.
type transfer struct {
	feature feature
	// from is in the scene before the key, and to in the scene after it.
	from, to []*Segment
	// emphasis is how much more the feature makes a segment stand out than its absence does.
	emphasis float64
}

// change is the difference between two scenes.
type change struct {
	before, after *Scene
	// lost and gained have the segments that are in both scenes, by the features that they differ in.
	lost, gained map[feature][]*Segment
	// features has the keys of both maps in a fixed order.
	features []feature
}

func compare(before, after *Scene) *change {
	c := &change{before: before, after: after, lost: map[feature][]*Segment{}, gained: map[feature][]*Segment{}}
	for _, now := range after.Segments {
		then := before.Find(now)
		if then != nil && !then.LooksLike(now) {
			c.note(c.lost, then, now)
			c.note(c.gained, now, then)
		}
	}
	return c
}

// note files a segment under each feature that its other version lacks.
func (c *change) note(byFeature map[feature][]*Segment, segment, other *Segment) {
	for _, each := range segment.features {
		if other.has(each) {
			continue
		}
		byFeature[each] = append(byFeature[each], segment)
		if !slices.Contains(c.features, each) {
			c.features = append(c.features, each)
		}
	}
}

func (c *change) transfers() []transfer {
	var all []transfer
	for _, each := range c.features {
		from, to := c.lost[each], c.gained[each]
		switch {
		case len(to) == 0:
			to = scrolledIn(c.after, c.before, each, from)
			to = c.after.withRestOfHighlight(to, onlyIn(c.after, c.before, each))
		case len(from) == 0:
			// On a new page of a table, a cell may stay because its text is the same, while the rest of its row is new.
			from = withRestOfRows(scrolledIn(c.before, c.after, each, to), onlyIn(c.before, c.after, each))
			to = withRestOfRows(to, scrolledIn(c.after, c.before, each, from))
		default:
			to = withRestOfRows(to, scrolledIn(c.after, c.before, each, from))
		}
		all = append(all, c.transfersOf(each, from, to)...)
	}
	return all
}

// withRestOfRows returns some segments together with those others that are in the same rows, in reading order.
func withRestOfRows(some, others []*Segment) []*Segment {
	rest := filter(others, func(other *Segment) bool {
		isInSameRow := slices.ContainsFunc(some, func(segment *Segment) bool { return segment.Row == other.Row })
		return isInSameRow && !includes(some, other)
	})
	all := slices.Concat(some, rest)
	slices.SortFunc(all, CompareByPlace)
	return all
}

// withRestOfHighlight is like withRestOfRows, but adds only what one unbroken highlight joins to the segments.
func (s *Scene) withRestOfHighlight(some, others []*Segment) []*Segment {
	joined := filter(others, func(other *Segment) bool {
		return slices.ContainsFunc(some, func(segment *Segment) bool {
			from, to := min(segment.Start, other.Start), max(segment.End, other.End)
			return segment.Row == other.Row && s.hasOneFill(other.Row, from, to) && s.isHighlighted(other)
		})
	})
	return withRestOfRows(some, joined)
}

// onlyIn returns the segments with a feature that are in one scene and not in another.
func onlyIn(scene, other *Scene, wanted feature) []*Segment {
	return filter(scene.Segments, func(segment *Segment) bool {
		return other.Find(segment) == nil && segment.has(wanted)
	})
}

// scrolledIn returns the segments with a feature that are in one scene only, and in line with some known ones.
func scrolledIn(scene, other *Scene, wanted feature, known []*Segment) []*Segment {
	return filter(onlyIn(scene, other, wanted), func(segment *Segment) bool {
		return slices.ContainsFunc(known, func(each *Segment) bool {
			isNextInRow := each.Row == segment.Row && max(each.Start-segment.End, segment.Start-each.End) == 1
			return isNextInRow || each.Start == segment.Start || each.End == segment.End && len(known) > 1
		})
	})
}

// transfersOf makes a transfer for each band of rows in which a feature has arrived.
func (c *change) transfersOf(moved feature, from, to []*Segment) []transfer {
	arrivals := bands(to)
	if len(from) == 0 || len(arrivals) > maxBands {
		return nil
	}
	var all []transfer
	for _, band := range arrivals {
		origin := from
		if len(arrivals) > 1 {
			origin = filter(from, func(segment *Segment) bool { return slices.ContainsFunc(band, segment.overlaps) })
		}
		if len(origin) > 0 {
			all = append(all, transfer{feature: moved, from: origin, to: band, emphasis: c.emphasis(origin, band)})
		}
	}
	return all
}

// emphasis compares each end of a transfer with itself in the other scene, which cancels an item's own colours.
func (c *change) emphasis(from, to []*Segment) float64 {
	var sum, count float64
	if then := c.before.Find(to[0]); then != nil {
		sum += c.after.Emphasis(to[0]) - c.before.Emphasis(then)
		count++
	}
	if now := c.after.Find(from[0]); now != nil {
		sum += c.before.Emphasis(from[0]) - c.after.Emphasis(now)
		count++
	}
	return sum / max(count, 1)
}

// bands splits segments that are in reading order wherever a row is skipped.
func bands(segments []*Segment) [][]*Segment {
	var all [][]*Segment
	start := 0
	for index := range segments {
		if index+1 == len(segments) || segments[index+1].Row > segments[index].Row+1 {
			all = append(all, segments[start:index+1])
			start = index + 1
		}
	}
	return all
}

func height(segments []*Segment) int { return segments[len(segments)-1].Row - segments[0].Row + 1 }

// share reports whether two lists have a segment in common, though they may be of different scenes.
func share(some, others []*Segment) bool {
	return slices.ContainsFunc(some, func(segment *Segment) bool { return includes(others, segment) })
}

func includes(segments []*Segment, wanted *Segment) bool {
	return slices.ContainsFunc(segments, func(segment *Segment) bool { return segment.ID == wanted.ID })
}

// MovementTo returns the way that the most emphatic feature has gone between this scene and a later one.
func (s *Scene) MovementTo(later *Scene) (Direction, bool) {
	transfers := compare(s, later).transfers()
	if len(transfers) == 0 {
		return Direction{}, false
	}
	best := slices.MaxFunc(transfers, func(a, b transfer) int { return cmp.Compare(a.weight(), b.weight()) })
	return Direction{Rows: best.to[0].Row - best.from[0].Row, Cols: best.to[0].Start - best.from[0].Start}, true
}
