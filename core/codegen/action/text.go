package action

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/codegen/recording"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
)

// entry is a stretch of typing, or a paste.
type entry struct {
	events []recording.Event
	// text is what is left after the corrections.
	text string
	// before and after are the screens around the events.
	before, after *screen.Frame
	// next is the event that follows, or the zero event.
	next recording.Event
}

func (e entry) isPaste() bool { return e.events[0].Paste != "" }

// entryAhead returns the typing or the paste that starts at the next event.
func (g *grouper) entryAhead() entry {
	e := entry{before: g.before()}
	if first := g.peek(0); first.Paste != "" {
		e.events = []recording.Event{first}
		e.text = first.Paste
	} else {
		e.events, e.text = typingAt(g.events[g.next:])
	}
	e.after = e.events[len(e.events)-1].After
	e.next = g.peek(len(e.events))
	return e
}

// untilErased returns an entry that has been erased as it was at its longest.
func (e entry) untilErased() entry {
	longest := e
	for count := 1; count < len(e.events); count++ {
		events, text := typingAt(e.events[:count])
		if len(text) > len(longest.text) {
			longest = entry{events: events, text: text, before: e.before, next: e.events[count]}
			longest.after = events[count-1].After
		}
	}
	return longest
}

// typingAt returns the first events that type text or erase some of that text, and what is left of it.
func typingAt(events []recording.Event) ([]recording.Event, string) {
	text := ""
	for index, event := range events {
		switch {
		case event.Unechoed != events[0].Unechoed:
			return events[:index], text
		case event.Text != "":
			text += event.Text
		case event.Key == "Backspace" && text != "":
			_, size := utf8.DecodeLastRuneInString(text)
			text = text[:len(text)-size]
		case event.Key == "Ctrl+U" && event.Unechoed:
			text = ""
		default:
			return events[:index], text
		}
	}
	return events, text
}

// groupText takes a text with its Enter, or else a printable key that the program has taken as a command.
func (g *grouper) groupText() {
	e := g.entryAhead()
	first := g.peek(0)
	switch {
	case e.text != "" && e.isHidden():
		g.takeSecret(e)
	case e.text == "" && e.untilErased().isHidden():
		g.take(len(e.events), Action{Kind: Typing}) // Its keys would spell the secret out.
	case e.isPaste():
		g.takeEntry(e)
	case keyName(first) != "" && !e.startsWithEcho():
		g.groupKeys()
	case e.text == "":
		g.take(len(e.events), Action{Kind: Typing}) // All that was typed has been erased again.
	default:
		g.takeEntry(e)
	}
}

// startsWithEcho reports whether the program has taken the first key as text, and not as a command such as vi's "i".
func (e entry) startsWithEcho() bool {
	// Three characters seldom turn up by chance.
	const enough = 3
	start := ""
	for index, event := range e.events {
		if event.Text == "" {
			break
		}
		start += event.Text
		if index == 0 && isEchoAtCursor(e.before, event.After, start) {
			return true
		}
		isLastOfSeveral := index > 0 && index == len(e.events)-1
		if len(start) >= enough || isLastOfSeveral {
			isShown := isInNewRow(e.before, event.After, start) || isInNewRow(e.before, e.after, start)
			return isShown && start[0] != ' ' && !e.startsWithCommand(start)
		}
	}
	return false
}

// startsWithCommand reports whether the first key has had an effect, and has not appeared where the start of the text
// stands later. The "/" that opens a filter does that, even if the filter then finds "https://rust-lang.org".
func (e entry) startsWithCommand(start string) bool {
	first := entry{before: e.before, after: e.events[0].After, text: e.events[0].Text}
	if !first.hasEffect() {
		return false
	}
	for _, event := range e.events {
		for index, line := range event.After.Lines() {
			lead, _, isShown := strings.Cut(line, strings.TrimRight(start, " "))
			if isShown && first.isEchoedAt(index, utf8.RuneCountInString(lead)) {
				return false
			}
		}
	}
	return true
}

