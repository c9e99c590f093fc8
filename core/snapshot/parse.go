package snapshot

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tuiharness/tuiharness/core/bom"
)

var (
	headerPattern = regexp.MustCompile(`^tuiharness snapshot (\d+), (\d+x\d+)$`)
	unixLineEnds  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// Parse reads a file as checkouts and editors leave it: with any line ends, trailing spaces or blank lines, and in
// UTF-8 or, after a byte-order mark, UTF-16.
func Parse(text string) (Snapshot, error) {
	text = string(bom.Decode([]byte(text)))
	var s Snapshot
	for index, line := range strings.Split(unixLineEnds.Replace(text), "\n") {
		line = strings.TrimRight(line, " \t")
		if line == "" {
			continue
		}
		parseLine := s.parseBodyLine
		if s.size == "" {
			parseLine = s.parseHeader
		}
		if err := parseLine(line, index+1); err != nil {
			return Snapshot{}, err
		}
	}
	if s.size == "" {
		return Snapshot{}, errors.New("it is empty")
	}
	s.rows = withoutBlankEnd(s.rows)
	return s, nil
}

func (s *Snapshot) parseHeader(line string, number int) error {
	match := headerPattern.FindStringSubmatch(line)
	if match == nil {
		return fmt.Errorf("line %d is not the header of a snapshot in UTF-8", number)
	}
	if fileFormat := match[1]; fileFormat != format {
		return fmt.Errorf("it has format %s, which needs a later tuiharness", fileFormat)
	}
	s.size = match[2]
	return nil
}

func (s *Snapshot) parseBodyLine(line string, number int) error {
	if row, ok := strings.CutPrefix(line, rowPrefix); ok {
		s.rows = append(s.rows, row)
		return nil
	}
	if style, ok := strings.CutPrefix(line, stylePrefix); ok {
		s.styles = append(s.styles, style)
		return nil
	}
	if rows, ok := strings.CutPrefix(line, secretsPrefix); ok {
		s.secretRows = rows
		return nil
	}
	return fmt.Errorf("line %d starts with neither %q nor %q", number, rowPrefix, stylePrefix)
}
