package main

import (
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strings"
)

var (
	subcommands = regexp.MustCompile(`Available Commands:\n((?:  .*\n)+)`)
	aliases     = regexp.MustCompile(`Aliases:\n  (.*)`)
	flagLine    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)`)
	// repeated is what every command's help says.
	repeated = regexp.MustCompile(`(?s)\nGlobal Flags:.*|\nUse "tuiharness.*| +-h, --help[^\n]*\n`)
)

func cliPage() string {
	return fmt.Sprintf("# CLI reference\n\n%s [The CLI](../guides/cli.md) is the guide. The first command's flags count for all.\n", notice) + commandSections(nil)
}

func commandSections(path []string) string {
	help, name := string(must(exec.Command("build/tuiharness", append(path, "--help")...).Output())), strings.Join(append([]string{"tuiharness"}, path...), " ")
	shown := strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(repeated.ReplaceAllString(help, "")), "Flags:"))
	public("command %s", name)
	for _, found := range aliases.FindAllStringSubmatch(help, 1) {
		for _, alias := range strings.Split(found[1], ", ")[1:] {
			public("command %s, also as %s", name, alias)
		}
	}
	for _, found := range flagLine.FindAllStringSubmatch(shown, -1) {
		for _, flag := range slices.DeleteFunc(found[1:], func(flag string) bool { return flag == "" }) {
			public("command %s %s", name, flag)
		}
	}
	sections := fmt.Sprintf("\n## %s\n\n```\n%s\n```\n", name, shown)
	for _, found := range subcommands.FindAllStringSubmatch(help, 1) {
		for line := range strings.Lines(found[1]) {
			if word := strings.Fields(line)[0]; word != "help" && word != "completion" {
				sections += commandSections(append(slices.Clip(path), word))
			}
		}
	}
	return sections
}
