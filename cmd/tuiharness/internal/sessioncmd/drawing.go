package sessioncmd

import (
	"strings"

	"github.com/spf13/pflag"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

// AddDrawingFlags adds the flags for the look of a picture. It returns the function that
// gives the flags' values as parameters.
func AddDrawingFlags(flags *pflag.FlagSet) func() sdk.Params {
	flags.String("theme", "", "the colours to draw in: dark or light")
	flags.Int("scale", 1, "enlarge a picture of pixels, up to 4 times")
	font := flags.String("font", "", "a font file for a picture of pixels")
	bundledFonts := flags.Bool("bundled-fonts", false, "use no installed font, for the same pixels everywhere")
	title := flags.String("window", "", "put an .svg in a window with this title")
	return func() sdk.Params {
		params := givenParams(flags, "theme", "scale")
		params["font"] = local.Absolute(*font)
		params["bundled_fonts"] = *bundledFonts
		if flags.Changed("window") {
			params["window"] = sdk.Params{"title_bar": true, "title": *title}
		}
		return params
	}
}

// NoteMissingCharacters tells the reader which characters of a picture no font could draw.
func NoteMissingCharacters(missing []string) {
	if len(missing) > 0 {
		cli.Note("no font has %s; name one with --font", fault.Quote(strings.Join(missing, "")))
	}
}
