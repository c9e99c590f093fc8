package transcript

import "github.com/tidwall/gjson"

func readCopilot(main *session, records []gjson.Result) {
	byAgent := map[string]*session{"": main}
	for _, record := range records {
		agent := record.Get("agentId").Str
		if byAgent[agent] == nil {
			byAgent[agent] = &session{}
			main.subagents = append(main.subagents, byAgent[agent])
		}
		s := byAgent[agent]
		data := record.Get("data")
		switch record.Get("type").Str {
		case "session.start":
			s.dir = data.Get("context.cwd").Str
		case "user.message":
			s.user(data.Get("content").Str)
		case "assistant.message":
			s.think(data.Get("reasoningText").Str)
			s.say(data.Get("content").Str)
			for _, request := range data.Get("toolRequests").Array() {
				s.call(request.Get("name").Str, "", request.Get("arguments"))
			}
			s.endResponse()
		case "session.error":
			s.fail(data.Get("statusCode").Int(), data.Get("message").Str)
		case "session.compaction_complete":
			s.summary = data.Get("summaryContent").Str
		case "abort":
			s.interrupted()
		}
	}
}
