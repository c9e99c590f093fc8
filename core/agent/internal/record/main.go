// Command record runs the pinned coding agents against the scripted model, and writes what they did as the
// fixtures in core/agent/testdata. It uses only the method table, so it records any version of the harness.
//
// Run it from the repository's root, through examples/agents/offline. Its arguments are the fixtures to record,
// such as claude/deny, or claude for all of one agent. Without any, it records all of them.
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/internal/fixture"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/files"
)

const (
	patienceMs = 120_000
	configFile = "examples/agents/e2e.toml"
)

func main() {
	log.SetFlags(0)
	if os.Getenv("TUIHARNESS_OFFLINE") == "" {
		log.Fatal("run this through examples/agents/offline")
	}
	wanted := os.Args[1:]
	for _, agent := range profile.Formats() {
		for _, each := range scenarios {
			name := agent + "/" + each.name
			applies := each.only == "" || slices.Contains(strings.Fields(each.only), agent)
			isWanted := len(wanted) == 0 || slices.Contains(wanted, name) || slices.Contains(wanted, agent)
			if !applies || !isWanted {
				continue
			}
			log.Print(name)
			if err := record(agent, each, "core/agent/testdata/"+name+".jsonl"); err != nil {
				log.Fatal(err)
			}
		}
	}
}

// recording is one scenario on its way.
type recording struct {
	client  *api.Client
	profile *profile.Profile
	session int64
	// scratch holds the workspace and the casts.
	scratch string
	root    string
	clock   time.Time
	// marked has a step for each marker in the casts, in their order.
	marked []markedStep
}

type markedStep struct {
	step fixture.Step
	at   time.Time
}

func record(agent string, played scenario, path string) error {
	builtIn, err := profile.Load(profile.Choice{Agent: agent, ConfigFile: configFile})
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	client := api.NewRegistry(os.Environ).NewClient()
	r := &recording{client: client, profile: builtIn, scratch: scratch, clock: time.Now()}

	watcher := watchFiles(scratch)
	err = r.play(agent, played)
	writes := watcher.stop()
	_, closeErr := r.invoke("close", object{})
	if err != nil || closeErr != nil {
		return errors.Join(err, closeErr)
	}

	steps, err := r.timeline(writes)
	if err != nil {
		return err
	}
	params := object{"agent": agent}
	maps.Copy(params, played.launch)
	launch := fixture.Step{Call: "agent_launch", Params: params, Clock: r.clock.UTC()}
	return save(path, slices.Insert(steps, 0, launch))
}

func (r *recording) play(agent string, played scenario) error {
	if err := r.launch(agent, played.launch); err != nil {
		return err
	}
	for _, each := range played.calls {
		if err := r.call(each); err != nil {
			return err
		}
	}
	return r.call(call{method: "thread_state", params: object{}})
}

// launch starts a second cast once the agent is ready, because a launch cannot record input.
func (r *recording) launch(agent string, more object) error {
	params := object{
		"agent": agent, "config_file": configFile, "script": script,
		"record": r.castPath(0), "timeout_ms": patienceMs,
		"base_env": object{"PATH": os.Getenv("PATH"), "LANG": "C.UTF-8", "TMPDIR": r.scratch},
	}
	if agent == "pi" {
		gate, err := os.ReadFile("examples/agents/ask-first.js")
		if err != nil {
			return err
		}
		params["files"] = object{".pi/extensions/ask-first.js": string(gate)}
	}
	maps.Copy(params, more)
	launched, err := api.Invoke[*api.AgentResult](context.Background(), r.client, "agent_launch", params)
	if err != nil {
		return err
	}
	r.session = launched.Session
	r.root = filepath.Dir(launched.Workspace)
	if err := r.mark(fixture.Step{Result: object{}}); err != nil {
		return err
	}
	if _, err := r.invoke("record", object{"stop": true}); err != nil {
		return err
	}
	_, err = r.invoke("record", object{"path": r.castPath(1), "input": true})
	return err
}

// call records a call and its result. A call that fails is a result too.
func (r *recording) call(c call) error {
	if c.method == "wait" {
		_, err := r.invoke(c.method, c.params)
		return err
	}
	if err := r.mark(fixture.Step{Call: c.method, Params: c.params}); err != nil {
		return err
	}
	result, failure := r.invoke(c.method, c.params)
	summary, err := fixture.Summarize(result, failure, r.root)
	if err != nil {
		return err
	}
	return r.mark(fixture.Step{Result: summary})
}

// mark gives a step its exact place among the agent's output and our input.
func (r *recording) mark(step fixture.Step) error {
	r.marked = append(r.marked, markedStep{step: step, at: time.Now()})
	_, err := r.invoke("record", object{"marker": "step"})
	return err
}

func (r *recording) invoke(method string, params object) (any, error) {
	withSession := object{"session": r.session}
	maps.Copy(withSession, params)
	return api.Invoke[any](context.Background(), r.client, method, withSession)
}

func (r *recording) castPath(index int) string {
	return filepath.Join(r.scratch, fmt.Sprintf("%d.cast", index))
}

// save refuses a fixture that names this machine.
func save(path string, steps []fixture.Step) error {
	content, err := fixture.Encode(steps)
	if err != nil {
		return err
	}
	host, err := os.Hostname()
	if err != nil {
		return err
	}
	for _, private := range []string{host, files.Absolute(""), os.Getenv("HOME")} {
		if regexp.MustCompile(regexp.QuoteMeta(private) + `\b`).Match(content) {
			return fmt.Errorf("%s would contain %q", path, private)
		}
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return files.Write("the fixture", path, shortenIDs(content), 0o644)
}

var longID = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}|[A-Z2-7]{26}|\b[a-z]{3}_[0-9A-Za-z]{26}\b`)

// shortenIDs numbers the random ids, which would be a third of a fixture.
func shortenIDs(content []byte) []byte {
	short := map[string][]byte{}
	return longID.ReplaceAllFunc(content, func(id []byte) []byte {
		if short[string(id)] == nil {
			short[string(id)] = fmt.Appendf(nil, "id%d", len(short)+1)
		}
		return short[string(id)]
	})
}
