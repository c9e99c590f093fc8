package reference

import (
	"log"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/tools/generate/text"
)

var (
	// listedCommand matches a command's name and the start of its summary, in any section of the help.
	listedCommand = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) +[A-Z]`)
	// boilerplate is what every command's help says.
	boilerplate = regexp.MustCompile(`(?s)\nGlobal Flags:.*|\nUse "tuiharness.*| +-h, --help[^\n]*\n`)
)

// Command is one command of the CLI.
type Command struct {
	// Name is the whole of it, as in "tuiharness daemon start".
	Name string
	// Help is its help, without what every command's says.
	Help string
}

// Commands asks the built CLI for the help of each of its commands.
func Commands() []Command { return commandsBelow(nil) }

func commandsBelow(path []string) []Command {
	output, err := exec.Command("build/tuiharness", slices.Concat(path, []string{"--help"})...).Output()
	if err != nil {
		log.Fatalf("cannot run the CLI, which make builds: %v", err)
	}
	help := strings.TrimSpace(boilerplate.ReplaceAllString(string(output), ""))
	help = strings.TrimSpace(strings.TrimSuffix(help, "Flags:")) // That heading may have nothing left below it.
	commands := []Command{{Name: strings.TrimSpace("tuiharness " + strings.Join(path, " ")), Help: help}}

	_, usage, _ := strings.Cut(help, "Usage:")
	for _, listed := range listedCommand.FindAllStringSubmatch(usage, -1) {
		name := listed[1]
		if name != "help" && name != "completion" {
			commands = append(commands, commandsBelow(slices.Concat(path, []string{name}))...)
		}
	}
	return commands
}

func cliPage() string {
	var page text.File
	page.Line("# CLI reference\n")
	page.Line("%s [The CLI](../guides/cli.md) is the guide. The first command's flags count for all.", notice)
	for _, command := range Commands() {
		page.Line("\n## %s\n\n```\n%s\n```", command.Name, command.Help)
	}
	return page.String()
}
