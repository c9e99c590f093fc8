package render

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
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

// PNG draws a frame, with scale pixels for each of SVG's. font is a TrueType or OpenType file, or nil.
// Beside the picture, it returns the characters that no font has, which are drawn as empty boxes.
func PNG(frame *screen.Frame, theme *screen.Theme, scale int, font []byte) ([]byte, []string, error) {
	width, height := sizeOf(frame)
	width *= scale
	height *= scale
	if width*height > maxPixels {
		const format = "the picture would have %dx%d pixels; the limit is %d"
		err := fault.New(fault.LimitExceeded, format, width, height, maxPixels)
		return nil, nil, err.Suggest("Lower the scale, or give a region.")
	}
	fonts, err := loadFonts(font)
	if err != nil {
		return nil, nil, err
	}
	target := &pngCanvas{
		image: image.NewRGBA(image.Rect(0, 0, width, height)),
		scale: float64(scale),
		fonts: fonts,
		masks: map[glyphKey]*image.Alpha{},
	}
	paint(target, frame, theme)

	var file bytes.Buffer
	if err := png.Encode(&file, target.image); err != nil {
		return nil, nil, err
	}
	return file.Bytes(), target.missing, nil
}

// pngCanvas is a canvas that sets the pixels of an image.
type pngCanvas struct {
	image *image.RGBA
	scale float64
	fonts *fontSet
	// masks caches the glyphs that have been rasterised. It has nil for a character that no font has.
	masks   map[glyphKey]*image.Alpha
	missing []string
}

type glyphKey struct {
	text  string
	attrs screen.Attrs
}

func uniform(rgb screen.Color) image.Image {
	r, g, b := rgb.Channels()
	return image.NewUniform(color.RGBA{R: r, G: g, B: b, A: 0xff})
}

// pixel returns the pixel of the image at a place in the layout.
func (c *pngCanvas) pixel(x, y float64) image.Point {
	return image.Pt(int(math.Round(x*c.scale)), int(math.Round(y*c.scale)))
}

func (c *pngCanvas) rect(x, y, width, height float64, rgb screen.Color) {
	area := image.Rectangle{Min: c.pixel(x, y), Max: c.pixel(x+width, y+height)}
	draw.Draw(c.image, area, uniform(rgb), image.Point{}, draw.Src)
}

func (c *pngCanvas) newTile() *vector.Rasterizer {
	size := c.pixel(tileWidth, tileHeight)
	return vector.NewRasterizer(size.X, size.Y)
}

func maskOf(tile *vector.Rasterizer) *image.Alpha {
	mask := image.NewAlpha(tile.Bounds())
	tile.Draw(mask, mask.Bounds(), image.Opaque, image.Point{})
	return mask
}

// stamp paints a colour through a tile's mask, so that the corner inside the tile's margin is at x and y.
func (c *pngCanvas) stamp(mask *image.Alpha, x, y float64, rgb screen.Color) {
	area := mask.Bounds().Add(c.pixel(x-tileMarginX, y-tileMarginY))
	draw.DrawMask(c.image, area, uniform(rgb), image.Point{}, mask, image.Point{}, draw.Over)
}

func (c *pngCanvas) polygon(points []point, rgb screen.Color) {
	origin := pt(math.Floor(points[0].x), math.Floor(points[0].y))
	toTile := func(p point) (float32, float32) {
		x := p.x - origin.x + tileMarginX
		y := p.y - origin.y + tileMarginY
		return float32(x * c.scale), float32(y * c.scale)
	}
	tile := c.newTile()
	tile.MoveTo(toTile(points[0]))
	for _, p := range points[1:] {
		tile.LineTo(toTile(p))
	}
	tile.ClosePath()
	c.stamp(maskOf(tile), origin.x, origin.y, rgb)
}

func (c *pngCanvas) glyph(x, y float64, cell screen.Cell, rgb screen.Color) {
	if cell.Text == " " {
		return
	}
	key := glyphKey{text: cell.Text, attrs: cell.Style.Attrs & fontAttrs}
	mask, cached := c.masks[key]
	if !cached {
		mask = c.rasterise(cell)
		c.masks[key] = mask
	}
	if mask == nil {
		c.emptyBox(x, y, pixelWidth(cell), rgb)
		return
	}
	c.stamp(mask, x, y, rgb)
}

// rasterise returns the mask of a cell's text. If no font has it, it notes the text as missing and returns nil.
func (c *pngCanvas) rasterise(cell screen.Cell) *image.Alpha {
	tile := c.newTile()
	drawn := c.fonts.addOutlines(tile, cell, c.scale)
	if drawn {
		return maskOf(tile)
	}
	if !slices.Contains(c.missing, cell.Text) {
		c.missing = append(c.missing, cell.Text)
	}
	return nil
}

// emptyBox stands in for a missing character, in a cell that is room pixels wide.
func (c *pngCanvas) emptyBox(cellX, cellY, room float64, rgb screen.Color) {
	const insetX, insetY, height = 1, 3, 13
	x := cellX + insetX
	y := cellY + insetY
	width := room - 2*insetX
	c.rect(x, y, width, 1, rgb)
	c.rect(x, y+height-1, width, 1, rgb)
	c.rect(x, y, 1, height, rgb)
	c.rect(x+width-1, y, 1, height, rgb)
}
