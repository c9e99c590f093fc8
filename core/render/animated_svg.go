package render

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/screen"
)

// AnimatedSVG is an animation that is being drawn. It stores each distinct row once, however often and wherever it
// shows, and moves it into place with SMIL. A viewer without SMIL shows the last picture.
type AnimatedSVG struct {
	theme  *screen.Theme
	latest *screen.Frame
	// elapsed is the length of the pictures so far.
	elapsed time.Duration
	// drawings caches the markup of the latest picture's rows, which the next one mostly shares.
	drawings map[*screen.Row]string

	// pieces are in the order of their first appearance, and byMarkup finds them again. A drawing has as many pieces
	// as it has ever had places at once.
	pieces   []*piece
	byMarkup map[string][]*piece
	// placed has the pieces of the latest picture.
	placed map[*piece]bool
}

// layer orders the pieces from the back to the front.
type layer int

const (
	backgroundLayer layer = iota
	rowLayer
	cursorLayer
)

// piece is a drawing that is moved about.
type piece struct {
	layer  layer
	markup string
	moves  []move
}

type move struct {
	at time.Duration
	to point
}

// offstage is where a piece waits while it is not shown.
var offstage = pt(0, -99999)

func (p *piece) moveTo(place point, at time.Duration) {
	if len(p.moves) == 0 && at > 0 {
		p.moves = append(p.moves, move{to: offstage})
	}
	if len(p.moves) == 0 || p.place() != place {
		p.moves = append(p.moves, move{at: at, to: place})
	}
}

func (p *piece) place() point { return p.moves[len(p.moves)-1].to }

// NewAnimatedSVG starts an animation.
func NewAnimatedSVG(theme *screen.Theme) *AnimatedSVG {
	return &AnimatedSVG{theme: theme, byMarkup: map[string][]*piece{}}
}

// Add draws the next picture.
func (a *AnimatedSVG) Add(still Still) {
	frame := still.Frame
	theme := a.theme.With(frame.Palette)
	if a.latest != nil && a.latest.Palette != frame.Palette {
		clear(a.drawings)
	}
	placedBefore := a.placed
	a.placed = map[*piece]bool{}

	a.place(backgroundLayer, svgOf(func(target canvas) { paintBackground(target, frame, theme) }), point{})
	a.placeRows(frame.Rows, theme)
	if cursor := frame.Cursor; cursor.Visible {
		style := frame.Rows[cursor.Row].StyleAt(cursor.Col)
		markup := svgOf(func(target canvas) { paintCursor(target, screen.Position{}, style, theme) })
		a.place(cursorLayer, markup, pt(float64(cursor.Col*cellWidth), float64(cursor.Row*cellHeight)))
	}
	for earlier := range placedBefore {
		if !a.placed[earlier] {
			earlier.moveTo(offstage, a.elapsed)
		}
	}
	a.latest = frame
	a.elapsed += still.Duration
}

func (a *AnimatedSVG) placeRows(rows []*screen.Row, theme *screen.Theme) {
	drawings := map[*screen.Row]string{}
	for index, row := range rows {
		markup, cached := a.drawings[row]
		if !cached {
			markup = svgOf(func(target canvas) { paintCells(target, []*screen.Row{row}, 0, theme) })
		}
		drawings[row] = markup
		if markup != "" {
			a.place(rowLayer, markup, pt(0, float64(index*cellHeight)))
		}
	}
	a.drawings = drawings
}

// place shows a drawing, with a piece that this picture has not used yet.
func (a *AnimatedSVG) place(in layer, markup string, at point) {
	isFree := func(candidate *piece) bool { return !a.placed[candidate] }
	index := slices.IndexFunc(a.byMarkup[markup], isFree)
	if index < 0 {
		added := &piece{layer: in, markup: markup}
		index = len(a.byMarkup[markup])
		a.byMarkup[markup] = append(a.byMarkup[markup], added)
		a.pieces = append(a.pieces, added)
	}
	chosen := a.byMarkup[markup][index]
	chosen.moveTo(at, a.elapsed)
	a.placed[chosen] = true
}

// Finish returns the file. window may be nil.
func (a *AnimatedSVG) Finish(window *Window) string {
	slices.SortStableFunc(a.pieces, func(p, q *piece) int { return cmp.Compare(p.layer, q.layer) })
	var body strings.Builder
	for _, next := range a.pieces {
		fmt.Fprintf(&body, `<g transform="translate(%s)">`+"\n", coordinates(next.place()))
		if len(next.moves) > 1 {
			a.writeMoves(&body, next.moves)
		}
		body.WriteString(next.markup + "</g>\n")
	}
	if window != nil {
		return window.around(body.String(), a.latest, a.theme)
	}
	return svgAround(body.String(), a.latest)
}

func (a *AnimatedSVG) writeMoves(body *strings.Builder, moves []move) {
	// The times are parts of the whole length, with enough digits to tell two milliseconds apart.
	digits := len(strconv.FormatInt(a.elapsed.Milliseconds(), 10))
	var places, times []string
	for _, next := range moves {
		places = append(places, coordinates(next.to))
		times = append(times, strconv.FormatFloat(next.at.Seconds()/a.elapsed.Seconds(), 'f', digits, 64))
	}
	const element = `<animateTransform attributeName="transform" calcMode="discrete" dur="%dms" ` +
		`repeatCount="indefinite" values="%s" keyTimes="%s"/>` + "\n"
	fmt.Fprintf(body, element, a.elapsed.Milliseconds(), strings.Join(places, ";"), strings.Join(times, ";"))
}

func coordinates(p point) string { return fmt.Sprintf("%.0f %.0f", p.x, p.y) }
