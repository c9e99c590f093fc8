// Command agentcore writes the defaults of package agentcore as TypeScript, for Node's tuiharness/agentcore. It adds
// what each key sends and the themes' colours, as the core has them. Run it from the checkout's root.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/agentcore"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
)

const outputPath = "bindings/node/src/generated/agentcore.ts"

const header = "// `make generate` writes this file from core/agentcore, which explains each value. Do not edit it.\n"

// constants are written in this order. Go's syntax for each value must also be JavaScript's.
var constants = []struct {
	name  string
	value any
}{
	{name: "COLS", value: agentcore.Cols},
	{name: "ROWS", value: agentcore.Rows},
	{name: "LAUNCH_SETTLE_MS", value: agentcore.LaunchSettleMs},
	{name: "LAUNCH_DRAW_MS", value: agentcore.LaunchDrawMs},
	{name: "DROPPED_VARIABLE", value: agentcore.DroppedVariable},
	{name: "TIMEOUT_MS", value: agentcore.TimeoutMs},
	{name: "WAIT_MS_FACTOR", value: agentcore.WaitMsFactor},
	{name: "CLOSE_SIGNAL", value: agentcore.CloseSignal},
	{name: "CLOSE_GRACE_MS", value: agentcore.CloseGraceMs},
	{name: "THEME", value: agentcore.Theme},
	{name: "TITLE_BAR", value: agentcore.TitleBar},
	{name: "FONT_SIZE", value: agentcore.FontSize},
}

func main() {
	check := flag.Bool("check", false, "write nothing, and fail if the file is not current")
	flag.Parse()
	log.SetFlags(0)
	if err := update(outputPath, *check); err != nil {
		log.Fatal(err)
	}
}

// update leaves a current file untouched, so that make does not rebuild what depends on it.
func update(path string, onlyCheck bool) error {
	wanted, err := typeScript()
	if err != nil {
		return err
	}
	present, err := os.ReadFile(path)
	if err == nil && string(present) == wanted {
		return nil
	}
	if onlyCheck {
		return fmt.Errorf("%s is not current: run make generate", path)
	}
	return os.WriteFile(path, []byte(wanted), 0o666)
}

// typeScript returns the file's content, formatted as biome would format it.
func typeScript() (string, error) {
	var out strings.Builder
	out.WriteString(header + "\n")
	for _, constant := range constants {
		fmt.Fprintf(&out, "export const %s = %#v;\n", constant.name, constant.value)
	}
	writeThemes(&out)
	if err := writeKeyMap(&out); err != nil {
		return "", err
	}
	return out.String(), nil
}

func writeThemes(out *strings.Builder) {
	out.WriteString("\nexport const THEMES = {\n")
	for _, name := range []string{"dark", "light"} {
		theme := screen.Themes[name]
		fmt.Fprintf(out, "  %s: { name: %q, background: %q, foreground: %q },\n",
			name, name, theme.Background, theme.Foreground)
	}
	out.WriteString("};\n")
}

func writeKeyMap(out *strings.Builder) error {
	out.WriteString("\n/** What each key sends in a terminal's default modes. ")
	out.WriteString("sendSpecialKey follows the program's current ones. */\n")
	out.WriteString("export const KEY_MAP = {\n")
	for _, name := range agentcore.SpecialKeys {
		key, err := input.ParseKey(name)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "  %s: %s,\n", propertyName(name), stringLiteral(key.Encode(screen.Modes{})))
	}
	out.WriteString("} as const;\n")
	return nil
}

var identifier = regexp.MustCompile(`^[a-z]\w*$`)

// propertyName quotes a name only if JavaScript requires it.
func propertyName(name string) string {
	if identifier.MatchString(name) {
		return name
	}
	return strconv.Quote(name)
}

// stringLiteral quotes ASCII text that has no backslash. Of Go's escapes for it, JavaScript lacks only \a.
func stringLiteral(text string) string {
	return strings.ReplaceAll(strconv.Quote(text), `\a`, `\x07`)
}
