package render

import (
	"math"

	"github.com/go-text/typesetting/font"
)

// transform is an affine map. It takes x to xx*x + xy*y + dx, and y to yx*x + yy*y + dy.
type transform struct {
	xx, xy, dx float64
	yx, yy, dy float64
}

func translation(x, y float64) transform { return transform{xx: 1, dx: x, yy: 1, dy: y} }

func scaling(x, y float64) transform { return transform{xx: x, yy: y} }

func rotation(radians float64) transform {
	sin, cos := math.Sincos(radians)
	return transform{xx: cos, xy: -sin, yx: sin, yy: cos}
}

// after returns the transform that applies first and then t.
func (t transform) after(first transform) transform {
	return transform{
		xx: t.xx*first.xx + t.xy*first.yx,
		xy: t.xx*first.xy + t.xy*first.yy,
		dx: t.xx*first.dx + t.xy*first.dy + t.dx,
		yx: t.yx*first.xx + t.yy*first.yx,
		yy: t.yx*first.xy + t.yy*first.yy,
		dy: t.yx*first.dx + t.yy*first.dy + t.dy,
	}
}

// around returns t with its origin at a point.
func (t transform) around(x, y float64) transform {
	return translation(x, y).after(t).after(translation(-x, -y))
}

func (t transform) apply(p font.SegmentPoint) (x, y float32) {
	fromX, fromY := float64(p.X), float64(p.Y)
	return float32(t.xx*fromX + t.xy*fromY + t.dx), float32(t.yx*fromX + t.yy*fromY + t.dy)
}
