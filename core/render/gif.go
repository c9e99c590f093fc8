package render

import (
	"bytes"
	"image"
	"image/draw"
	"image/gif"
	"math"
	"time"

	"github.com/tuiharness/tuiharness/core/screen"
)

// These are from the GIF89a specification.
const (
	// gifHeaderBytes is the length of the signature and the logical screen descriptor.
	gifHeaderBytes = 13
	gifTrailer     = 0x3b
	gifTimeUnit    = 10 * time.Millisecond
	// gifLoop is the application extension that has an animation repeat for ever.
	gifLoop = "\x21\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
)

const (
	// shortestGIFDelay is in gifTimeUnit. Browsers show a shorter picture for a tenth of a second.
	shortestGIFDelay = 2
	// gifShades is how many shades a glyph's edge has. With few, the colours of text fit a palette and compress well.
	gifShades = 6
)

// GIF is an animation that is being drawn. Each picture holds only the pixels that differ from the one before.
type GIF struct {
	theme  *screen.Theme
	canvas *rasterCanvas
	// shown has the pixels of latest, which is nil before the first picture.
	shown  *image.RGBA
	latest *screen.Frame
	// elapsed is the exact length so far, and written is that in whole units, so that rounding does not add up.
	elapsed time.Duration
	written int
	file    bytes.Buffer
}

// NewGIF starts an animation of frames that have the size of this one.
func NewGIF(frame *screen.Frame, theme *screen.Theme, scale int, fonts Fonts) (*GIF, error) {
	canvas, err := newRasterCanvas(frame, scale, fonts)
	if err != nil {
		return nil, err
	}
	canvas.shades = gifShades
	return &GIF{theme: theme, canvas: canvas, shown: image.NewRGBA(canvas.image.Bounds())}, nil
}

// Add draws the next picture.
func (g *GIF) Add(still Still) error {
	current := g.canvas.image
	band := g.repaint(still.Frame)
	changed := changedArea(g.shown, current, band)
	picture := differenceOf(g.shown, current, changed)
	draw.Draw(g.shown, changed, current, changed.Min, draw.Src)
	g.latest = still.Frame

	g.elapsed += still.Duration
	owed := int(g.elapsed/gifTimeUnit) - g.written
	delay := min(max(owed, shortestGIFDelay), math.MaxUint16)
	g.written += delay
	return g.write(picture, delay)
}

// repaint draws the rows that have changed, and returns the part of the image that it has drawn.
func (g *GIF) repaint(frame *screen.Frame) image.Rectangle {
	whole := g.canvas.image
	if g.latest == nil || g.latest.Palette != frame.Palette {
		paint(g.canvas, frame, g.theme)
		return whole.Bounds()
	}
	// A glyph may reach into the rows beside its own. So the band has one more row on each side, and the rows that
	// reach into the band are drawn too.
	from, to := ChangedRows(g.latest, frame)
	band := whole.Bounds()
	band.Min.Y = g.canvas.pixel(0, rowTop(from-1)).Y
	band.Max.Y = g.canvas.pixel(0, rowTop(to+1)).Y
	g.canvas.image = whole.SubImage(band).(*image.RGBA)
	paintRows(g.canvas, frame, g.theme, max(0, from-2), min(len(frame.Rows), to+2))
	g.canvas.image = whole
	return band.Intersect(whole.Bounds())
}

// changedArea returns the bounds of the pixels that differ within an area. They have at least one pixel, since a GIF
// has no empty picture.
func changedArea(before, after *image.RGBA, within image.Rectangle) image.Rectangle {
	var changed image.Rectangle
	for y := within.Min.Y; y < within.Max.Y; y++ {
		left, right := changedColumns(before, after, y, within.Min.X, within.Max.X)
		changed = changed.Union(image.Rect(left, y, right, y+1))
	}
	if changed.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return changed
}

// changedColumns narrows the pixels [left, right) of a row to those from the first to the last that differ.
func changedColumns(before, after *image.RGBA, y, left, right int) (int, int) {
	start, end := after.PixOffset(left, y), after.PixOffset(right, y)
	if bytes.Equal(before.Pix[start:end], after.Pix[start:end]) {
		return left, left
	}
	for before.RGBAAt(left, y) == after.RGBAAt(left, y) {
		left++
	}
	for before.RGBAAt(right-1, y) == after.RGBAAt(right-1, y) {
		right--
	}
	return left, right
}

// write encodes a picture as a file of its own, and appends that file's blocks. Package gif would need all pictures
// in memory at once to write an animation.
func (g *GIF) write(picture *image.Paletted, delay int) error {
	size := g.shown.Bounds().Size()
	var single bytes.Buffer
	err := gif.EncodeAll(&single, &gif.GIF{
		Image:    []*image.Paletted{picture},
		Delay:    []int{delay},
		Disposal: []byte{gif.DisposalNone},
		Config:   image.Config{Width: size.X, Height: size.Y},
	})
	if err != nil {
		return err
	}
	header := single.Next(gifHeaderBytes)
	if g.file.Len() == 0 {
		g.file.Write(header)
		g.file.WriteString(gifLoop)
	}
	g.file.Write(bytes.TrimSuffix(single.Bytes(), []byte{gifTrailer}))
	return nil
}

// Finish returns the file, and the characters that no font has.
func (g *GIF) Finish() (file []byte, missing []string) {
	g.file.WriteByte(gifTrailer)
	return g.file.Bytes(), g.canvas.missing
}
