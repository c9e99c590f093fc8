package render

import (
	"image"
	"image/color"
)

const (
	// transparentIndex is the entry of a picture's palette that leaves a pixel as it was.
	transparentIndex = 0
	maxOpaqueColors  = 255
)

// differenceOf returns the picture that turns an area of one image into that of another. Each row is transparent up to
// its first change and after its last. Holes in between would compress worse than the text itself does.
func differenceOf(before, after *image.RGBA, area image.Rectangle) *image.Paletted {
	counts := countColors(after, area)
	palette, indexes := paletteFor(counts)
	picture := image.NewPaletted(area, palette)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		left, right := changedColumns(before, after, y, area.Min.X, area.Max.X)
		// Most pixels are like their neighbours, which saves looking them up.
		var previous color.RGBA
		index := uint8(transparentIndex)
		for x := left; x < right; x++ {
			if pixel := after.RGBAAt(x, y); pixel != previous {
				previous = pixel
				index = indexes[pixel]
			}
			picture.SetColorIndex(x, y, index)
		}
	}
	return picture
}

// colorCount says how many runs of pixels have a colour.
type colorCount struct {
	color color.RGBA
	runs  int
}

// countColors returns an area's colours in the order in which they first appear.
func countColors(source *image.RGBA, area image.Rectangle) []colorCount {
	var counts []colorCount
	places := map[color.RGBA]int{}
	var previous color.RGBA
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			pixel := source.RGBAAt(x, y)
			if pixel == previous {
				continue
			}
			previous = pixel
			if _, known := places[pixel]; !known {
				places[pixel] = len(counts)
				counts = append(counts, colorCount{color: pixel})
			}
			counts[places[pixel]].runs++
		}
	}
	return counts
}

// paletteFor returns a palette, and the entry for each colour. If there are too many colours, it merges ever less
// similar ones into the commonest of them.
func paletteFor(counts []colorCount) (color.Palette, map[color.RGBA]uint8) {
	for step := uint8(1); ; step++ {
		if palette, indexes := mergeColors(counts, step); palette != nil {
			return palette, indexes
		}
	}
}

// mergeColors gives one entry to all colours in the same cube, whose sides are step long. It returns nil if they
// still do not fit.
func mergeColors(counts []colorCount, step uint8) (color.Palette, map[color.RGBA]uint8) {
	palette := color.Palette{transparentIndex: color.RGBA{}}
	indexes := map[color.RGBA]uint8{}
	byCube := map[[3]uint8]uint8{}
	var mostRuns [maxOpaqueColors + 1]int
	for _, next := range counts {
		cube := [3]uint8{next.color.R / step, next.color.G / step, next.color.B / step}
		index, known := byCube[cube]
		if !known {
			if len(byCube) == maxOpaqueColors {
				return nil, nil
			}
			index = uint8(len(palette))
			byCube[cube] = index
			palette = append(palette, next.color)
		}
		if next.runs > mostRuns[index] {
			mostRuns[index] = next.runs
			palette[index] = next.color
		}
		indexes[next.color] = index
	}
	return palette, indexes
}
