package dashtext

import (
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/tuiharness/tuiharness/cmd/tuiharness/internal/cli"
)

// wordKind is what a word of a command line is to pflag.
type wordKind int

const (
	operandWord wordKind = iota
	// flagWord is a flag of the command, or the value that follows one.
	flagWord
	// joinedWord reads as a short flag with its value joined to it, as both -sbuild and -sort do.
	joinedWord
	// unknownWord starts with a dash and is no flag of the command.
	unknownWord
)

type word struct {
	text string
	kind wordKind
	// flag is the flag that the word names, or the last of several. It is nil for any other word.
	flag *pflag.Flag
}

// commandLine has the words after a command's name, without the -- that ends the flags.
type commandLine struct {
	words []word
	// lacksValue says that the last word is a flag that needs a value.
	lacksValue bool
}

// sortWords reads arguments as pflag would, but sets no flag and goes on after an unknown one.
func sortWords(flags *pflag.FlagSet, args []string) commandLine {
	var line commandLine
	flagsHaveEnded := false
	for _, arg := range args {
		next := word{text: arg, kind: operandWord}
		switch {
		case line.lacksValue:
			next.kind = flagWord
			line.lacksValue = false
		case flagsHaveEnded, arg == "-", !strings.HasPrefix(arg, "-"):
		case arg == "--":
			flagsHaveEnded = true
			continue
		case strings.HasPrefix(arg, "--"):
			next, line.lacksValue = readLongFlag(flags, arg)
		default:
			next, line.lacksValue = readShortFlags(flags, arg)
		}
		line.words = append(line.words, next)
	}
	return line
}

// readLongFlag also reports whether the next word is the flag's value.
func readLongFlag(flags *pflag.FlagSet, arg string) (word, bool) {
	name, _, hasValue := strings.Cut(arg, "=")
	flag := cli.FindFlag(flags, name)
	if flag == nil {
		return word{text: arg, kind: unknownWord}, false
	}
	return word{text: arg, kind: flagWord, flag: flag}, cli.TakesValue(flag) && !hasValue
}

// readShortFlags reads one flag or several, as in -js. It also reports whether the next word is the last one's value.
func readShortFlags(flags *pflag.FlagSet, arg string) (word, bool) {
	var flag *pflag.Flag
	for rest := arg[1:]; rest != ""; {
		flag = flags.ShorthandLookup(rest[:1])
		rest = rest[1:]
		switch {
		case flag == nil:
			return word{text: arg, kind: unknownWord}, false
		case strings.HasPrefix(rest, "="), cli.TakesValue(flag) && isDigits(rest):
			return word{text: arg, kind: flagWord, flag: flag}, false
		case cli.TakesValue(flag) && rest != "":
			return word{text: arg, kind: joinedWord, flag: flag}, false
		}
	}
	return word{text: arg, kind: flagWord, flag: flag}, cli.TakesValue(flag)
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func (l commandLine) hasFlag(name string) bool {
	return slices.ContainsFunc(l.words, func(w word) bool { return w.flag != nil && w.flag.Name == name })
}

// indexOf returns the index of the first word of a kind, or -1.
func (l commandLine) indexOf(kind wordKind) int {
	return slices.IndexFunc(l.words, func(w word) bool { return w.kind == kind })
}

func (l commandLine) textsOf(kinds ...wordKind) []string {
	var texts []string
	for _, w := range l.words {
		if slices.Contains(kinds, w.kind) {
			texts = append(texts, w.text)
		}
	}
	return texts
}

// textCandidate returns the index of the one word with a dash that may be a text, or -1.
func (l commandLine) textCandidate() int {
	for _, kind := range []wordKind{unknownWord, joinedWord} {
		count := len(l.textsOf(kind))
		if count == 1 {
			return l.indexOf(kind)
		}
		if count > 1 {
			break
		}
	}
	return -1
}
