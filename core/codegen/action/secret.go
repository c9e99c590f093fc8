package action

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
)

var (
	secretWord      = regexp.MustCompile(`(?i)pass(?:word|phrase|code)|secret|token|api key|\bpin\b`)
	numberOrSpinner = regexp.MustCompile(`[\d\x{2800}-\x{28ff}]+`)
	// maskCharacter matches what prompts show in place of a character.
	maskCharacter = regexp.MustCompile(`[*#•●·∙⬤▪■◦○]`)
	// MaskedField matches what they show in place of a text. Its group is the first character.
	MaskedField = regexp.MustCompile("(" + maskCharacter.String() + ")" + maskCharacter.String() + "*")
)

// isHidden reports whether the program has kept a text off the screen. In doubt it says so, since a needless
// variable costs less than a password in a test.
func (e entry) isHidden() bool {
	switch {
	case e.events[0].Unechoed:
		return true
	case e.isShown():
		return false
	case e.opensPrompt():
		return false // The keys after the first are judged by themselves.
	case e.isMasked():
		return true
	case e.isEchoedLate():
		return false
	case promptWord(e.before) != "":
		isWordInRow := distinctCharacters(e.text) > 1 && e.staysInRow()
		return e.isLine() || isWordInRow
	default:
		return e.seemsSecret()
	}
}

// isShown reports whether the text has appeared. A single character counts only at the cursor.
func (e entry) isShown() bool {
	hasAppeared := len(e.text) > 1 && hasGained(e.before, e.after, e.text)
	return hasAppeared || isEchoAtCursor(e.before, e.after, e.text)
}

// opensPrompt reports whether the first of several keys has brought up a prompt for a secret.
func (e entry) opensPrompt() bool {
	return len(e.events) > 1 && promptWord(e.before) == "" && promptWord(e.events[0].After) != ""
}

func (e entry) isLine() bool { return e.next.Key == "Enter" || e.next.Key == "Ctrl+J" }

// seemsSecret is for a prompt that does not ask for a secret by name. It tells a secret from keys that are commands,
// which change the screen or repeat a few letters.
func (e entry) seemsSecret() bool {
	const fewestOfAWord = 4
	keys := distinctCharacters(e.text)
	switch {
	case e.events[0].Echoed || e.isPartlyShown():
		return false
	case strings.Trim(e.text, "jk") == "":
		return false // These keys have run into the end of a list.
	case e.hasChangedNothing():
		return (e.isLine() && len(e.text) > 1) || keys >= fewestOfAWord
	default:
		return e.isLine() && keys > fewestOfAWord && e.changedRows() <= fewRows
	}
}

func distinctCharacters(text string) int {
	return len(slices.Compact(slices.Sorted(slices.Values([]rune(text)))))
}

// isEchoedLate reports whether the text stands after its prompt by the end of the next key, as it does if it was typed
// faster than the program has drawn.
func (e entry) isEchoedLate() bool {
	prompt := e.before.BeforeCursor()
	return prompt != "" && e.next.After != nil && hasGained(e.before, e.next.After, prompt+e.text)
}

// isMasked reports whether the typing has added mask characters: one for each key, or as many as the field holds.
func (e entry) isMasked() bool {
	gained := countMasks(e.after) - countMasks(e.before)
	length := utf8.RuneCountInString(e.text)
	if length == 1 {
		// A lone key may as well have ticked a box.
		return gained == 1 && promptWord(e.before) != ""
	}
	const narrowestField = 4
	return gained >= min(length, narrowestField) && e.staysInRow()
}

func countMasks(frame *screen.Frame) int { return len(maskCharacter.FindAllString(allText(frame), -1)) }

// isPartlyShown reports whether a few characters in a row have appeared, as in a narrow field or after a command.
func (e entry) isPartlyShown() bool {
	const enough = 4
	characters := []rune(e.text)
	for end := enough; end <= len(characters); end++ {
		if isInNewRow(e.before, e.after, string(characters[end-enough:end])) {
			return true
		}
	}
	return false
}

// fewRows is how many rows a prompt may change, together with a clock or a meter.
const fewRows = 3

// changedRows counts the rows that the screen has not had before the typing.
func (e entry) changedRows() int { return countNew(e.before.Lines(), e.after.Lines()) }

