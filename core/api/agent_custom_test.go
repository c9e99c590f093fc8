package api_test

import (
	"path/filepath"
	"testing"
)

// standInAgent keeps its input box on the screen and reads the terminal while it works, as full-screen agents do. It
// works until the file "go" exists. Its argument says whether it tells that by a status or on the screen.
const standInAgent = `
import os, select, sys

def report(state):
    if sys.argv[1] == "status":
        print(f"\033]7501;state={state}\033\\", end="", flush=True)

while True:
    print("> ", end="", flush=True)
    report("idle")
    prompt = input()
    report("working")
    print("Thinking" if sys.argv[1] == "screen" else "", "> ", sep="\n", end="", flush=True)
    while not os.path.exists("go"):
        select.select([0], [], [], 0.02)
    print("\r\033[A\033[J", end="")
    if prompt == "delete":
        print("Sure? [y/n] ", end="", flush=True)
        report("blocked:kind=question")
        prompt = input()
        report("working")
    print("You said", prompt)
`

func TestAProfileWithoutAFormatIsFollowedByItsStatusOrItsScreen(t *testing.T) {
	for source, profile := range map[string]object{
		"status": {"sources": []string{"status"}},
		"screen": {"sources": []string{"screen"}, "busy": "^Thinking$", "dialog": `\[y/n\]\z`},
	} {
		t.Run(source, func(t *testing.T) {
			d := parallelDriver(t)
			profile["debounce_ms"] = 100
			args := []string{"-c", standInAgent, source}
			agent := d.launch(object{"command": "python3", "args": args, "prompt": "^> ?$", "profile": profile})

			d.fails("agent_ask", agent.with(object{"prompt": "hello", "timeout_ms": 1000}), "TIMEOUT")
			d.write(filepath.Join(agent.spawned.Get("workspace").Str, "go"), "")
			d.equal(d.ok("agent_wait", agent.with()).Get("[status,reply]"), `["done","You said hello"]`)

			d.equal(agent.ask("delete").Get("[status,dialog.options]"), `["needs_answer",[]]`)
			answered := agent.answer(object{"text": "y"})
			d.equal(answered.Get("[status,reply]"), `["done","Sure? [y/n] y\nYou said y"]`)
		})
	}
}
