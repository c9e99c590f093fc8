package script

import (
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

// expression is a piece of code that can be spread over lines: what opens it, a list of items, and what closes it.
type expression struct {
	open  string
	items []expression
	close string
	// padded puts spaces inside the brackets while they are on one line, as in JavaScript's objects.
	padded bool
	// hugs lets the last item alone be spread, as JavaScript's formatters do with an object or an array.
	hugs bool
	// parts are the pieces of a long literal, which may each take a line.
	parts []string
}

func atom(code string) expression { return expression{open: code} }

// between returns the expression with more code before and after it.
func (e expression) between(before, after string) expression {
	e.open = before + e.open
	e.close += after
	return e
}

func (e expression) flat() string {
	inside := joinFlat(e.items)
	if e.padded {
		inside = " " + inside + " "
	}
	return e.open + inside + e.close
}

func joinFlat(items []expression) string {
	texts := make([]string, len(items))
	for index, item := range items {
		texts[index] = item.flat()
	}
	return strings.Join(texts, ", ")
}

// page collects the lines of a file.
type page struct {
	strings.Builder
	// width is the limit of a line, indent is one level of indentation, and commentMark starts a comment.
	width               int
	indent, commentMark string
}

func (p *page) line(depth int, code string) {
	p.WriteString(strings.Repeat(p.indent, depth) + code + "\n")
}

func (p *page) fits(depth int, code string) bool {
	return depth*len(p.indent)+runewidth.StringWidth(code) <= p.width
}

// write puts an expression on one line if it fits, and otherwise gives each item a line and a comma.
func (p *page) write(depth int, e expression) {
	switch {
	case p.fits(depth, e.flat()):
		p.line(depth, e.flat())
	case len(e.parts) > 1:
		p.line(depth, strings.Join(e.parts, "\n"+strings.Repeat(p.indent, depth))+e.close)
	case len(e.items) == 0:
		p.line(depth, e.flat())
	case e.hugs && p.fits(depth, e.aroundLast().open):
		p.write(depth, e.aroundLast())
	default:
		p.line(depth, e.open)
		for _, item := range e.items {
			p.write(depth+1, item.between("", ","))
		}
		p.line(depth, e.close)
	}
}

// aroundLast returns the same code, as an expression whose items are those of the last item.
func (e expression) aroundLast() expression {
	last := len(e.items) - 1
	earlier := append(slices.Clone(e.items[:last]), atom(""))
	return e.items[last].between(e.open+joinFlat(earlier), e.close)
}

// commentWidth leaves room for indentation in the narrowest of the languages.
const commentWidth = 80

// comment writes a text as comment lines, in which nothing can end the comment or hide in it.
func (p *page) comment(depth int, text string) {
	for paragraph := range strings.Lines(strings.TrimSpace(text)) {
		for _, line := range wrap(strings.Fields(paragraph)) {
			line = escapeUnprintable(line, pythonEscape)
			if strings.HasPrefix(line, "shellcheck") {
				line = "> " + line // It would be taken for a directive.
			}
			p.line(depth, strings.TrimSpace(p.commentMark+" "+line))
		}
	}
}

func wrap(words []string) []string {
	lines := []string{""}
	for _, word := range words {
		last := len(lines) - 1
		switch {
		case lines[last] == "":
			lines[last] = word
		case runewidth.StringWidth(lines[last]+" "+word) > commentWidth:
			lines = append(lines, word)
		default:
			lines[last] += " " + word
		}
	}
	return lines
}

// steps writes the body of a test. An empty line follows each run of assertions, so that an action and its checks
// stand together.
func (p *page) steps(depth int, steps []Step, write func(Step)) {
	afterAssertion := false
	for _, step := range steps {
		asserts := step.call().asserts
		if afterAssertion && !asserts {
			p.line(0, "")
		}
		afterAssertion = asserts
		if comment, isComment := step.(Comment); isComment {
			p.comment(depth, comment.Text)
		} else {
			write(step)
		}
	}
}
