package palette

import (
	"strconv"
	"strings"

	"golang.org/x/image/colornames"

	"github.com/tuiharness/tuiharness/core/screen"
)

// x11Colors has the names to which X11 gives another value than SVG does.
var x11Colors = map[string]screen.Color{
	"gray":   screen.RGB(190, 190, 190),
	"grey":   screen.RGB(190, 190, 190),
	"green":  screen.RGB(0, 255, 0),
	"maroon": screen.RGB(176, 48, 96),
	"purple": screen.RGB(160, 32, 240),
}

// parseColor reads the common forms of XParseColor: rgb:r/g/b, #rgb, and the names that X11 shares with SVG.
func parseColor(spec string) (screen.Color, bool) {
	spec = strings.ToLower(spec)
	if digits, isHash := strings.CutPrefix(spec, "#"); isHash && len(digits)%3 == 0 {
		size := len(digits) / 3
		return parseChannels([]string{digits[:size], digits[size : 2*size], digits[2*size:]})
	}
	if parts, isRGB := strings.CutPrefix(spec, "rgb:"); isRGB {
		return parseChannels(strings.Split(parts, "/"))
	}
	name := strings.ReplaceAll(spec, " ", "")
	if color, differs := x11Colors[name]; differs {
		return color, true
	}
	color, known := colornames.Map[name]
	return screen.RGB(int(color.R), int(color.G), int(color.B)), known
}

// parseChannels reads red, green and blue, each of one to four hex digits.
func parseChannels(channels []string) (screen.Color, bool) {
	var values [3]int
	if len(channels) != len(values) {
		return screen.DefaultColor, false
	}
	for index, channel := range channels {
		value, err := strconv.ParseUint(channel, 16, 16)
		if err != nil || len(channel) > 4 {
			return screen.DefaultColor, false
		}
		// The channel is scaled to 16 bits, of which the upper 8 are kept.
		largest := 1<<(4*len(channel)) - 1
		values[index] = (int(value) * 0xffff / largest) >> 8
	}
	return screen.RGB(values[0], values[1], values[2]), true
}
