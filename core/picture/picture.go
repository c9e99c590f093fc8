// Package picture takes a screenshot or makes an animation: it chooses the format, the frames and the fonts, has
// package render draw them, and saves the file.
package picture

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/files"
	"github.com/tuiharness/tuiharness/core/render"
	"github.com/tuiharness/tuiharness/core/screen"
)

// The formats of a picture.
const (
	Text = "text"
	ANSI = "ansi"
	SVG  = "svg"
	PNG  = "png"
	// GIF is only for animations.
	GIF = "gif"
)

var (
	formats            = []string{Text, ANSI, SVG, PNG}
	formatsByExtension = map[string]string{
		"":      Text,
		".txt":  Text,
		".ans":  ANSI,
		".ansi": ANSI,
		".svg":  SVG,
		".png":  PNG,
	}
)

// FormatOf returns the format that goes with a file's extension.
func FormatOf(path string) (string, error) {
	format, err := fault.LookUp(formatsByExtension, "file type", strings.ToLower(filepath.Ext(path)))
	if err != nil {
		return "", fault.From(err).Suggest("End the path in .txt, .ansi, .svg or .png.")
	}
	return format, nil
}

// Options say how to draw a frame.
type Options struct {
	// Format is taken from Path if it is "".
	Format string
	// Path is the file to save the picture to, or "".
	Path  string
	Theme *screen.Theme
	// Foreground and Background replace the theme's and the program's, unless they are the default colour.
	Foreground, Background screen.Color
	// Region is the part to draw, or nil for all.
	Region     *screen.Region
	HideCursor bool
	// Scale and FontPath are for PNG and GIF, and are left at zero for the other formats.
	Scale    int
	FontPath string
	// BundledFonts leaves the machine's own fonts out.
	BundledFonts bool
	// Window is for SVG, and may be nil.
	Window *render.Window
}

// Picture is a drawn frame.
type Picture struct {
	Format string
	Data   []byte
	// Missing lists the characters of a PNG that no font has.
	Missing []string
}

// Take draws a frame, and saves the picture if the options have a path.
func Take(frame *screen.Frame, options Options) (*Picture, error) {
	format, err := options.format()
	if err != nil {
		return nil, err
	}
	frame, err = options.withChosenCursor(frame).Within(options.Region)
	if err != nil {
		return nil, err
	}
	picture, err := options.draw(format, frame)
	if err != nil || options.Path == "" {
		return picture, err
	}
	return picture, Save(options.Path, picture.Data)
}

// Save writes a picture's data to a file.
func Save(path string, data []byte) error {
	return files.Write("the screenshot", path, data, files.Shared)
}

// format returns the format to draw in, and refuses the options that do not go with it.
func (o Options) format() (string, error) {
	format := o.Format
	if format == "" {
		var err error
		format, err = FormatOf(o.Path)
		if err != nil {
			return "", err
		}
	}
	if !slices.Contains(formats, format) {
		return "", fault.Unknown(fault.Validation, "format", format, formats)
	}
	return format, o.check(format, PNG)
}

// check refuses the options that do not go with a format. pixelFormat is the one that takes a font and a scale.
func (o Options) check(format, pixelFormat string) error {
	hasPixelOptions := o.FontPath != "" || o.Scale != 0
	switch {
	case o.Window != nil && format != SVG:
		return fault.New(fault.Validation, "window goes only with the format svg").Naming("window")
	case hasPixelOptions && format != pixelFormat:
		return fault.New(fault.Validation, "font and scale go only with the format %s", pixelFormat).
			Naming("font", "scale")
	default:
		return nil
	}
}

func (o Options) withChosenCursor(frame *screen.Frame) *screen.Frame {
	if o.HideCursor {
		frame = new(*frame)
		frame.Cursor.Visible = false
	}
	return frame
}

func (o Options) draw(format string, frame *screen.Frame) (*Picture, error) {
	// The program's colours go into the theme here, so that the caller's can replace them.
	theme := new(*o.Theme.With(frame.Palette))
	frame = new(*frame)
	frame.Palette = nil
	theme.Foreground = theme.Resolve(o.Foreground, theme.Foreground)
	theme.Background = theme.Resolve(o.Background, theme.Background)

	var text string
	switch {
	case format == PNG:
		return o.drawPNG(frame, theme)
	case format == SVG && o.Window != nil:
		text = render.WindowSVG(frame, theme, *o.Window)
	case format == SVG:
		text = render.SVG(frame, theme)
	case format == ANSI:
		text = render.ANSI(frame)
	default:
		text = render.Text(frame)
	}
	return &Picture{Format: format, Data: []byte(text)}, nil
}

func (o Options) fonts() (fonts render.Fonts, err error) {
	if !o.BundledFonts {
		fonts.Installed = findInstalled
	}
	if o.FontPath != "" {
		fonts.Own, err = files.Read("the font", o.FontPath)
	}
	return fonts, err
}

func (o Options) drawPNG(frame *screen.Frame, theme *screen.Theme) (*Picture, error) {
	fonts, err := o.fonts()
	if err != nil {
		return nil, err
	}
	data, missing, err := render.PNG(frame, theme, max(o.Scale, 1), fonts)
	if err != nil {
		return nil, err
	}
	return &Picture{Format: PNG, Data: data, Missing: missing}, nil
}
