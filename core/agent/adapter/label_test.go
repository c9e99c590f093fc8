package adapter

import (
	"slices"
	"strings"
	"testing"
)

const longLabel = "Keep the old database and migrate all of its rows to the new schema tonight"

// narrowDialogs are laid out as the agents draw them in 56 columns.
var narrowDialogs = []struct {
	name, agent, screen string
	// isAsked says that a call has the labels.
	isAsked bool
	want    []string
}{
	{
		name: "a permission", agent: "claude",
		screen: `
 ❯ 1. Yes
   2. Yes, and always allow access to
      /srv/checkouts/a-project/its-work from this
      project
   3. No
      A description`,
		want: []string{
			"Yes",
			"Yes, and always allow access to /srv/checkouts/a-project/its-work from this project",
			"No",
		},
	},
	{
		name: "a full row above a description", agent: "claude", isAsked: true,
		screen: `
  ❯ 1. Keep the old database and migrate all of its
       rows to the new schema tonight
       One of them
    2. A label that only just fits into its own row
       Another one`,
		want: []string{longLabel, "A label that only just fits into its own row"},
	},
	{
		name: "wide characters without spaces", agent: "claude", isAsked: true,
		screen: `
  ❯ 1. 古いデータベースを残して今夜すべての行を新しい
       スキーマへ移す
       One of them`,
		want: []string{"古いデータベースを残して今夜すべての行を新しいスキーマへ移す"},
	},
	{
		name: "descriptions in a column", agent: "codex",
		screen: `
  › 1. Keep the old database and      One of them
       migrate all of its rows to
       the new schema tonight
    2. Label of a length that fits    A description in
       ok                             two rows
    3. None of the above              Optionally, add
                                      details in notes`,
		want: []string{longLabel, "Label of a length that fits ok", "None of the above"},
	},
	{
		name: "a box with hints", agent: "copilot",
		screen: `
│  1. Yes, and don't ask again for ` + "`touch`" + ` in this     │
│  repo (/srv/checkouts/a-project)                     │
│ ❯ 2. No, and tell Copilot what to do differently now │
│                                                      │
│ ↑/↓ to navigate · enter to select · esc to cancel    │
╰──────────────────────────────────────────────────────╯`,
		want: []string{
			"Yes, and don't ask again for `touch` in this repo (/srv/checkouts/a-project)",
			"No, and tell Copilot what to do differently now",
		},
	},
	{
		name: "no numbers, below the mark", agent: "copilot",
		screen: `
 Which colour?
 ❯ Keep the old database and migrate all of its rows to
  the new schema tonight
   Short`,
		want: []string{longLabel, "Short"},
	},
	{
		name: "no numbers, above the mark", agent: "copilot",
		screen: `
 Which top?
   • Keep the old database and migrate all of its rows
 to the new schema tonight
 ❯ • Short`,
		want: []string{longLabel, "Short"},
	},
	{
		name: "a wrapped checkbox", agent: "gemini", isAsked: true,
		screen: `
│ ● 1. [  Keep the old database and migrate all of its │
│      ] rows to the new schema tonight                │
│          One of them                                 │
│   2. [ ] Short                                       │
│          One of them                                 │
╰──────────────────────────────────────────────────────╯`,
		want: []string{longLabel, "Short"},
	},
	{
		name: "a wide margin", agent: "opencode", isAsked: true,
		screen: `
  ┃ ` + highlight + `1. Keep the old database and migrate all of
  ┃     its rows to the new schema tonight
  ┃     One of them
  ┃  2. Short
  ┃     One of them`,
		want: []string{longLabel, "Short"},
	},
}

func TestAWrappedLabelIsReadWhole(t *testing.T) {
	for _, c := range narrowDialogs {
		t.Run(c.agent+"/"+c.name, func(t *testing.T) {
			reader := dialogReader{profile: builtIn(t, c.agent), cols: 56}
			if c.isAsked {
				reader.askedLabels = c.want
			}
			if got := reader.read(strings.Split(c.screen, "\n")).Labels(); !slices.Equal(got, c.want) {
				t.Errorf("the labels are %q", got)
			}
		})
	}
}

func TestTheSecondRowOfALabelCanKeepItFromApproving(t *testing.T) {
	lines := []string{"❯ 1. Yes, and from now on", "     always allow it", "  2. Yes"}
	dialog := dialogReader{profile: builtIn(t, "claude"), cols: 28}.read(lines)
	if got := dialog.Approval(); got != 1 {
		t.Errorf("option %d of %q approves", got, dialog.Labels())
	}
}
