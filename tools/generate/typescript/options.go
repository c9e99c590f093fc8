package typescript

import (
	"cmp"
	"strconv"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

// optionType is an interface for the options of a method.
type optionType struct {
	name, base string
	// fields are those that base does not have.
	fields []schema.Field
	// fieldTypes replace the types of some fields.
	fieldTypes map[string]string
}

// handWrappedOptions are the options of the hand-written methods. A bound method gets its own.
func handWrappedOptions() []optionType {
	settle := schema.ObjectOf[api.SettleParams]()
	send := schema.ObjectOf[api.SendParams]()
	profile := schema.ObjectOf[api.ProfileParams]()
	return []optionType{
		{name: "TimeoutOptions", base: "Abortable", fields: schema.ObjectOf[api.Timeout]().Fields},
		{name: "SettleOptions", base: "Abortable", fields: settle.Fields},
		{name: "SendOptions", base: "SettleOptions", fields: send.Only("timeout_ms")},
		{name: "TextOptions", base: "SendOptions", fields: send.Only("secret")},
		{name: "TypeOptions", base: "TextOptions", fields: send.Only("delay_ms")},
		{name: "SubmitOptions", base: "TextOptions", fields: send.Only("pause_ms")},
		{name: "WaitOptions", base: "TimeoutOptions", fields: schema.ObjectOf[api.WaitParams]().Only("scrollback")},
		{name: "ReadOptions", fields: schema.ObjectOf[api.ReadParams]().Except("session", "details", "select")},
		{name: "StyleFilter", fields: schema.ObjectOf[param.Style]().Fields},
		{name: "Filter", base: "StyleFilter", fields: schema.ObjectOf[param.LocatorFields]().Only("region", "exact")},
		{name: "PictureOptions", fields: schema.ObjectOf[api.PictureParams]().Fields},
		{
			name:   "Reply",
			fields: schema.ObjectOf[param.ScriptedFields]().Fields,
			fieldTypes: map[string]string{
				"write":   "{ path: string; content: string }",
				"edit":    "{ path: string; old: string; new: string }",
				"usage":   "{ input?: number; output?: number; cached?: number }",
				"capture": "Record<string, Text>",
			},
		},
		{name: "TurnOptions", base: "TimeoutOptions", fields: schema.ObjectOf[api.AnswerParams]().Only("wait")},
		{
			name:   "SpawnOptions",
			base:   "SettleOptions",
			fields: schema.ObjectOf[api.SpawnParams]().Except(append(settle.Names(), "command", "args")...),
		},
		{
			name:   "MouseOptions",
			base:   "SendOptions",
			fields: schema.ObjectOf[input.Mouse]().Only("button", "count", "modifiers"),
		},
		{
			name:   "ExecFields",
			base:   "Abortable",
			fields: schema.ObjectOf[api.ExecParams]().Except("session", "input", "wait_text", "wait_regex"),
		},
		{
			name:   "SnapshotOptions",
			base:   "Abortable",
			fields: schema.ObjectOf[api.SnapshotParams]().Except("session", "locator", "update", "base_env"),
		},
		{
			name:       "CloseOptions",
			fields:     schema.ObjectOf[api.CloseParams]().Except("session"),
			fieldTypes: map[string]string{"signal": "NodeJS.Signals"},
		},
		{
			name:       "RestartOptions",
			fields:     schema.ObjectOf[api.Ending]().Fields,
			fieldTypes: map[string]string{"signal": "NodeJS.Signals"},
		},
		{
			name:       "ReplayOptions",
			base:       "Abortable",
			fields:     schema.ObjectOf[api.ReplayParams]().Except("path"),
			fieldTypes: map[string]string{"screenshot": "PictureOptions"},
		},
		{
			name:   "AuditOptions",
			base:   "Abortable",
			fields: schema.ObjectOf[api.AuditParams]().Except("command", "args"),
		},
		{
			name:   "ExploreOptions",
			base:   "Abortable",
			fields: schema.ObjectOf[api.ExploreParams]().Except("command", "args"),
		},
		{
			name:   "AnimateOptions",
			base:   "Abortable",
			fields: schema.ObjectOf[api.AnimateParams]().Except("path", "output"),
		},
		{
			name:       "RoleOptions",
			fields:     schema.ObjectOf[param.ElementFilter]().Except("role", "label_regex"),
			fieldTypes: map[string]string{"label": "Text"},
		},
		{
			name:       "ProfileOptions",
			base:       "Abortable",
			fields:     profile.Except("agent"),
			fieldTypes: map[string]string{"profile": "Record<string, unknown>"},
		},
		{
			name:   "AgentOptions",
			base:   "ProfileOptions",
			fields: schema.ObjectOf[api.AgentParams]().Except(profile.Names()...),
		},
	}
}

func optionsName(method schema.Method) string { return text.Pascal(method.Binding) + "Options" }

func optionName(field schema.Field) string { return text.Camel(field.OptionName()) }

func optionsModule() string {
	module := newModule("What callers pass. Durations are in milliseconds.",
		`import type { Script } from "../agent-types.js";
import type { Abortable, Area, Text } from "../options.js";
import type { Color } from "../values.js";
import type { Region, Todo } from "./values.js";`)
	all := handWrappedOptions()
	for _, method := range schema.BoundMethods() {
		_, optional := method.Arguments()
		all = append(all, optionType{name: optionsName(method), base: "Abortable", fields: optional})
	}
	for _, options := range all {
		module.Line("")
		openInterface(module, options.name, options.base)
		for _, field := range options.fields {
			writeDoc(module, "  ", describeOption(field))
			fieldType := cmp.Or(options.fieldTypes[field.Name], argumentType(field.Type))
			module.Line("  %s?: %s;", optionName(field), fieldType)
		}
		module.Line("}")
	}
	return module.String()
}

// describeOption adds the default to a parameter's description.
func describeOption(field schema.Field) string {
	fallback := cmp.Or(field.Default, field.Otherwise)
	if field.Default != "" && field.Type.Kind == schema.String {
		fallback = strconv.Quote(fallback)
	}
	if fallback == "" {
		return field.Describe(optionName)
	}
	return field.Describe(optionName) + " Default: " + fallback + "."
}

func argumentType(t schema.Type) string {
	switch {
	case t.Innermost().Object == schema.ObjectOf[param.RuleFields]():
		return "Script"
	case t.Innermost().Kind == schema.Area:
		return "Area | Area[]"
	case t.Kind == schema.List:
		return arrayOf(argumentType(*t.Element))
	case t.Kind == schema.Map:
		return "Record<string, " + entryType(*t.Element) + ">"
	case t.Object == region:
		return "Region"
	case t.Kind == schema.Struct:
		return "Record<string, unknown>"
	case t.Format == "pattern":
		return "Text"
	default:
		return simpleType(t)
	}
}

// entryType lets a map of strings have undefined values, as process.env has.
func entryType(t schema.Type) string {
	switch {
	case t.Nullable:
		return argumentType(t) + " | null | undefined"
	case t.Kind == schema.String:
		return "string | undefined"
	default:
		return argumentType(t)
	}
}
