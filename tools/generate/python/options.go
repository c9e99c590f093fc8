package python

import (
	"cmp"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/param"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/tools/generate/schema"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

// optionClass is a TypedDict for the keyword arguments of hand-written methods.
type optionClass struct {
	name, base string
	// fields are those that base does not have.
	fields []schema.Field
}

func optionClasses() []optionClass {
	settle := schema.ObjectOf[api.SettleParams]()
	send := schema.ObjectOf[api.SendParams]()
	spawn := schema.ObjectOf[api.SpawnParams]().Except(append(settle.Names(), "command", "args")...)
	profile := schema.ObjectOf[api.ProfileParams]()
	launch := schema.ObjectOf[api.AgentParams]().Except(profile.Names()...)
	return []optionClass{
		{name: "SettleOptions", fields: settle.Fields},
		{name: "SendOptions", base: "SettleOptions", fields: send.Only("timeout_ms")},
		{name: "TextOptions", base: "SendOptions", fields: send.Only("secret")},
		{name: "MouseOptions", base: "SendOptions", fields: schema.ObjectOf[input.Mouse]().Only("modifiers")},
		{name: "CheckOptions", base: "SendOptions", fields: schema.ObjectOf[api.CheckParams]().Only("key")},
		{name: "SpawnOptions", base: "SettleOptions", fields: spawn},
		{name: "Style", fields: schema.ObjectOf[param.Style]().Fields},
		{name: "Filter", base: "Style", fields: schema.ObjectOf[param.LocatorFields]().Only("region", "exact")},
		{name: "PictureOptions", fields: schema.ObjectOf[api.PictureParams]().Except("path")},
		{name: "AuditOptions", fields: schema.ObjectOf[api.AuditParams]().Except("command", "args")},
		{name: "ExploreOptions", fields: schema.ObjectOf[api.ExploreParams]().Except("command", "args")},
		{name: "AnimateOptions", fields: schema.ObjectOf[api.AnimateParams]().Except("path", "output")},
		{name: "Reply", fields: schema.ObjectOf[param.ScriptedFields]().Fields},
		{name: "ProfileOptions", fields: profile.Except("agent")},
		{name: "AgentOptions", base: "ProfileOptions", fields: launch},
	}
}

func optionsModule() string {
	module := newModule("The types of keyword arguments. Durations are in seconds.",
		`from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypedDict

from .._types import Color, StrPath, Text
from .values import Region`)
	for _, class := range optionClasses() {
		module.Line("\n\nclass %s(%s, total=False):", class.name, cmp.Or(class.base, "TypedDict"))
		for _, field := range class.fields {
			writeAnnotation(module, "    ", field.OptionName(), argumentType(field.Type), "")
			writeDocstring(module, "    ", describeArgument(field))
		}
	}
	writeScriptAlias(module)
	return module.String()
}

func writeScriptAlias(module *text.File) {
	module.Line("\n\nScript = Mapping[Any, str | Reply | Sequence[str | Reply]] | " +
		"Sequence[Mapping[str, Any]] | StrPath")
	writeDocstring(module, "", "The replies by a text or a compiled pattern that the prompt contains. Each reply "+
		"of a list follows the result of the tool call in the one before it. It may also be a list of rules, or the "+
		"path of a JSON file.")
}

// argumentType is wider than valueType: it takes any sequence, mapping or path.
func argumentType(t schema.Type) string {
	switch {
	case t.Innermost().Object == schema.ObjectOf[param.RuleFields]():
		return "Script"
	case t.Kind == schema.List:
		return "Sequence[" + elementType(*t.Element) + "]"
	case t.Kind == schema.Map:
		return "Mapping[str, " + elementType(*t.Element) + "]"
	case t.Object == region:
		return "Region"
	case t.Kind == schema.Struct:
		return "Mapping[str, Any]"
	case t.Format == "path":
		return "StrPath"
	case t.Format == "pattern":
		return "Text"
	default:
		return simpleType(t)
	}
}

func elementType(t schema.Type) string {
	if t.Nullable {
		return argumentType(t) + " | None"
	}
	return argumentType(t)
}
