package explore

import (
	"iter"
	"math"
	"slices"
)

// place is a screen that has been seen.
type place struct {
	// worth says how much news it has brought.
	worth float64
	// tried has each move that was made here, with the number of times that it has led somewhere else than before.
	tried map[move]int
	// discoveries counts the new places that were found from here.
	discoveries int
	// echoes is the number of characters that were echoed, less those that were not. A place that an echo has led to
	// starts with the count of its origin.
	echoes int
	// exits lead to other places, in the order in which they were found.
	exits []edge
	// isExhausted says that every move has been tried here.
	isExhausted bool
}

type edge struct {
	move move
	to   *place
}

// promise falls as moves are tried, since the likeliest come first.
func (p *place) promise() float64 {
	const likelyMoves = 3
	if p.isExhausted {
		return 0
	}
	return p.worth / math.Sqrt(1+float64(len(p.tried))/likelyMoves)
}

// effort is the number of moves that a discovery has taken here.
func (p *place) effort() float64 { return float64(len(p.tried)+1) / float64(p.discoveries+1) }

// wants reports whether a move is still worth trying here. In a text field, one more letter is not.
func (p *place) wants(c choice) bool {
	const echoesOfAField = 3
	_, isTried := p.tried[c.move]
	isOneMoreLetter := p.echoes >= echoesOfAField && c.move.isCharacter() && c.weight < navigationWeight
	return !isTried && !isOneMoreLetter
}

func (p *place) noteEcho(made move, isEchoed bool) {
	switch {
	case !made.isCharacter() || made.text == " ": // A space shows only once something follows it.
	case isEchoed:
		p.echoes++
	default:
		p.echoes--
	}
}

func (p *place) leadsAway(next move) bool {
	return slices.ContainsFunc(p.exits, func(e edge) bool { return e.move == next })
}

// note records where a move has led this time. That is nil for the end of the program. A move whose effect depends on
// something that the screen does not show is no use for finding the way, so it is forgotten after a few surprises.
func (p *place) note(made move, to *place) {
	const mostSurprises = 2
	surprises := p.tried[made]
	index := slices.IndexFunc(p.exits, func(e edge) bool { return e.move == made })
	if index >= 0 && p.exits[index].to == to {
		return
	}
	if index >= 0 {
		surprises++
		p.exits = slices.Delete(p.exits, index, index+1)
	}
	p.tried[made] = surprises
	if to != nil && to != p && surprises <= mostSurprises {
		p.exits = append(p.exits, edge{move: made, to: to})
	}
}

// screenMap has the places, by the ids of their appearance.
type screenMap struct {
	places map[uint64]*place
	// entrance is where the program has last started.
	entrance *place
}

func (m *screenMap) size() int { return len(m.places) }

// route is a way to a place.
type route struct {
	to *place
	// restarts says that it begins at the entrance.
	restarts bool
	edges    []edge
}

const (
	// restartCost is what starting the program again costs, in moves.
	restartCost = 30
	// movesToHalve is the distance at which a place has half of its promise.
	movesToHalve = 12
)

// bestRoute returns the way to the place with the most promise for its distance. It has no place if none is left.
func (m *screenMap) bestRoute(here *place) route {
	onward, onwardScore := bestFrom(here, 0)
	afresh, afreshScore := bestFrom(m.entrance, restartCost)
	if afreshScore > onwardScore {
		afresh.restarts = true
		return afresh
	}
	return onward
}

// visit is a place that a breadth-first search has reached.
type visit struct {
	edge
	distance int
	previous *visit
}

// walk yields the places that can be reached from a start, with the nearest first.
func walk(start *place) iter.Seq[*visit] {
	return func(yield func(*visit) bool) {
		isQueued := map[*place]bool{start: true}
		for queue := []*visit{{edge: edge{to: start}}}; len(queue) > 0; queue = queue[1:] {
			current := queue[0]
			if !yield(current) {
				return
			}
			for _, exit := range current.to.exits {
				if !isQueued[exit.to] {
					isQueued[exit.to] = true
					queue = append(queue, &visit{edge: exit, distance: current.distance + 1, previous: current})
				}
			}
		}
	}
}

func bestFrom(start *place, cost int) (route, float64) {
	var best *visit
	bestScore := 0.0
	for current := range walk(start) {
		score := current.to.promise() / (1 + float64(cost+current.distance)/movesToHalve)
		if score > bestScore {
			best, bestScore = current, score
		}
	}
	return best.route(), bestScore
}

// movesTo returns the fewest known moves from the entrance to a place, or none if no way is known.
func (m *screenMap) movesTo(goal *place) []move {
	var moves []move
	for current := range walk(m.entrance) {
		if current.to == goal {
			for _, next := range current.route().edges {
				moves = append(moves, next.move)
			}
			break
		}
	}
	return moves
}

func (v *visit) route() route {
	if v == nil {
		return route{}
	}
	way := route{to: v.to}
	for ; v.previous != nil; v = v.previous {
		way.edges = append(way.edges, v.edge)
	}
	slices.Reverse(way.edges)
	return way
}
