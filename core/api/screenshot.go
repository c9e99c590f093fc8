package api

import (
	"cmp"
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

const maxScale = 4

// PictureParams say how to draw a screen.
type PictureParams struct {
	// Format is text, ansi, svg or png. The default follows Path's extension, or else is text.
	Format string  `json:"format"`
	Path   string  `json:"path"`
	Theme  string  `json:"theme"`
	Region *Region `json:"region"`
	// Scale and Font, the path of a font file, are for PNG.
	Scale *int   `json:"scale"`
	Font  string `json:"font"`
	// Cursor, if false, leaves the cursor out. Foreground and Background replace the theme's.
	Cursor     *bool  `json:"cursor"`
	Foreground *Color `json:"foreground"`
	Background *Color `json:"background"`
	// Window is for SVG.
	Window *WindowParams `json:"window"`
}

// WindowParams put a picture in a window. The lengths are in pixels.
type WindowParams struct {
	TitleBar bool   `json:"title_bar"`
	Title    string `json:"title"`
	// Padding is 10 by default, and Radius 8.
	Padding    *int     `json:"padding"`
	Radius     *int     `json:"radius"`
	FontSize   *float64 `json:"font_size"`
	FontFamily string   `json:"font_family"`
}

func (p *WindowParams) resolve() (render.Window, error) {
	const defaultPadding, defaultRadius, maxPixels = 10, 8, 1000
	padding, radius, size := valueOr(p.Padding, defaultPadding), valueOr(p.Radius, defaultRadius), valueOr(p.FontSize, render.DefaultFontSize)
	return render.Window{
			TitleBar: p.TitleBar, Title: p.Title, Padding: float64(padding), Radius: float64(radius), FontSize: size, FontFamily: p.FontFamily,
		}, cmp.Or(
			inRange("padding", padding, 0, maxPixels), inRange("radius", radius, 0, maxPixels), inRange("font_size", int(size), 1, maxPixels),
		)
}

// Picture is a drawn screen.
type Picture struct {
	Format string `json:"format"`
	Text   string `json:"text,omitzero"`
	// Base64 holds a PNG, and Missing the characters in it that no font has.
	Base64  []byte   `json:"base64,omitzero"`
	Missing []string `json:"missing,omitzero"`
}

// ScreenshotParams are the parameters of screenshot.
type ScreenshotParams struct {
	Target
	PictureParams
}

func screenshot(c *call, p *ScreenshotParams) (*Picture, error) {
	view, err := c.session.View(0)
	if err != nil {
		return nil, err
	}
	return p.draw(view.Frame, c.theme)
}

var formatsByExtension = map[string]string{"": "text", ".txt": "text", ".ans": "ansi", ".ansi": "ansi", ".svg": "svg", ".png": "png"}

// FormatOf returns the picture format that goes with a file's extension.
func FormatOf(path string) (string, error) {
	format, err := fault.LookUp(formatsByExtension, "file type", strings.ToLower(filepath.Ext(path)))
	if err != nil {
		return "", fault.From(err).Suggest("End the path in .txt, .ansi, .svg or .png.")
	}
	return format, nil
}

// Save writes the picture to a file.
func (p *Picture) Save(path string) error {
	return files.Write("the screenshot", path, append([]byte(p.Text), p.Base64...), sharedFile)
}

func (p *PictureParams) draw(frame *screen.Frame, theme *screen.Theme) (picture *Picture, err error) {
	picture = &Picture{Format: p.Format}
	if p.Format == "" {
		if picture.Format, err = FormatOf(p.Path); err != nil {
			return nil, err
		}
	}
	if p.Theme != "" {
		if theme, err = fault.LookUp(screen.Themes, "theme", p.Theme); err != nil {
			return nil, err
		}
	}
	theme, frame = new(*theme), new(*frame)
	theme.Foreground = theme.Resolve(screen.Color(valueOr(p.Foreground, 0)), theme.Foreground)
	theme.Background = theme.Resolve(screen.Color(valueOr(p.Background, 0)), theme.Background)
	frame.Cursor.Visible = frame.Cursor.Visible && valueOr(p.Cursor, true)
	region, err := p.Region.resolve()
	if err == nil {
		frame, err = cropTo(frame, region)
	}
	if err == nil {
		err = p.render(picture, frame, theme)
	}
	if err == nil && p.Path != "" {
		err = picture.Save(p.Path)
	}
	return picture, err
}

func (p *PictureParams) render(picture *Picture, frame *screen.Frame, theme *screen.Theme) (err error) {
	if p.Window != nil && picture.Format != "svg" {
		return fault.New(fault.Validation, "window goes only with the format svg")
	}
	switch picture.Format {
	case "png":
		var font []byte
		if p.Font != "" {
			font, err = files.Read("the font", p.Font)
		}
		scale := valueOr(p.Scale, 1)
		if err = cmp.Or(err, inRange("scale", scale, 1, maxScale)); err == nil {
			picture.Base64, picture.Missing, err = render.PNG(frame, theme, scale, font)
		}
		return err
	case "svg":
		if p.Window == nil {
			picture.Text = render.SVG(frame, theme)
		} else if window, err := p.Window.resolve(); err == nil {
			picture.Text = render.WindowSVG(frame, theme, window)
		} else {
			return err
		}
	case "ansi":
		picture.Text = render.ANSI(frame)
	case "text":
		picture.Text = render.Text(frame)
	default:
		return fault.Unknown(fault.Validation, "format", picture.Format, []string{"text", "ansi", "svg", "png"})
	}
	if p.Font != "" || p.Scale != nil {
		return fault.New(fault.Validation, "font and scale go only with the format png")
	}
	return nil
}

func cropTo(frame *screen.Frame, region *screen.Region) (*screen.Frame, error) {
	if region == nil {
		return frame, nil
	}
	if err := frame.CheckRegion(region); err != nil {
		return nil, err
	}
	return frame.Cropped(*region), nil
}
