// Package palette carries out the operating system commands that change, reset and query a terminal's colours:
// OSC 4, 10 to 12, 104 and 110 to 112.
package palette

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// firstDynamicCommand is the number of the OSC for screen.ForegroundEntry. Those for the next entries follow it.
const firstDynamicCommand = 10

// Colors holds the colours that a program has changed. The zero Colors has no changes.
type Colors struct {
	changed screen.Palette
	// shared is the copy of changed that frames point to. It is made only when a frame asks for it after a change.
	shared *screen.Palette
	stale  bool
}

// Query is a program's question about one colour.
type Query struct {
	entry int
	// color is what the program had changed the entry to when it asked, or the default colour.
	color screen.Color
}

// Reply returns the data of the OSC that answers the query on a terminal with the given theme.
func (q Query) Reply(theme *screen.Theme) string {
	color := q.color
	if color == screen.DefaultColor {
		color = theme.Entry(q.entry)
	}
	return command(q.entry, color)
}

// command returns the data of the OSC that sets an entry. It has 16 bits a channel, so each byte is written twice.
func command(entry int, color screen.Color) string {
	r, g, b := color.Channels()
	spec := fmt.Sprintf("rgb:%02x%02x/%02x%02x/%02x%02x", r, r, g, g, b, b)
	if entry < screen.ForegroundEntry {
		return fmt.Sprintf("4;%d;%s", entry, spec)
	}
	return fmt.Sprintf("%d;%s", firstDynamicCommand+entry-screen.ForegroundEntry, spec)
}

// Perform carries out an OSC and returns the queries in it. It ignores one that is not about colours.
func (c *Colors) Perform(number, argument []byte) []Query {
	switch string(number) {
	case "4":
		return c.setIndexed(string(argument))
	case "10", "11", "12":
		return c.setDynamic(screen.ForegroundEntry+int(number[1]-'0'), string(argument))
	case "104":
		c.resetIndexed(string(argument))
	case "110", "111", "112":
		c.set(screen.ForegroundEntry+int(number[2]-'0'), screen.DefaultColor)
	}
	return nil
}

// setIndexed is OSC 4, which has pairs of an index and a colour or "?".
func (c *Colors) setIndexed(argument string) []Query {
	var queries []Query
	for fields := strings.Split(argument, ";"); len(fields) >= 2; fields = fields[2:] {
		if index, err := strconv.ParseUint(fields[0], 10, 8); err == nil {
			queries = c.setOrQuery(queries, int(index), fields[1])
		}
	}
	return queries
}

// setDynamic is OSC 10 to 12. Each further field is for the next of those colours.
func (c *Colors) setDynamic(entry int, argument string) []Query {
	var queries []Query
	for field := range strings.SplitSeq(argument, ";") {
		if entry > screen.CursorEntry {
			break
		}
		queries = c.setOrQuery(queries, entry, field)
		entry++
	}
	return queries
}

// resetIndexed is OSC 104, for the listed indexes or else for all.
func (c *Colors) resetIndexed(argument string) {
	if argument == "" {
		for index := range screen.ForegroundEntry {
			c.set(index, screen.DefaultColor)
		}
		return
	}
	for field := range strings.SplitSeq(argument, ";") {
		if index, err := strconv.ParseUint(field, 10, 8); err == nil {
			c.set(int(index), screen.DefaultColor)
		}
	}
}

// setOrQuery sets an entry to a colour, or appends a query for it if spec is "?".
func (c *Colors) setOrQuery(queries []Query, entry int, spec string) []Query {
	if spec == "?" {
		return append(queries, Query{entry: entry, color: c.changed[entry]})
	}
	if color, ok := parseColor(spec); ok {
		c.set(entry, color)
	}
	return queries
}

func (c *Colors) set(entry int, color screen.Color) {
	if c.changed[entry] != color {
		c.changed[entry] = color
		c.stale = true
	}
}

// Palette returns the changes for a frame, or nil if there are none. It returns the same one until the next change.
func (c *Colors) Palette() *screen.Palette {
	if !c.stale {
		return c.shared
	}
	c.stale = false
	c.shared = nil
	if c.changed != (screen.Palette{}) {
		c.shared = new(c.changed)
	}
	return c.shared
}

// Dump returns output that makes the same changes on a terminal that has none.
func (c *Colors) Dump() string {
	var output strings.Builder
	for entry, color := range &c.changed {
		if color != screen.DefaultColor {
			output.WriteString("\x1b]" + command(entry, color) + "\a")
		}
	}
	return output.String()
}
