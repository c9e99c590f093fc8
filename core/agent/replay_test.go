package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/dlclark/regexp2"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/conversation"
	"github.com/tuiharness/tuiharness/core/agent/internal/fixture"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/input"
	"github.com/tuiharness/tuiharness/core/screen"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/term"
	"github.com/tuiharness/tuiharness/core/term/xterm"
)

// patience is how long a replay waits for an input or a result, on its own clock.
const patience = time.Minute

// TestRecordedSessionsGiveTheSameResults plays what a real agent did through its adapter and the state machine. The
// harness must send the recorded inputs in their order and no others, and each call must give the recorded result.
func TestRecordedSessionsGiveTheSameResults(t *testing.T) {
	for _, format := range profile.Formats() {
		paths, _ := filepath.Glob(filepath.Join("testdata", format, "*.jsonl"))
		if len(paths) == 0 || adapters[format] == nil {
			t.Errorf("the format %s needs an adapter and fixtures", format)
		}
		for _, path := range paths {
			t.Run(format+"/"+strings.TrimSuffix(filepath.Base(path), ".jsonl"), func(t *testing.T) {
				steps := readFixture(t, path)
				synctest.Test(t, func(t *testing.T) { replay(t, steps) })
			})
		}
	}
}

func readFixture(t *testing.T, path string) []fixture.Step {
	file, err := os.Open(path)
	must(t, err)
	defer file.Close()
	steps, err := fixture.Decode(file)
	must(t, err)
	return steps
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func toJSON(t *testing.T, value any) string {
	encoded, err := json.Marshal(value)
	must(t, err)
	return string(encoded)
}

// callParams has the parameters of all the calls in the fixtures.
type callParams struct {
	Agent       string
	Profile     json.RawMessage
	Args        []string
	AllowDialog bool `json:"allow_dialog"`
	Prompt      string
	Wait        *bool
	Approve     *bool
	Option      *string
	Options     []string
	Text        *string
}

func paramsOf(t *testing.T, step fixture.Step) callParams {
	var params callParams
	must(t, json.Unmarshal([]byte(toJSON(t, step.Params)), &params))
	return params
}

type callResult struct {
	value any
	err   error
}

// player takes the parts of the agent's program and of the test that calls.
type player struct {
	*testing.T
	agent    *Agent
	terminal *recordedTerminal
	results  chan callResult
}

func replay(t *testing.T, steps []fixture.Step) {
	defer regexp2.StopTimeoutClock()       // Its goroutine must not outlive the replay's clock.
	time.Sleep(time.Until(steps[0].Clock)) // The transcripts' timestamps are compared with the launch's time.
	launch := paramsOf(t, steps[0])
	chosen, err := profile.Load(profile.Choice{Agent: launch.Agent, SearchFrom: t.TempDir(), Overrides: launch.Profile})
	must(t, err)
	chosen.Args = launch.Args
	w, err := workspace.New(chosen, workspace.Setup{BaseEnv: map[string]string{"TMPDIR": t.TempDir()}})
	must(t, err)

	defer w.Remove()

	agent := newAgent(w, conversation.New())
	p := &player{T: t, agent: agent, terminal: newRecordedTerminal(), results: make(chan callResult, 1)}
	p.agent.Start(p.terminal, 1)
	defer p.agent.Stop()
	var previousMs int64
	for _, step := range steps {
		time.Sleep(time.Duration(step.AtMs-previousMs) * time.Millisecond)
		previousMs = step.AtMs
		p.play(step)
	}
}

func (p *player) play(step fixture.Step) {
	switch {
	case step.Call != "":
		params := paramsOf(p.T, step)
		go func() {
			value, err := p.call(step.Call, params)
			p.results <- callResult{value: value, err: err}
		}()
	case step.Result != nil:
		p.expectResult(step)
	case step.Submit != "" || step.Paste != "" || step.Key != "":
		p.expectInput(step)
	case step.File != "":
		p.write(step) // As with a real agent, only polling finds this.
	default:
		p.terminal.show(step)
		p.agent.nudge()
	}
	synctest.Wait()
}

func (p *player) call(method string, params callParams) (any, error) {
	ctx := p.Context()
	switch method {
	case "agent_launch":
		return struct{}{}, p.agent.WaitReady(ctx, params.AllowDialog)
	case "agent_ask":
		return p.agent.Ask(ctx, params.Prompt, params.Wait == nil, patience)
	case "agent_answer":
		answer := Answer{Approve: params.Approve, Options: params.Options, Text: params.Text}
		if params.Option != nil {
			answer.Options = []string{*params.Option}
		}
		return p.agent.Answer(ctx, answer, true, patience)
	case "agent_interrupt":
		return p.agent.Interrupt(ctx, patience)
	case "agent_wait":
		return p.agent.WaitIdle(ctx, patience)
	case "thread_state":
		return p.agent.Watch(ctx, nil)
	default:
		return nil, fmt.Errorf("a replay has no method %s", method)
	}
}

func (p *player) expectResult(step fixture.Step) {
	select {
	case result := <-p.results:
		summary, err := fixture.Summarize(result.value, result.err, p.agent.Workspace.Root)
		must(p.T, err)
		if got, want := toJSON(p.T, summary), toJSON(p.T, step.Result); got != want {
			p.Fatalf("at %d ms, the result is\n%s\nbut the recording has\n%s", step.AtMs, got, want)
		}
	case sent := <-p.terminal.inputs:
		p.Fatalf("at %d ms, %+v was sent, but the recording has a result", step.AtMs, sent)
	}
}

func (p *player) expectInput(step fixture.Step) {
	want := sentInput{prompt: step.Submit, pasted: step.Paste}
	recorded := step.Submit + step.Paste + step.Key
	if step.Key != "" {
		key, err := input.ParseKey(step.Key)
		must(p.T, err)
		want.key = key
	}
	select {
	case sent := <-p.terminal.inputs:
		if sent != want {
			p.Fatalf("at %d ms, %+v was sent, but the recording has %s", step.AtMs, sent, recorded)
		}
	case <-time.After(patience):
		p.Fatalf("at %d ms, nothing was sent, but the recording has %s", step.AtMs, recorded)
	}
}

func (p *player) write(step fixture.Step) {
	path := p.agent.Workspace.Path(step.File)
	must(p.T, os.MkdirAll(filepath.Dir(path), 0o700))
	if step.Content != nil {
		must(p.T, os.WriteFile(path, []byte(*step.Content), 0o600))
		return
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	must(p.T, err)
	defer file.Close()
	_, err = fmt.Fprintln(file, strings.ReplaceAll(toJSON(p.T, step.Record), fixture.Root, p.agent.Workspace.Root))
	must(p.T, err)
}

// sentInput is a prompt, a pasted text or a key.
type sentInput struct {
	prompt string
	pasted string
	key    input.Key
}

// recordedTerminal shows what the player puts on it. An input blocks until the player has come to it.
type recordedTerminal struct {
	// Terminal is nil. It stands for the methods that only a REPL needs.
	adapter.Terminal
	inputs chan sentInput

	mu       sync.Mutex
	emulator term.Emulator
	frame    *screen.Frame
	status   []screen.Status
}

func newRecordedTerminal() *recordedTerminal {
	emulator := xterm.New(term.Options{Cols: 100, Rows: 30, Theme: screen.Themes["dark"]})
	return &recordedTerminal{inputs: make(chan sentInput), emulator: emulator, frame: emulator.Frame()}
}

func (r *recordedTerminal) show(step fixture.Step) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for row, text := range step.Rows {
		r.emulator.Write(fmt.Appendf(nil, "\x1b[%dH\x1b[2K%s\x1b[H", row+1, text))
	}
	if step.Title != "" {
		r.emulator.Write(fmt.Appendf(nil, "\x1b]2;%s\a", step.Title))
	}
	r.frame = r.emulator.Frame()
	if step.Status == nil {
		return
	}
	r.status = nil
	for _, s := range step.Status {
		record := screen.Status{ID: s.ID, State: s.State, Kind: s.Kind, Message: s.Message, Starts: s.Starts}
		r.status = append(r.status, record)
	}
}

func (r *recordedTerminal) View(int) (session.View, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	return session.View{Frame: r.frame}, nil
}

func (r *recordedTerminal) Details() screen.Details {
	r.mu.Lock()
	defer r.mu.Unlock()
	return screen.Details{Status: slices.Clone(r.status)}
}

func (r *recordedTerminal) send(ctx context.Context, sent sentInput) error {
	select {
	case r.inputs <- sent:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (r *recordedTerminal) Submit(
	ctx context.Context, text string, _ time.Duration, _ session.Delivery,
) (session.Settled, error) {
	return session.Settled{}, r.send(ctx, sentInput{prompt: text})
}

func (r *recordedTerminal) Paste(ctx context.Context, text string, _ session.Delivery) (session.Settled, error) {
	return session.Settled{}, r.send(ctx, sentInput{pasted: text})
}

func (r *recordedTerminal) Press(ctx context.Context, keys []input.Key, how session.Delivery) (session.Settled, error) {
	for _, key := range keys {
		if err := r.send(ctx, sentInput{key: key}); err != nil {
			return session.Settled{}, err
		}
	}
	return r.Settle(ctx, how.Settle)
}

// Settle takes all of its time, as it does with a program that keeps animating.
func (r *recordedTerminal) Settle(_ context.Context, options session.Settle) (session.Settled, error) {
	time.Sleep(options.Limit)
	return session.Settled{}, nil
}
