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

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/thread"
)

func pattern(t *testing.T, source string) *screen.Pattern {
	compiled, err := screen.Regex(source)
	if err != nil {
		t.Fatal(err)
	}
	return compiled
}

func rule(t *testing.T, prompt string, replies ...Reply) Rule {
	return Rule{Prompt: pattern(t, prompt), Replies: replies}
}

func calling(actions ...Action) Reply { return Reply{Actions: actions} }

func start(t *testing.T, rules ...Rule) *Server {
	server, err := Start(rules)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(server.Close)
	return server
}

// open posts as Claude Code does.
func open(t *testing.T, url, body string) *http.Response {
	request, err := http.NewRequest(http.MethodPost, url, strings.NewReader(body))
	if err != nil {
		t.Fatal(err)
	}
	if strings.HasSuffix(url, anthropicURL) {
		request.Header.Set("User-Agent", "claude-cli/2")
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { response.Body.Close() })
	return response
}

func post(t *testing.T, url, body string) (int, gjson.Result) {
	response := open(t, url, body)
	content, err := io.ReadAll(response.Body)
	if err != nil {
		t.Fatal(err)
	}
	return response.StatusCode, gjson.ParseBytes(content)
}

// said returns the text that a conversation with Claude Code's tools gets next.
func said(t *testing.T, server *Server, history ...string) string {
	_, response := post(t, server.URL+anthropicURL, messages(history...))
	return response.Get("[content.0.text,error.message].0").Str
}

func messages(list ...string) string {
	return `{"tools": [{"name": "Bash"}, {"name": "TodoWrite"}], "messages": [` + strings.Join(list, ",") + `]}`
}

func items(list ...string) string {
	return `{"tools": ` + codexTools + `, "input": [` + strings.Join(list, ",") + `]}`
}

func user(text string) string { return fmt.Sprintf(`{"role": "user", "content": %q}`, text) }

const (
	bashCall    = `{"role": "assistant", "content": [{"type": "tool_use", "name": "Bash"}]}`
	skillCall   = `{"role": "assistant", "content": [{"type": "tool_use", "name": "Skill"}]}`
	toolResult  = `{"role": "user", "content": [{"type": "tool_result", "content": "id: \"7\""}]}`
	mayEscalate = `{"role": "developer", "content": "use require_escalated"}`
	spawned     = `{"type": "function_call", "call_id": "call_next1_A"},
		{"type": "function_call_output", "output": "{\"agent_id\": \"child\"}"}`
	waited = `{"type": "function_call", "call_id": "call_next1_B"},
		{"type": "function_call_output", "output": "ok"}`
	codexTools = `[
		{"name": "exec_command", "parameters": {"properties": {"cmd": {}, "sandbox_permissions": {}}}},
		{"name": "update_plan", "parameters": {"properties": {"plan": {"items": {"properties": {"step": {}}}}}}},
		{"type": "namespace", "name": "multi_agent_v1", "tools": [{"name": "spawn_agent"}, {"name": "wait_agent"}]}]`
	anthropicURL = "/v1/messages"
	responsesURL = "/v1/responses"
	chatURL      = "/v1/chat/completions"
	geminiURL    = "/v1beta/models/any:generateContent"
)

func TestTheLongestMatchWinsAndThenTheNewestRule(t *testing.T) {
	server := start(t,
		rule(t, "a file", Reply{Text: "longest"}),
		rule(t, "file", Reply{Text: "older"}),
		rule(t, "fi.e", Reply{Text: "newer"}),
	)
	for prompt, want := range map[string]string{"make a file": "longest", "the file": "newer"} {
		if got := said(t, server, user(prompt)); got != want {
			t.Errorf("%q gets %q, not %q", prompt, got, want)
		}
	}
}

func TestThePromptAndTheStepAreFoundInARequest(t *testing.T) {
	server := start(t,
		rule(t, "go", Reply{Text: "first", Actions: []Action{{Command: "ls"}}}, Reply{Text: "second"}),
		rule(t, `\Anew\z`, Reply{Text: "new"}),
	)
	for _, c := range []struct {
		history []string
		want    string
	}{
		{[]string{user("go"), bashCall, toolResult, user("new")}, "new"},
		{[]string{user("go"), bashCall, toolResult, user("<system-reminder>x")}, "second"},
		{[]string{user("go"), skillCall, toolResult, user("The skill's text")}, "second"},
		{[]string{user("go"), skillCall, user("[Request interrupted]"), user("new")}, "new"},
		{[]string{user("go"), bashCall, toolResult, bashCall, toolResult}, closingReply},
		{[]string{user("go"), `{"role": "assistant", "content": "A start"}`}, "first"},
		{[]string{user("\n<pasted_content id=\"a1\">\nnew\n</pasted_content id=\"a1\">\n")}, "new"},
		{[]string{user("<task-notification>")}, closingReply},
	} {
		if got := said(t, server, c.history...); got != c.want {
			t.Errorf("%s gets %q, not %q", c.history, got, c.want)
		}
	}
}

func TestARequestWithoutToolsGetsTheScript(t *testing.T) {
	server := start(t, rule(t, "hello", Reply{Text: "Hi"}))
	bare := `{"messages": [` + user("hello") + `]}`
	textAt := func(path string) string {
		_, response := post(t, server.URL+path, bare)
		return response.Get("[content.0.text,choices.0.message.content].0").Str
	}
	if got := textAt(anthropicURL); got != "Hi" {
		t.Errorf("Claude Code without tools gets %q", got)
	}
	said(t, server, user("hello"))
	if got := textAt(anthropicURL); got != defaultSummary {
		t.Errorf("a side request of Claude Code with tools gets %q", got)
	}
	if got := textAt(chatURL); got != "Hi" {
		t.Errorf("another client gets %q", got)
	}
}

