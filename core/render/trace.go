package render

import (
	_ "embed" // The page is embedded.
	"fmt"
	"html"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/screen"
)

//go:embed trace.html
var traceTemplate string

// Step is one call of a test.
type Step struct {
	// Program names the program that the call was made on.
	Program string
	// Label describes the call.
	Label    string
	Duration time.Duration
	// Result says in a few words how the call ended.
	Result string
	// Failure is the whole message of the call's error, or empty.
	Failure string
	// Before and After are the screens around the call. Either may be nil.
	Before, After *screen.Frame
	Theme         *screen.Theme
}

// Trace returns a page that needs nothing else. dropped is the number of earlier steps that were not kept.
func Trace(title string, steps []Step, dropped int) string {
	page := tracePage{pictureIndexes: map[string]int{}}
	for index, step := range steps {
		page.addStep(dropped+index+1, step)
	}
	note := "Arrow keys move between steps."
	if dropped > 0 {
		note += fmt.Sprintf(" The first %d were not kept.", dropped)
	}
	placeholders := strings.NewReplacer(
		"{{title}}", html.EscapeString(title),
		"{{note}}", note,
		"<!--steps-->", page.steps.String(),
		"<!--pictures-->", page.pictures.String(),
	)
	return placeholders.Replace(traceTemplate)
}

// tracePage collects the HTML that goes into the template.
type tracePage struct {
	steps, pictures strings.Builder
	// pictureIndexes has the place of each picture on the page, so that a screen which recurs is stored once.
	pictureIndexes map[string]int
}

func (p *tracePage) addStep(number int, step Step) {
	class := "passed"
	if step.Failure != "" {
		class = "failed"
	}
	before := p.addPicture(step.Before, step.Theme)
	after := p.addPicture(step.After, step.Theme)
	const opening = `<div role="option" class="%s" data-before="%d" data-after="%d" data-failure="%s">`
	fmt.Fprintf(&p.steps, opening, class, before, after, html.EscapeString(step.Failure))
	p.addSpan("number", fmt.Sprint(number))
	p.addSpan("label", step.Label)
	p.addSpan("time", fmt.Sprintf("%.1f ms", step.Duration.Seconds()*1000))
	p.addSpan("result", step.Program+" · "+step.Result)
	p.steps.WriteString("</div>\n")
}

func (p *tracePage) addSpan(class, text string) {
	fmt.Fprintf(&p.steps, `<span class="%s">%s</span>`, class, html.EscapeString(text))
}

// addPicture returns the index of a frame's picture, which it adds if the page does not have it yet.
func (p *tracePage) addPicture(frame *screen.Frame, theme *screen.Theme) int {
	picture := "<p>No screen yet.</p>"
	if frame != nil {
		picture = SVG(frame, theme)
	}
	index, known := p.pictureIndexes[picture]
	if !known {
		index = len(p.pictureIndexes)
		p.pictureIndexes[picture] = index
		fmt.Fprintf(&p.pictures, "<template>%s</template>\n", picture)
	}
	return index
}
