package xterm

import (
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Terminal.colors holds what the program has changed: the palette, then the foreground, background
// and cursor colours of OSC 10 to 12.
const (
	firstDynamicColor = 256
	backgroundColor   = firstDynamicColor + 1
	lastDynamicColor  = firstDynamicColor + 2
)

// paletteColors is OSC 4: pairs of an index and a colour or "?".
func (t *Terminal) paletteColors(argument, terminator string) {
	for fields := strings.Split(argument, ";"); len(fields) >= 2; fields = fields[2:] {
		if index, err := strconv.ParseUint(fields[0], 10, 8); err == nil {
			t.setOrReportColor(int(index), fields[1], "4;"+strconv.Itoa(int(index)), terminator)
		}
	}
}

// dynamicColors is OSC 10 to 12. Each further field is for the next of those colours.
func (t *Terminal) dynamicColors(offset int, argument, terminator string) {
	for field := range strings.SplitSeq(argument, ";") {
		if firstDynamicColor+offset > lastDynamicColor {
			return
		}
		t.setOrReportColor(firstDynamicColor+offset, field, strconv.Itoa(10+offset), terminator)
		offset++
	}
}

// resetPaletteColors is OSC 104, for the listed indexes or else for all.
func (t *Terminal) resetPaletteColors(argument string) {
	if argument == "" {
		for index := range firstDynamicColor {
			delete(t.colors, index)
		}
		return
	}
	for field := range strings.SplitSeq(argument, ";") {
		if index, err := strconv.ParseUint(field, 10, 8); err == nil {
			delete(t.colors, int(index))
		}
	}
}

func (t *Terminal) setOrReportColor(index int, spec, replyPrefix, terminator string) {
	if spec == "?" {
		// A reply has 16 bits a channel, so each byte is written twice.
		r, g, b := t.color(index).Channels()
		t.reply("\x1b]%s;rgb:%02x%02x/%02x%02x/%02x%02x%s", replyPrefix, r, r, g, g, b, b, terminator)
		return
	}
	color, ok := parseColor(spec)
	if !ok {
		return
	}
	if t.colors == nil {
		t.colors = map[int]screen.Color{}
	}
	t.colors[index] = color
}

func (t *Terminal) color(index int) screen.Color {
	changed, isChanged := t.colors[index]
	switch {
	case isChanged:
		return changed
	case index < firstDynamicColor:
		return t.theme.Palette(index)
	case index == backgroundColor:
		return t.theme.Background
	}
	return t.theme.Foreground
}

// parseColor reads the numeric forms of XParseColor: rgb:r/g/b and #rgb, with one to four digits a channel.
func parseColor(spec string) (screen.Color, bool) {
	var channels []string
	if digits, isHash := strings.CutPrefix(spec, "#"); isHash && len(digits)%3 == 0 {
		size := len(digits) / 3
		channels = []string{digits[:size], digits[size : 2*size], digits[2*size:]}
	} else if parts, isRGB := strings.CutPrefix(spec, "rgb:"); isRGB {
		channels = strings.Split(parts, "/")
	}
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