func TestAnActionBecomesACallOfTheToolOnOffer(t *testing.T) {
	server := start(t,
		rule(t, "run", calling(Action{Command: "ls"})),
		rule(t, "plan", calling(Action{Todos: []thread.Todo{{Content: "Read", Status: "pending"}}})),
		rule(t, "delegate", calling(Action{Subagent: "task"}), Reply{Text: "after"}),
	)
	const (
		anthropicCall = `content.0.[name,input]`
		responsesCall = `output.0.[name,namespace,arguments.@fromstr]`
		chatCall      = `choices.0.message.tool_calls.0.function.[name,arguments.@fromstr]`
		geminiCall    = `candidates.0.content.parts.0.functionCall.[name,args]`
		geminiRun     = `{"contents": [{"parts": [{"text": "run"}]}],
			"tools": [{"functionDeclarations": [{"name": "run_shell_command"}]}]}`
	)
	chatRun := func(function string) string {
		return `{"messages": [` + user("run") + `], "tools": [{"function": ` + function + `}]}`
	}
	for _, c := range []struct{ path, body, query, want string }{
		{anthropicURL, messages(user("run")), anthropicCall, `["Bash",{"command":"ls"}]`},
		{anthropicURL, messages(user("plan")), "content.0.name", `"TodoWrite"`},
		{responsesURL, items(user("run")), responsesCall, `["exec_command",{"cmd":"ls"}]`},
		{
			responsesURL, items(mayEscalate, user("run")), responsesCall + ".1.sandbox_permissions",
			`"require_escalated"`,
		},
		{
			responsesURL, items(user("plan")), responsesCall,
			`["update_plan",{"plan":[{"status":"pending","step":"Read"}]}]`,
		},
		{
			responsesURL, items(user("delegate"), spawned), responsesCall,
			`["wait_agent","multi_agent_v1",{"targets":["child"]}]`,
		},
		{responsesURL, items(user("delegate"), spawned, waited), "output.0.content.0.text", `"after"`},
		{geminiURL, geminiRun, geminiCall, `["run_shell_command",{"command":"ls"}]`},
		{
			chatURL, chatRun(`{"name": "bash", "parameters": {"required": ["command", "description"]}}`),
			chatCall, `["bash",{"command":"ls","description":"Scripted task"}]`,
		},
		{
			chatURL, chatRun(`{"name": "shell", "parameters": {"properties": {"command": {"type": "array"}}}}`),
			chatCall, `["shell",{"command":["bash","-c","ls"]}]`,
		},
		{chatURL, chatRun(`{"name": "weather"}`), "error.type", `"invalid_request_error"`},
	} {
		if _, response := post(t, server.URL+c.path, c.body); response.Get(c.query).Raw != c.want {
			t.Errorf("for %s, %s is not %s in %s", c.body, c.query, c.want, response.Raw)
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
		status, response := post(t, server.URL+anthropicURL, body)
		if got := fmt.Sprint(status, " ", response.Get("error.type").Str); got != want {
			t.Errorf("%s gives %s, not %s", body, got, want)
		}
	}
	said(t, server, user("second"))
	unscripted := server.TakeUnscripted()
	if unscripted.Code != fault.Unscripted || unscripted.Context["prompt"] != "first" {
		t.Errorf("the failure is %+v", unscripted)
	}
	server.Add([]Rule{rule(t, "second", Reply{Text: "now"})})
	if got := said(t, server, user("second")); got != "now" {
		t.Errorf("an added rule gives %q", got)
	}
	if again := server.TakeUnscripted(); again != nil {
		t.Errorf("%v is still there", again)
	}
}

func TestFailuresComeBeforeEachSuccessAndTheLastOneForEver(t *testing.T) {
	failure := func(message string) Reply { return Reply{Error: &Error{Status: 529, Message: message}} }
	call := Reply{Text: "call", Actions: []Action{{Command: "ls"}}}
	server := start(t, rule(t, "go", failure("a"), failure("b"), call, failure("c"), failure("d")))
	var got []string
	for range 4 {
		got = append(got, said(t, server, user("go")))
	}
	for range 3 {
		got = append(got, said(t, server, user("go"), bashCall, toolResult))
	}
	if !slices.Equal(got, []string{"a", "b", "call", "a", "c", "d", "d"}) {
		t.Errorf("the replies are %q", got)
	}
}

func TestAHeldStreamStaysOpenUntilTheServerCloses(t *testing.T) {
	server := start(t, rule(t, "story", Reply{Text: "Once", Pace: wire.Pace{Hold: true}}))
	streamed := `{"stream": true, "messages": [` + user("story") + `]}`
	body := bufio.NewReader(open(t, server.URL+anthropicURL, streamed).Body)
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
	var log requestLog
	body := make([]byte, maxKeptBytes/2)
	for range 3 {
		log.add(&Request{Body: body})
	}
	var sizes []int
	for _, request := range log.requests {
		sizes = append(sizes, len(request.Body))
	}
	if !slices.Equal(sizes, []int{0, len(body), len(body)}) {
		t.Errorf("the bodies have %v bytes", sizes)
	}
}
