package render

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"golang.org/x/image/vector"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
)

const maxPixels = 64 << 20

// A polygon or a glyph is rasterised in a tile. That has room for a wide character, and a margin of one cell on
// every side for what overhangs it.
const (
	tileMarginX = cellWidth
	tileMarginY = cellHeight
	tileWidth   = 2*cellWidth + 2*tileMarginX
	tileHeight  = cellHeight + 2*tileMarginY
)

// rasterCanvas is a canvas that sets the pixels of an image.
type rasterCanvas struct {
	image *image.RGBA
	scale int
	fonts *fontSet
	// shades, if set, is the number of steps from the background to the text's colour at the edge of a glyph.
	shades int
	// sprites caches the glyphs that have been rasterised. It has nil for a character that no font has.
	sprites map[glyphKey]*sprite
	missing []string
}

// newRasterCanvas returns a canvas of a frame's size, with scale pixels for each of the layout's.
func newRasterCanvas(frame *screen.Frame, scale int, fonts Fonts) (*rasterCanvas, error) {
	width, height := sizeOf(frame)
	width *= scale
	height *= scale
	if width*height > maxPixels {
		const format = "the picture would have %dx%d pixels; the limit is %d"
		err := fault.New(fault.LimitExceeded, format, width, height, maxPixels)
		return nil, err.Suggest("Lower the scale, or give a region.")
	}
	loaded, err := loadFonts(fonts)
	if err != nil {
		return nil, err
	}
	return &rasterCanvas{
		image:   image.NewRGBA(image.Rect(0, 0, width, height)),
		scale:   scale,
		fonts:   loaded,
		sprites: map[glyphKey]*sprite{},
	}, nil
}

type glyphKey struct {
	text  string
	width int
	attrs screen.Attrs
}

func uniform(rgb screen.Color) image.Image {
	r, g, b := rgb.Channels()
	return image.NewUniform(color.RGBA{R: r, G: g, B: b, A: 0xff})
}

// pixel returns the pixel of the image at a place in the layout.
func (c *rasterCanvas) pixel(x, y float64) image.Point {
	scale := float64(c.scale)
	return image.Pt(int(math.Round(x*scale)), int(math.Round(y*scale)))
}

func (c *rasterCanvas) rect(x, y, width, height float64, rgb screen.Color) {
	area := image.Rectangle{Min: c.pixel(x, y), Max: c.pixel(x+width, y+height)}
	draw.Draw(c.image, area, uniform(rgb), image.Point{}, draw.Src)
}

func newTile(scale int) *vector.Rasterizer {
	return vector.NewRasterizer(tileWidth*scale, tileHeight*scale)
}

func maskOf(tile *vector.Rasterizer) *image.Alpha {
	mask := image.NewAlpha(tile.Bounds())
	tile.Draw(mask, mask.Bounds(), image.Opaque, image.Point{})
	// Most of a tile is empty, and need not be drawn for each cell.
	var inked image.Rectangle
	for index, coverage := range mask.Pix {
		if coverage > 0 {
			x, y := index%mask.Stride, index/mask.Stride
			inked = inked.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	return mask.SubImage(inked).(*image.Alpha)
}

// stamp draws a sprite so that the corner inside its tile's margin is at x and y.
func (c *rasterCanvas) stamp(drawn *sprite, x, y float64, rgb screen.Color) {
	corner := c.pixel(x-tileMarginX, y-tileMarginY)
	if mask := drawn.mask; mask != nil {
		draw.DrawMask(c.image, mask.Rect.Add(corner), uniform(rgb), image.Point{}, mask, mask.Rect.Min, draw.Over)
	}
	if colored := drawn.colored; colored != nil {
		draw.Draw(c.image, colored.Rect.Add(corner), colored, colored.Rect.Min, draw.Over)
	}
}

// reduceShades rounds a mask, which may be nil, to the canvas's number of shades.
func (c *rasterCanvas) reduceShades(mask *image.Alpha) {
	if mask == nil || c.shades == 0 {
		return
	}
	step := 0xff / float64(c.shades-1)
	for index, coverage := range mask.Pix {
		mask.Pix[index] = uint8(math.Round(math.Round(float64(coverage)/step) * step))
	}
}

func (c *rasterCanvas) polygon(points []point, rgb screen.Color) {
	origin := pt(math.Floor(points[0].x), math.Floor(points[0].y))
	toTile := func(p point) (float32, float32) {
		x := p.x - origin.x + tileMarginX
		y := p.y - origin.y + tileMarginY
		return float32(x * float64(c.scale)), float32(y * float64(c.scale))
	}
	tile := newTile(c.scale)
	tile.MoveTo(toTile(points[0]))
	for _, p := range points[1:] {
		tile.LineTo(toTile(p))
	}
	tile.ClosePath()
	mask := maskOf(tile)
	c.reduceShades(mask)
	c.stamp(&sprite{mask: mask}, origin.x, origin.y, rgb)
}

func (c *rasterCanvas) glyph(x, y float64, cell screen.Cell, rgb screen.Color) {
	if cell.Text == " " {
		return
	}
	key := glyphKey{text: cell.Text, width: cell.Width, attrs: cell.Style.Attrs & fontAttrs}
	drawn, cached := c.sprites[key]
	if !cached {
		drawn = c.rasterise(cell)
		c.sprites[key] = drawn
	}
	if drawn == nil {
		c.emptyBox(x, y, pixelWidth(cell), rgb)
		return
	}
	c.stamp(drawn, x, y, rgb)
}

// rasterise returns the sprite of a cell's text. If no font has it, it notes the text as missing and returns nil.
func (c *rasterCanvas) rasterise(cell screen.Cell) *sprite {
	if drawn := c.fonts.draw(cell, c.scale); drawn != nil {
		c.reduceShades(drawn.mask)
		return drawn
	}
	if !slices.Contains(c.missing, cell.Text) {
		c.missing = append(c.missing, cell.Text)
	}
	return nil
}

// emptyBox stands in for a missing character, in a cell that is room pixels wide.
func (c *rasterCanvas) emptyBox(cellX, cellY, room float64, rgb screen.Color) {
	const insetX, insetY, height = 1, 3, 13
	x := cellX + insetX
	y := cellY + insetY
	width := room - 2*insetX
	c.rect(x, y, width, 1, rgb)
	c.rect(x, y+height-1, width, 1, rgb)
	c.rect(x, y, 1, height, rgb)
	c.rect(x+width-1, y, 1, height, rgb)
}
