package model

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

func rule(t *testing.T, pattern string, replies ...Reply) Rule {
	prompt, err := screen.Regex(pattern)
	if err != nil {
		t.Fatal(err)
	}
	return Rule{Prompt: prompt, Replies: replies}
}

func start(t *testing.T, rules ...Rule) *Server {
	server, err := Start(rules)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

func open(t *testing.T, url, body string) *http.Response {
	response, err := http.Post(url, "application/json", strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return response
}

// post returns the status, and the data of the response's events as one list.
func post(t *testing.T, url, body string) (int, gjson.Result) {
	response := open(t, url, body)
	content, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	var events []string
	for line := range strings.Lines(string(content)) {
		if data := strings.TrimPrefix(line, "data: "); strings.HasPrefix(data, "{") {
			events = append(events, strings.TrimSpace(data))
		}
	}
	return response.StatusCode, gjson.Parse("[" + strings.Join(events, ",") + "]")
}

func messages(list ...string) string {
	return `{"tools": [{"name": "Bash"}], "messages": [` + strings.Join(list, ",") + `]}`
}

func items(list ...string) string { return `{"input": [` + strings.Join(list, ",") + `]}` }

func user(text string) string { return fmt.Sprintf(`{"role": "user", "content": %q}`, text) }

const (
	bashCall     = `{"role": "assistant", "content": [{"type": "tool_use", "name": "Bash"}]}`
	skillCall    = `{"role": "assistant", "content": [{"type": "tool_use", "name": "Skill"}]}`
	toolResult   = `{"role": "user", "content": [{"type": "tool_result", "content": "ok"}]}`
	callOutput   = `{"type": "function_call_output", "call_id": "call_1", "output": "ok"}`
	spawnOutput  = `{"type": "function_call_output", "call_id": "call_2", "output": "{\"agent_id\": \"child\"}"}`
	waitOutput   = `{"type": "function_call_output", "call_id": "own_3", "output": "ok"}`
	mayEscalate  = `{"role": "developer", "content": "use require_escalated"}`
	anthropicURL = "/v1/messages"
	openAIURL    = "/v1/responses"
)

func TestTheLongestMatchWinsAndThenTheNewestRule(t *testing.T) {
	rules := []Rule{rule(t, "a file"), rule(t, "file"), rule(t, "fi.e"), rule(t, "other")}
	for prompt, want := range map[string]*Rule{"make a file": &rules[0], "the file": &rules[2], "none": nil} {
		if got := match(rules, prompt); got != want {
			t.Errorf("%q matches %v, not %v", prompt, got, want)
		}
	}
}

func TestThePromptAndTheStepAreFoundInARequest(t *testing.T) {
	paste := "\n<pasted_content id=\"a1\">\nlong\n</pasted_content id=\"a1\">\n"
	for _, c := range []struct {
		wire       protocol
		body       string
		prompt     string
		step       int
		fixedReply string
	}{
		{anthropic{}, messages(user("old"), bashCall, toolResult, user("new")), "new", 0, ""},
		{anthropic{}, messages(user("go"), bashCall, toolResult, user("<system-reminder>x")), "go", 1, ""},
		{anthropic{}, messages(user("go"), skillCall, toolResult, user("The skill's text")), "go", 1, ""},
		{anthropic{}, messages(user("go"), skillCall, user("[Request interrupted]"), user("new")), "new", 0, ""},
		{anthropic{}, messages(user(paste)), "long", 0, ""},
		{anthropic{}, messages(user("<task-notification>")), "<task-notification>", 0, closingReply},
		{anthropic{}, `{"messages": [` + user("sum up") + `]}`, "sum up", 0, summaryReply},
		{anthropic{}, `{"output_config": {"format": {"schema": {"properties": {"title": {}}}}}}`, "", 0, titleReply},
		{openAI{}, items(user("go"), callOutput, user("<environment_context>")), "go", 1, ""},
		{openAI{}, items(user("go"), spawnOutput, waitOutput), "go", 1, ""},
	} {
		got := c.wire.read(http.Header{}, gjson.Parse(c.body))
		if got.Prompt != c.prompt || got.step != c.step || got.fixedReply != c.fixedReply {
			t.Errorf("%s is read as %+v", c.body, got)
		}
	}
}

func TestEachServiceGetsItsOwnStream(t *testing.T) {
	server := start(t,
		rule(t, "run", Reply{Text: "a\nb", Command: "ls"}),
		rule(t, "plan", Reply{Todos: []thread.Todo{{Content: "Read", Status: "pending"}}}),
		rule(t, "delegate", Reply{Subagent: "task"}, Reply{Text: "after"}),
	)
	const anthropicCall = `[#.content_block.name,#.delta.partial_json|0|@fromstr].@flatten`
	const openAICall = `#(item.type=="function_call").item.[name,namespace,arguments.@fromstr]`
	for _, c := range []struct{ path, body, query, want string }{
		{anthropicURL, messages(user("run")), "#.delta.text", `["a\n","b"]`},
		{anthropicURL, messages(user("run")), anthropicCall, `["Bash",{"command":"ls"}]`},
		{anthropicURL, messages(user("run")), "#.delta.stop_reason", `["tool_use"]`},
		{anthropicURL, messages(user("run"), bashCall, toolResult), "#.delta.text", `["Done."]`},
		{anthropicURL, messages(user("plan")), "#.content_block.name", `["TodoWrite"]`},
		{openAIURL, items(user("run")), "#.delta", `["a\n","b"]`},
		{openAIURL, items(user("run")), openAICall, `["exec_command",{"cmd":"ls"}]`},
		{openAIURL, items(mayEscalate, user("run")), openAICall + ".1.sandbox_permissions", `"require_escalated"`},
		{openAIURL, items(user("plan")), openAICall, `["update_plan",{"plan":[{"status":"pending","step":"Read"}]}]`},
		{
			openAIURL, items(user("delegate"), spawnOutput), openAICall,
			`["wait_agent","multi_agent_v1",{"targets":["child"]}]`,
		},
		{openAIURL, items(user("delegate"), spawnOutput, waitOutput), "#.delta", `["after"]`},
	} {
		if _, events := post(t, server.URL+c.path, c.body); events.Get(c.query).Raw != c.want {
			t.Errorf("for %s, %s is %s, not %s", c.body, c.query, events.Get(c.query).Raw, c.want)
		}
	}
}

func TestErrorsAndUnscriptedPrompts(t *testing.T) {
	server := start(t, rule(t, "fail", Reply{Error: &Error{Status: 429, Message: "slow down"}}))
	for body, want := range map[string]string{
		messages(user("fail")):  "429 rate_limit_error",
		messages(user("first")): "400 invalid_request_error",
		"{not json":             "400 invalid_request_error",
	} {
		status, events := post(t, server.URL+anthropicURL, body)
		if got := fmt.Sprint(status, " ", events.Get("0.error.type").Str); got != want {
			t.Errorf("%s gives %s, not %s", body, got, want)
		}
	}
	post(t, server.URL+anthropicURL, messages(user("second")))
	unscripted := server.TakeUnscripted()
	if unscripted.Code != fault.Unscripted || unscripted.Context["prompt"] != "first" {
		t.Errorf("the failure is %+v", unscripted)
	}
	server.Add([]Rule{rule(t, "second", Reply{Text: "now"})})
	if status, _ := post(t, server.URL+anthropicURL, messages(user("second"))); status != http.StatusOK {
		t.Errorf("an added rule gives %d", status)
	}
	if again := server.TakeUnscripted(); again != nil {
		t.Errorf("%v is still there", again)
	}
}

func TestAHeldStreamStaysOpenUntilTheServerCloses(t *testing.T) {
	server := start(t, rule(t, "story", Reply{Text: "Once", Hold: true}))
	body := bufio.NewReader(open(t, server.URL+anthropicURL, messages(user("story"))).Body)
	for line := ""; !strings.Contains(line, "Once"); {
		var err error
		line, err = body.ReadString('\n')
		if err != nil {
			t.Fatal(err)
		}
	}
	if requests := server.Requests(); len(requests) != 1 || requests[0].AnsweredAtMs != 0 {
		t.Errorf("the requests are %+v", requests)
	}
	server.Close()
	if rest, _ := io.ReadAll(body); strings.Contains(string(rest), "message_stop") {
		t.Errorf("the stream has ended with %s", rest)
	}
}

func TestTheOldestBodiesMakeRoom(t *testing.T) {
	var server Server
	body := make([]byte, maxKeptBytes/2)
	for range 3 {
		server.keep(&Request{Body: body})
	}
	var sizes []int
	for _, request := range server.Requests() {
		sizes = append(sizes, len(request.Body))
	}
	if !slices.Equal(sizes, []int{0, len(body), len(body)}) {
		t.Errorf("the bodies have %v bytes", sizes)
	}
}
