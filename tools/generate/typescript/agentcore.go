package typescript

import (
	"log"
	"regexp"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

// agentCoreConstants are written in this order. Go's syntax for each value must also be JavaScript's.
var agentCoreConstants = []struct {
	name  string
	value any
}{
	{name: "COLS", value: agentcore.Cols},
	{name: "ROWS", value: agentcore.Rows},
	{name: "LAUNCH_SETTLE_MS", value: agentcore.LaunchSettleMs},
	{name: "LAUNCH_DRAW_MS", value: agentcore.LaunchDrawMs},
	{name: "DROPPED_VARIABLE", value: agentcore.DroppedVariable},
	{name: "NOT_STARTED_EXIT_CODE", value: agentcore.NotStartedExitCode},
	{name: "TIMEOUT_MS", value: agentcore.TimeoutMs},
	{name: "WAIT_MS_FACTOR", value: agentcore.WaitMsFactor},
	{name: "CLOSE_SIGNAL", value: agentcore.CloseSignal},
	{name: "CLOSE_GRACE_MS", value: agentcore.CloseGraceMs},
	{name: "THEME", value: agentcore.Theme},
	{name: "TITLE_BAR", value: agentcore.TitleBar},
	{name: "FONT_SIZE", value: agentcore.FontSize},
}

func agentCoreModule() string {
	module := newModule("AgentCore's defaults, which core/agentcore explains.", "")
	module.Line("")
	for _, constant := range agentCoreConstants {
		module.Line("export const %s = %#v;", constant.name, constant.value)
	}
	module.Line("\nexport const THEMES = {")
	for _, name := range []string{"dark", "light"} {
		theme := screen.Themes[name]
		module.Line("  %s: { name: %[1]q, background: %q, foreground: %q },", name, theme.Background, theme.Foreground)
	}
	module.Line("};\n")
	writeKeyMap(module)
	return module.String()
}

func writeKeyMap(module *text.File) {
	writeDoc(module, "", "What each key sends in a terminal's default modes. "+
		"sendSpecialKey follows the program's current ones.")
	module.Line("export const KEY_MAP = {")
	for _, name := range agentcore.SpecialKeys {
		key, err := input.ParseKey(name)
		if err != nil {
			log.Fatal(err)
		}
		module.Line("  %s: %s,", objectKey(name), stringLiteral(key.Encode(screen.Modes{})))
	}
	module.Line("} as const;")
}

var identifier = regexp.MustCompile(`^[a-z]\w*$`)

// objectKey quotes a name only if JavaScript requires it.
func objectKey(name string) string {
	if identifier.MatchString(name) {
		return name
	}
	return strconv.Quote(name)
}

// stringLiteral quotes ASCII text that has no backslash. Of Go's escapes for it, JavaScript lacks only \a.
func stringLiteral(ascii string) string {
	return strings.ReplaceAll(strconv.Quote(ascii), `\a`, `\x07`)
}
