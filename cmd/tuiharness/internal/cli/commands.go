package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// HideSwitchValues blanks the note that pflag puts after each boolean flag in the help.
func HideSwitchValues(root *cobra.Command) {
	const note = "[=true|false]"
	cobra.AddTemplateFunc("plain", func(usage string) string {
		return strings.ReplaceAll(usage, note, strings.Repeat(" ", len(note)))
	})
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), "FlagUsages", "FlagUsages | plain"))
}

// CommandGroup makes a command that only holds others. By itself it prints its help.
func CommandGroup(use, short string, commands ...*cobra.Command) *cobra.Command {
	group := &cobra.Command{Use: use, Short: short, Args: cobra.NoArgs}
	group.RunE = func(*cobra.Command, []string) error { return group.Help() }
	group.AddCommand(commands...)
	return group
}

// SimpleCommand makes a command that takes no arguments.
func SimpleCommand(use, short string, run func() error) *cobra.Command {
	return &cobra.Command{
		Use:   use,
		Short: short,
		Args:  cobra.NoArgs,
		RunE:  func(*cobra.Command, []string) error { return run() },
	}
}

// AddSection adds commands that the help lists together, under a title.
func AddSection(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