// isEchoedAt reports whether the text has appeared in a row, after a number of characters.
func (e entry) isEchoedAt(row, offset int) bool {
	restOf := func(frame *screen.Frame) string {
		characters := []rune(frame.Rows[row].Text())
		return string(characters[min(offset, len(characters)):])
	}
	return row < len(e.after.Rows) && strings.HasPrefix(restOf(e.after), e.text) && restOf(e.after) != restOf(e.before)
}

func isEchoAtCursor(before, after *screen.Frame, text string) bool {
	hasMoved := after.Cursor.Position != before.Cursor.Position
	isBlank := strings.TrimSpace(text) == ""
	return hasMoved && !isBlank && strings.HasSuffix(after.BeforeCursor(), text)
}

// hasGained reports whether a later screen shows a text more often.
func hasGained(before, after *screen.Frame, text string) bool {
	text = strings.TrimRight(text, " ")
	return strings.Count(allText(after), text) > strings.Count(allText(before), text)
}

// isInNewRow reports whether a row shows a text that it has not shown before.
func isInNewRow(before, after *screen.Frame, text string) bool {
	for index := range min(len(before.Rows), len(after.Rows)) {
		if hasGainedIn(before.Rows[index], after.Rows[index], strings.TrimRight(text, " ")) {
			return true
		}
	}
	return false
}

func allText(frame *screen.Frame) string { return strings.Join(frame.Lines(), "\n") }

// takeEntry makes an action of a text. The Enter after it is part of that action, unless the text alone has had an
// effect, as it has in a search field.
func (g *grouper) takeEntry(e entry) {
	var enter script.Step = script.Type{Text: e.text}
	if e.isPaste() {
		enter = script.Paste{Text: e.text}
	}
	isLine := e.next.Key == "Enter" && !strings.Contains(e.text, "\n")
	if !isLine || e.hasEffect() {
		g.take(len(e.events), Action{Kind: Typing, Plain: []script.Step{enter}, Text: e.text})
		return
	}
	line := Action{Kind: Command, Plain: []script.Step{enter, press("Enter")}, Text: e.text, Typed: e.after}
	if IsAtPrompt(e.before) && IsAtPrompt(e.next.After) {
		line.Better = append(line.Better, script.Exec{Line: e.text})
	}
	line.Better = append(line.Better, script.Submit{Text: e.text})
	g.take(len(e.events)+1, line)
}

var word = regexp.MustCompile(`\pL{4,}`)

// hasEffect reports whether the typing has brought or removed words, in rows that do not show the text itself.
func (e entry) hasEffect() bool {
	if e.before.Cols != e.after.Cols || len(e.before.Rows) != len(e.after.Rows) || IsAtPrompt(e.before) {
		return false
	}
	for index, row := range e.after.Rows {
		earlier := word.FindAllString(e.before.Rows[index].Text(), -1)
		isContinuation := index > 0 && e.after.Rows[index-1].Wrapped
		isEcho := hasGainedIn(e.before.Rows[index], row, e.text) || index == e.after.Cursor.Row || row.Wrapped
		if !isEcho && !isContinuation && !slices.Equal(earlier, word.FindAllString(row.Text(), -1)) {
			return true
		}
	}
	return false
}

func hasGainedIn(before, after *screen.Row, text string) bool {
	return strings.Contains(after.Text(), text) && !strings.Contains(before.Text(), text)
}

var promptEnd = regexp.MustCompile(`([$#%>❯]|In \[\d+\]:) $`)

// IsAtPrompt reports whether the cursor follows the prompt of a shell or a REPL, with nothing below it.
func IsAtPrompt(frame *screen.Frame) bool {
	below := strings.Join(frame.Lines()[frame.Cursor.Row+1:], "")
	return !frame.Alternate && below == "" && promptEnd.MatchString(frame.BeforeCursor())
}