// staysInRow reports whether the typing has left all but a few rows as they were, apart from their numbers.
func (e entry) staysInRow() bool {
	return countNew(withoutNumbers(e.before), withoutNumbers(e.after)) <= fewRows
}

// hasChangedNothing reports whether the screen is as it was, apart from a clock or a spinner.
func (e entry) hasChangedNothing() bool {
	same := slices.Equal(withoutNumbers(e.before), withoutNumbers(e.after))
	return same && e.changedRows() <= fewRows && e.before.Cursor.Position == e.after.Cursor.Position
}

func withoutNumbers(frame *screen.Frame) []string {
	return strings.Split(numberOrSpinner.ReplaceAllString(allText(frame), "0"), "\n")
}

func countNew(before, after []string) int {
	return len(slices.DeleteFunc(after, func(line string) bool { return slices.Contains(before, line) }))
}

// promptWord returns the word by which the text near the cursor asks for a secret, or "". A program that draws its own
// cursor leaves the terminal's below its prompt, or anywhere.
func promptWord(frame *screen.Frame) string {
	const rowsAbove = 2
	lines := frame.Lines()
	if frame.Cursor.Visible {
		row := frame.Cursor.Row
		lines = append(slices.Clone(lines[max(0, row-rowsAbove):row]), frame.BeforeCursor())
	}
	words := secretWord.FindAllString(strings.Join(lines, "\n"), -1)
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// takeSecret makes an action of a hidden text, and another of its Enter. A test has to look between the two, since
// Enter may take a field away that has shown the text.
func (g *grouper) takeSecret(e entry) {
	variable := g.variableFor(e)
	typing := plain(Typing, script.Type{Secret: variable})
	if e.isPaste() {
		typing = plain(Typing, script.Paste{Secret: variable})
	}
	typing.Secret = variable
	redacted := e.after.Redacted(session.WithSecret(nil, e.text))
	typing.StaysHidden = allText(redacted) == allText(e.after) && !strings.Contains(allText(e.after), e.text)
	typing.IsBeforeEnter = e.next.Key == "Enter"
	g.take(len(e.events), typing)
	if typing.IsBeforeEnter {
		enter := plain(Command, press("Enter"))
		enter.Typed = e.after
		g.take(1, enter)
	}
}

// variableFor returns the environment variable that stands for a hidden text.
func (g *grouper) variableFor(e entry) string {
	for _, secret := range g.secrets {
		if secret.Value == e.text {
			return secret.Variable
		}
	}
	name := "TEST_SECRET"
	if word := promptWord(e.before); word != "" {
		name = "TEST_" + strings.ToUpper(strings.ReplaceAll(word, " ", "_"))
	}
	name = uniqueName(name, func(name string) bool {
		return slices.ContainsFunc(g.secrets, func(secret Secret) bool { return secret.Variable == name })
	})
	g.secrets = append(g.secrets, Secret{Variable: name, Value: e.text})
	return name
}

// hideSecrets takes the secrets out of the places where they were not hidden: screens, labels and other input.
func (g *grouper) hideSecrets() {
	var values []string
	for _, secret := range g.secrets {
		values = session.WithSecret(values, secret.Value)
	}
	for index := range g.actions {
		action := &g.actions[index]
		action.After = action.After.Redacted(values)
		if action.Typed != nil {
			action.Typed = action.Typed.Redacted(values)
		}
		if screen.Redact(action.Text, values) != action.Text {
			action.Text = ""
			action.Better = nil
			action.Plain = slices.Concat(g.withVariables(action.Plain[0]), action.Plain[1:])
		}
	}
}

// withVariables returns steps that enter the same text as one, but take its secrets from their variables.
func (g *grouper) withVariables(step script.Step) []script.Step {
	switch step := step.(type) {
	case script.Type:
		return g.split(step.Text, func(text, name string) script.Step { return script.Type{Text: text, Secret: name} })
	case script.Paste:
		return g.split(step.Text, func(text, name string) script.Step { return script.Paste{Text: text, Secret: name} })
	default:
		return []script.Step{step}
	}
}

func (g *grouper) split(text string, enter func(text, variable string) script.Step) []script.Step {
	if text == "" {
		return nil
	}
	for _, secret := range g.secrets {
		if before, after, found := strings.Cut(text, secret.Value); found {
			steps := append(g.split(before, enter), enter("", secret.Variable))
			return append(steps, g.split(after, enter)...)
		}
	}
	return []script.Step{enter(text, "")}
}
