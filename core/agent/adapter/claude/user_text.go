package claude

import (
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

var (
	commandName   = regexp.MustCompile(`<command-name>(.*?)</command-name>`)
	commandArgs   = regexp.MustCompile(`(?s)<command-args>(.*?)</command-args>`)
	commandOutput = regexp.MustCompile(`(?s)^<local-command-std(?:out|err)>(.*?)</`)
	shellInput    = regexp.MustCompile(`(?s)^<bash-input>(.*)</bash-input>`)
	shellOutput   = regexp.MustCompile(`(?s)<bash-std(?:out|err)>(.*?)</bash-std`)
	colours       = regexp.MustCompile(`\x1b\[[\d;]*m`)
	// ownHookReport finds the lines in which /compact reports on our hooks.
	ownHookReport = regexp.MustCompile(`\n.*` + ownHookMark + `.*`)
	entities      = strings.NewReplacer("&lt;", "<", "&gt;", ">", "&amp;", "&")
)

// readUserText tells a prompt from the notes that Claude Code writes in the user's role. goesToModel says that the
// model will answer the text.
func readUserText(text string, goesToModel bool) []event.Record {
	name := commandName.FindStringSubmatch(text)
	output := commandOutput.FindStringSubmatch(text)
	shellCommand := shellInput.FindStringSubmatch(text)
	switch {
	case strings.HasPrefix(text, "[Request interrupted by user"):
		return []event.Record{event.TurnEnded{Aborted: true}}
	case strings.HasPrefix(text, "<task-notification>"):
		return []event.Record{event.WorkBegan{}}
	case shellCommand != nil:
		return []event.Record{event.PromptRecorded{Text: "!" + shellCommand[1]}}
	case strings.HasPrefix(text, "<bash-std") && goesToModel:
		return []event.Record{readShellOutput(text)}
	case strings.HasPrefix(text, "<bash-std"):
		return []event.Record{readShellOutput(text), event.TurnEnded{}}
	case output != nil:
		plain := colours.ReplaceAllString(output[1], "")
		return []event.Record{event.Said{Text: ownHookReport.ReplaceAllString(plain, "")}, event.TurnEnded{}}
	case name != nil && strings.HasPrefix(text, "<command-"):
		command := name[1]
		if args := commandArgs.FindStringSubmatch(text); args != nil {
			command += " " + args[1]
		}
		return []event.Record{event.PromptRecorded{Text: strings.TrimSpace(command)}}
	default:
		return []event.Record{event.PromptRecorded{Text: text}}
	}
}

// readShellOutput joins a command's standard output and its standard error.
func readShellOutput(text string) event.CommandPrinted {
	var streams []string
	for _, groups := range shellOutput.FindAllStringSubmatch(text, -1) {
		plain := entities.Replace(colours.ReplaceAllString(groups[1], ""))
		streams = append(streams, strings.TrimRight(plain, "\n"))
	}
	streams = slices.DeleteFunc(streams, func(stream string) bool {
		return stream == "" || stream == "(Bash completed with no output)"
	})
	return event.CommandPrinted{Text: strings.Join(streams, "\n")}
}
