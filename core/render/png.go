package render

import (
	"bytes"
	"image/png"

	"github.com/tuiharness/tuiharness/core/screen"
)

// PNG draws a frame, with scale pixels for each of SVG's. Beside the picture, it returns the characters that no font
// has, which are drawn as empty boxes.
func PNG(frame *screen.Frame, theme *screen.Theme, scale int, fonts Fonts) ([]byte, []string, error) {
	target, err := newRasterCanvas(frame, scale, fonts)
	if err != nil {
		return nil, nil, err
	}
	paint(target, frame, theme)

	var file bytes.Buffer
	if err := png.Encode(&file, target.image); err != nil {
		return nil, nil, err
	}
	return file.Bytes(), target.missing, nil
}
