package transcript

import (
	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

// readOpenCode reads what opencode export prints.
func readOpenCode(s *session, records []gjson.Result) {
	s.dir = records[0].Get("info.directory").Str
	for _, message := range records[0].Get("messages").Array() {
		parts := message.Get("parts")
		text := wire.TextOf(parts.Get(`#(type=="text")#|#(synthetic==~false)#`))
		failure := message.Get("info.error")
		switch {
		case message.Get("info.role").Str == "user":
			s.user(text)
		case message.Get("info.summary").Bool():
			s.summary = text
		case failure.Get("name").Str == "APIError":
			s.fail(failure.Get("data.statusCode").Int(), failure.Get("data.message").Str)
		default:
			s.think(wire.TextOf(parts.Get(`#(type=="reasoning")#`)))
			s.say(text)
			for _, part := range parts.Get(`#(type=="tool")#`).Array() {
				s.call(part.Get("tool").Str, "", part.Get("state.input"))
			}
			s.endResponse()
		}
	}
}
