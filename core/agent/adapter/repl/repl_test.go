package repl

import (
	"os"
	"testing"
	"time"

	"github.com/tuiharness/tuiharness/core/agent/adapter"
	"github.com/tuiharness/tuiharness/core/agent/conversation"
	"github.com/tuiharness/tuiharness/core/agent/event"
	"github.com/tuiharness/tuiharness/core/agent/profile"
	"github.com/tuiharness/tuiharness/core/agent/turn"
	"github.com/tuiharness/tuiharness/core/agent/workspace"
	"github.com/tuiharness/tuiharness/core/session"
	"github.com/tuiharness/tuiharness/core/shell"
	"github.com/tuiharness/tuiharness/core/thread"
)

// fixture is a real sh behind the adapter.
type fixture struct {
	*testing.T
	adapter      adapter.Adapter
	program      workspace.Helper
	conversation *conversation.Conversation
}

func startShell(t *testing.T) *fixture {
	options := map[string]string{"command": "sh", "prompt": `^\$ $`}
	p, err := profile.Load(profile.Choice{Agent: profile.REPL, SearchFrom: t.TempDir(), Options: options})
	if err != nil {
		t.Fatal(err)
	}
	env := map[string]string{"PATH": os.Getenv("PATH"), "PS1": "$ "}
	program, err := workspace.Command{Name: "sh", Env: env}.Start()
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(program.Stop)
	s := &fixture{T: t, adapter: New(adapter.Setup{Profile: p}), program: program, conversation: conversation.New()}
	s.adapter.Attach(adapter.Live{Session: program.Session, Shell: shell.New(program.Session, nil)})
	s.await(turn.Launching, event.StatusReported{Activity: event.Idle})
	return s
}

// await observes until the adapter reports an event, and keeps the records on the way.
func (s *fixture) await(phase turn.Phase, awaited event.Event) {
	s.Helper()
	check := func(view session.View) (session.Verdict, error) {
		verdict := session.Verdict{Recheck: 10 * time.Millisecond}
		for _, each := range s.adapter.Observe(view, phase) {
			if record, ok := each.(event.Record); ok {
				s.conversation.Apply(record)
			}
			verdict.Met = verdict.Met || each == awaited
		}
		return verdict, nil
	}
	reported := session.Condition{Awaited: "an event", Check: check}
	if _, err := s.program.Wait(s.Context(), reported, time.Minute); err != nil {
		s.Fatal(err)
	}
}

func (s *fixture) send(input turn.Input) {
	if err := s.adapter.Send(s.Context(), input); err != nil {
		s.Fatal(err)
	}
}

func (s *fixture) expectTurn(prompt, reply string) {
	s.Helper()
	messages := s.conversation.Messages
	if len(messages) != 2 || thread.TextOf(messages[0].Parts) != prompt || thread.TextOf(messages[1].Parts) != reply {
		s.Errorf("the messages are %+v", messages)
	}
}

func TestAPromptIsEnteredLineByLineAndAQuestionIsAnswered(t *testing.T) {
	s := startShell(t)
	const prompt = "echo one\r\nsh -c 'read word; echo got $word'"
	s.send(turn.Submit{Text: prompt})
	s.await(turn.InTurn, event.NextLineAwaited{})
	s.send(turn.SubmitNextLine{})
	s.await(turn.InTurn, event.StatusReported{Activity: event.Blocked, Starts: 1, Kind: event.Input})
	s.send(turn.TypeLine{Text: "it"})
	s.await(turn.InTurn, event.TurnEnded{})
	s.expectTurn(prompt, "one\ngot it")
}

func TestAnInterruptDropsTheLinesThatAreLeft(t *testing.T) {
	s := startShell(t)
	const prompt = "sh -c 'echo started; read word'\necho never"
	s.send(turn.Submit{Text: prompt})
	s.await(turn.InTurn, event.OutputGrew{Text: "started"})
	s.send(turn.Press{Key: turn.InterruptKey})
	s.await(turn.InTurn, event.TurnEnded{Aborted: true})
	s.expectTurn(prompt, "started\n^C")
}

func TestWhatAPersonTypesIsATurn(t *testing.T) {
	s := startShell(t)
	if _, err := s.program.Submit(t.Context(), "echo typed", 0, session.Delivery{Timeout: time.Minute}); err != nil {
		t.Fatal(err)
	}
	if s.adapter.Free() {
		t.Error("the shell is free although a person has typed")
	}
	s.await(turn.BetweenTurns, event.StatusReported{Activity: event.Working, Starts: 1})
	s.await(turn.InTurn, event.OutputGrew{Text: "typed"})
	s.expectTurn("echo typed", "typed")
}
