package transcript

import (
	"cmp"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

func readQwen(s *session, records []gjson.Result) {
	for _, record := range records {
		s.dir = cmp.Or(s.dir, record.Get("cwd").Str)
		parts := record.Get("message.parts")
		switch record.Get("type").Str {
		case "user":
			s.user(wire.TextOf(parts))
		case "assistant":
			s.think(wire.TextOf(parts.Get(`#(thought==~true)#`)))
			s.say(wire.TextOf(parts.Get(`#(thought==~false)#`)))
			for _, each := range parts.Get("#.functionCall").Array() {
				s.call(each.Get("name").Str, "", each.Get("args"))
			}
			s.endResponse()
		}
	}
}
