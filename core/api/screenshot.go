package api

import (
	"cmp"

	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/picture"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

func init() { register("screenshot", "Draw the screen as text, ANSI, SVG or PNG.", screenshot) }

const (
	maxScale        = 4
	maxWindowPixels = 1000
)

// ScreenshotParams are the parameters of screenshot.
type ScreenshotParams struct {
	Target
	PictureParams
}

// PictureParams say how to draw a screen.
type PictureParams struct {
	// Format is the kind of picture.
	Format string `json:"format" enum:"text,ansi,svg,png" otherwise:"that of the path's extension, or else text"`
	// Path is a file to save the picture to.
	Path string `json:"path" format:"path"`
	// Theme has the colours to draw in.
	Theme string `json:"theme" enum:"dark,light" otherwise:"the session's"`
	// Region is the part of the screen to draw.
	Region *param.Region `json:"region" otherwise:"the whole screen"`
	// Foreground replaces the theme's colour of text.
	Foreground *param.Color `json:"foreground" otherwise:"the theme's"`
	// Background replaces the theme's background.
	Background *param.Color `json:"background" otherwise:"the theme's"`
	DrawingParams
}

// DrawingParams are the options that pictures and animations share.
type DrawingParams struct {
	// Scale enlarges a PNG or a GIF, from 1 to 4 times.
	Scale *int `json:"scale" otherwise:"1"`
	// Font is a font file for a PNG or a GIF. A monospace font replaces the bundled one, and any other fills its gaps.
	Font string `json:"font" format:"path"`
	// BundledFonts keeps a PNG or a GIF from using the installed fonts, so that it has the same pixels everywhere.
	BundledFonts bool `json:"bundled_fonts"`
	// Cursor draws the cursor if the program shows it.
	Cursor bool `json:"cursor" default:"true"`
	// Window puts an SVG in a window.
	Window *WindowParams `json:"window"`
}

// WindowParams put a picture in a window. The lengths are in pixels.
type WindowParams struct {
	// TitleBar draws a title bar with its buttons.
	TitleBar bool `json:"title_bar"`
	// Title is the text in the title bar.
	Title string `json:"title"`
	// Padding is the space around the screen.
	Padding int `json:"padding" default:"10"`
	// Radius rounds the window's corners.
	Radius int `json:"radius" default:"8"`
	// FontSize scales the picture so that its text has this size.
	FontSize *float64 `json:"font_size" otherwise:"unscaled"`
	// FontFamily is a CSS list of fonts.
	FontFamily string `json:"font_family" otherwise:"common monospace fonts"`
}

// Picture is a drawn screen.
type Picture struct {
	// Format is the kind of picture.
	Format string `json:"format" enum:"text,ansi,svg,png"`
	// Text is the picture in any format but PNG.
	Text string `json:"text,omitzero"`
	// Base64 is the picture as a PNG.
	Base64 []byte `json:"base64,omitzero"`
	// Missing lists the characters of a PNG that no font has.
	Missing []string `json:"missing,omitzero"`
}

// Save writes the picture to a file.
func (p *Picture) Save(path string) error {
	if p.Format == picture.PNG {
		return picture.Save(path, p.Base64)
	}
	return picture.Save(path, []byte(p.Text))
}

// FormatOf returns the picture format that goes with a file's extension.
func FormatOf(path string) (string, error) { return picture.FormatOf(path) }

func screenshot(c *call, p *ScreenshotParams) (*Picture, error) {
	view, err := c.Session.View(0)
	if err != nil {
		return nil, err
	}
	return p.take(view.Frame, c.Theme)
}

// take draws a frame, in the given theme unless the parameters name another.
func (p *PictureParams) take(frame *screen.Frame, theme *screen.Theme) (*Picture, error) {
	options, optionsErr := p.options(p.Theme, theme)
	region, regionErr := p.Region.Resolve()
	if err := cmp.Or(optionsErr, regionErr); err != nil {
		return nil, err
	}
	options.Format = p.Format
	options.Path = p.Path
	options.Region = region
	options.Foreground = screen.Color(param.Or(p.Foreground, 0))
	options.Background = screen.Color(param.Or(p.Background, 0))
	taken, err := picture.Take(frame, options)
	if err != nil {
		return nil, err
	}
	if taken.Format == picture.PNG {
		return &Picture{Format: taken.Format, Base64: taken.Data, Missing: taken.Missing}, nil
	}
	return &Picture{Format: taken.Format, Text: string(taken.Data)}, nil
}

// options has the theme with the given name or, if that is "", the given theme.
func (p *DrawingParams) options(themeName string, theme *screen.Theme) (picture.Options, error) {
	var themeErr error
	if themeName != "" {
		theme, themeErr = fault.LookUp(screen.Themes, "theme", themeName)
	}
	window, windowErr := p.Window.resolve()
	scaleErr := decode.InRange("scale", param.Or(p.Scale, 1), 1, maxScale)
	options := picture.Options{
		Theme:        theme,
		HideCursor:   !p.Cursor,
		Scale:        param.Or(p.Scale, 0),
		FontPath:     p.Font,
		BundledFonts: p.BundledFonts,
		Window:       window,
	}
	return options, cmp.Or(themeErr, windowErr, scaleErr)
}

// resolve returns nil for an absent window.
func (p *WindowParams) resolve() (*render.Window, error) {
	if p == nil {
		return nil, nil
	}
	window := &render.Window{
		TitleBar:   p.TitleBar,
		Title:      p.Title,
		Padding:    float64(p.Padding),
		Radius:     float64(p.Radius),
		FontSize:   param.Or(p.FontSize, render.DefaultFontSize),
		FontFamily: p.FontFamily,
	}
	return window, cmp.Or(
		decode.InRange("padding", p.Padding, 0, maxWindowPixels),
		decode.InRange("radius", p.Radius, 0, maxWindowPixels),
		decode.InRange("font_size", int(window.FontSize), 1, maxWindowPixels),
	)
}
