package render

import "github.com/tuiharness/tuiharness/core/screen"

// Patch is one filled area of a character that is drawn as a shape. It has either Rect or Polygon, in the pixels
// of a cell.
type Patch struct {
	// Rect has x, y, width and height.
	Rect []float64 `json:"rect,omitzero"`
	// Polygon has the x and y of each corner.
	Polygon [][2]float64 `json:"polygon,omitzero"`
	// Ink is 1 for the colour of the text, 0 for that of the background, and in between for a shade.
	Ink float64 `json:"ink"`
}

// IsShape reports whether a character is drawn as a shape, and not with a font.
func IsShape(char rune) bool { return shapeOf(char) != nil }

// Shape returns the patches of a character for which IsShape holds, in the order in which they are painted.
func Shape(char rune) []Patch {
	target := &patchCanvas{patches: []Patch{}}
	whiteOnBlack := pen{canvas: target, fg: screen.RGB(255, 255, 255), bg: screen.RGB(0, 0, 0)}
	shapeOf(char)(whiteOnBlack, char)
	return target.patches
}

// patchCanvas is a canvas that keeps what is drawn in white on black.
type patchCanvas struct{ patches []Patch }

func (c *patchCanvas) rect(x, y, width, height float64, color screen.Color) {
	if width > 0 && height > 0 {
		c.patches = append(c.patches, Patch{Rect: []float64{x, y, width, height}, Ink: inkOf(color)})
	}
}

func (c *patchCanvas) polygon(points []point, color screen.Color) {
	patch := Patch{Ink: inkOf(color)}
	for _, corner := range points {
		patch.Polygon = append(patch.Polygon, [2]float64{corner.x, corner.y})
	}
	c.patches = append(c.patches, patch)
}

// glyph is never called, because a shape has no glyphs.
func (*patchCanvas) glyph(float64, float64, screen.Cell, screen.Color) {}

func inkOf(grey screen.Color) float64 {
	level, _, _ := grey.Channels()
	return float64(level) / 255
}
