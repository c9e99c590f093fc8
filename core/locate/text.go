package locate

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/screen"
)

// findText searches the frame, or each place of a scope.
func (s *search) findText(pattern *screen.Pattern, region *screen.Region, within scope) ([]Match, error) {
	if within == nil {
		found, err := s.findInRegion(pattern, region)
		if err == nil && len(found) == 0 && pattern.IsLiteral() {
			found, err = s.findBrokenInBoxes(pattern)
		}
		return asMatches(found), err
	}
	var all []Match
	for _, parent := range within {
		found, err := s.findInMatch(pattern, parent)
		if err != nil {
			return nil, err
		}
		all = append(all, asMatches(found)...)
	}
	return union(all, nil), nil
}

// findInRegion searches the whole frame, so that a word which the region cuts is still seen whole. A match that
// reaches out of the region, as one of "Error.*" does into the next pane, is searched again in its part inside.
func (s *search) findInRegion(pattern *screen.Pattern, region *screen.Region) ([]screen.Match, error) {
	found, err := s.frame.FindAll(pattern)
	if err != nil || region == nil {
		return found, err
	}
	var inside []screen.Match
	for _, match := range found {
		if s.frame.IsInside(match, region) {
			inside = append(inside, match)
			continue
		}
		match.Clip = region
		parts, err := readMatch(s.frame, match).find(pattern, region)
		if err != nil {
			return nil, err
		}
		inside = append(inside, parts...)
	}
	return inside, nil
}

// findBrokenInBoxes finds a text that a program has broken to fit a box, which no row of the screen has whole.
func (s *search) findBrokenInBoxes(text *screen.Pattern) ([]screen.Match, error) {
	var all []screen.Match
	// Inner boxes come first, so that a match keeps to the smallest.
	for _, box := range slices.Backward(s.elements()) {
		if box.Element.Role != "dialog" && box.Element.Role != "group" {
			continue
		}
		content := readBlock(s.frame, *box.Clip)
		for _, join := range []joining{spaceWhereWrapped, noSpaceAfterFullRow} {
			found, err := content.flowing(join).find(text, box.Clip)
			if err != nil {
				return nil, err
			}
			isOnOneRow := func(match screen.Match) bool { return match.Row == match.End.Row }
			all = screen.MergeMatches(all, slices.DeleteFunc(found, isOnOneRow))
		}
	}
	return all, nil
}

func (s *search) findInMatch(pattern *screen.Pattern, parent Match) ([]screen.Match, error) {
	if parent.Element == nil {
		return readMatch(s.frame, parent.Match).find(pattern, parent.Clip)
	}
	var all []screen.Match
	for _, reading := range readBlock(s.frame, *parent.Clip).readings() {
		found, err := reading.find(pattern, parent.Clip)
		if err != nil {
			return nil, err
		}
		all = screen.MergeMatches(all, found)
	}
	return all, nil
}

// textsOf returns each way in which a match's text can be read. Something that is in any of them is shown, so a
// negated assertion does not pass because a line was broken or a label was left out.
func textsOf(frame *screen.Frame, match Match) []string {
	texts := []string{match.Text}
	if match.Element == nil {
		return texts
	}
	for _, reading := range readBlock(frame, *match.Clip).readings() {
		texts = append(texts, reading.String())
	}
	texts = append(texts, match.Element.Label, match.Element.Value)
	// A pattern for an empty text must not match just because one of these is missing.
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" && match.Text != "" })
}

func showsText(frame *screen.Frame, match Match, pattern *screen.Pattern) (bool, error) {
	for _, text := range textsOf(frame, match) {
		found, err := pattern.Matches(text)
		if found || err != nil {
			return found, err
		}
	}
	return false, nil
}

// hasWholeText compares all of a match's text, with or without its decoration. Spacing does not count.
func hasWholeText(frame *screen.Frame, match Match, wanted string) bool {
	texts := []string{match.Text}
	if match.Element != nil {
		texts = append(texts, textOnOneLine(frame, *match.Clip))
		if match.Element.Role == "textbox" {
			texts = append(texts, match.Element.Value)
		}
	}
	words := strings.Fields(wanted)
	return slices.ContainsFunc(texts, func(text string) bool { return slices.Equal(strings.Fields(text), words) })
}

// isWholePhrase reports whether no word touches a match, or stands one space away from it.
func isWholePhrase(frame *screen.Frame, match Match) bool {
	before := frame.Row(match.Row).Slice(0, match.Col)
	after := frame.Row(match.End.Row).Slice(match.End.Col, max(match.End.Col, frame.Cols))
	previous, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(before, " "))
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(after, " "))
	return !isWordChar(previous) && !isWordChar(next)
}

func isWordChar(char rune) bool { return unicode.IsLetter(char) || unicode.IsDigit(char) }
