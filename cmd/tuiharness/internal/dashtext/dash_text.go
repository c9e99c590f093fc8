package dashtext

import (
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/sessioncmd"
)

// textCommand describes a command whose last argument is a text, which may start with a dash.
type textCommand struct {
	// position is the number of arguments before the text, apart from a session's id.
	position int
	// takesLongFlags says that the text may look like --name, as a part of another program's command line does.
	takesLongFlags bool
	// replacedBy has the flags with which the command takes no text.
	replacedBy []string
}

// textCommands are keyed by the words that name the command.
var textCommands = map[string]textCommand{
	"type":          {takesLongFlags: true},
	"paste":         {takesLongFlags: true},
	"click":         {replacedBy: []string{"regex", "locator"}},
	"input":         {takesLongFlags: true},
	"exec":          {takesLongFlags: true},
	"submit":        {takesLongFlags: true},
	"expect":        {replacedBy: sessioncmd.FlagsInPlaceOfText},
	"choose":        {},
	"check":         {},
	"uncheck":       {},
	"fill":          {position: 1, takesLongFlags: true},
	"wait":          {replacedBy: []string{"text", "gone", "regex", "stable", "changed", "raw-mode", "exit"}},
	"agent ask":     {},
	"agent answer":  {},
	"thread send":   {position: 1},
	"thread answer": {position: 1},
}

// Protect puts -- before a text that starts with a dash, so that cobra does not take it for a flag. It does so
// only if the command would otherwise lack its text. Any other command line stays as it is, and cobra refuses the
// flags that it does not know.
func Protect(root *cobra.Command, args []string) []string {
	command, rest, err := root.Find(args)
	if err != nil {
		return args
	}
	path := strings.Fields(command.CommandPath())[1:]
	takes, ok := textCommands[strings.Join(path, " ")]
	if !ok {
		return args
	}
	command.InitDefaultHelpFlag()
	flags := command.Flags()
	flags.AddFlagSet(command.InheritedFlags())

	line := sortWords(flags, rest)
	index := line.textCandidate()
	if index < 0 || !takes.lacksText(line, index) || !takes.accepts(flags, line.words[index].text) {
		return args
	}
	line.words[index].kind = operandWord
	givenFlags := line.textsOf(flagWord, joinedWord)
	return slices.Concat(path, givenFlags, []string{"--"}, line.textsOf(operandWord))
}

// lacksText reports whether the word at the index candidate stands where the text is missing.
func (t textCommand) lacksText(line commandLine, candidate int) bool {
	if slices.ContainsFunc(t.replacedBy, line.hasFlag) || line.lacksValue {
		return false
	}
	operands := line.textsOf(operandWord)
	expected := t.position
	startsWithID := t.position == 0 && len(operands) > 0 && cli.IDForm.MatchString(operands[0])
	if startsWithID && !line.hasFlag("session") {
		expected++
	}
	// The text comes last, so a word with a dash that stands before an operand is meant as a flag.
	operandFollows := slices.ContainsFunc(line.words[candidate:], func(w word) bool { return w.kind == operandWord })
	return len(operands) == expected && !operandFollows
}

var longFlagForm = regexp.MustCompile(`^--[a-z][a-z0-9]*(-[a-z0-9]+)*(=|$)`)

// accepts reports whether a word with a dash is more likely a text than a mistake.
func (t textCommand) accepts(flags *pflag.FlagSet, word string) bool {
	if longFlagForm.MatchString(word) && !t.takesLongFlags {
		return false
	}
	// awn prints its version for these wherever they stand, so they are not meant as a text.
	if word == "--version" || word == "-V" {
		return false
	}
	name, _, _ := strings.Cut(strings.TrimLeft(word, "-"), "=")
	isMistyped := false
	flags.VisitAll(func(flag *pflag.Flag) {
		isMistyped = isMistyped || isTypoOf(strings.ToLower(name), flag.Name)
	})
	return !isMistyped
}

// isTypoOf reports whether two names differ by at most one letter, or only in the order of their letters.
func isTypoOf(written, name string) bool {
	return sortedLetters(written) == sortedLetters(name) || levenshtein.ComputeDistance(written, name) <= 1
}

func sortedLetters(text string) string {
	letters := []rune(text)
	slices.Sort(letters)
	return string(letters)
}
