package api_test

import (
	"strings"
	"testing"
)

func TestAdviceFitsTheStateOfTheProgram(t *testing.T) {
	d := newDriver(t)
	reading := d.spawn([]string{"cat"})
	stopped := d.spawn([]string{"cat"})
	d.ok("signal", stopped.with(object{"signal": "SIGSTOP"}))
	ended := d.sh("exit 3")
	ended.wait(object{"exit": true})
	shell := d.bash()
	shell.exec("true")

	for _, test := range []struct {
		term           *terminal
		method         string
		params         object
		says, mustLack string
	}{
		{reading, "wait", object{"exit": true}, "keys that quit it", "Compare the screen"},
		{stopped, "wait", object{"text": "never"}, "SIGCONT", "raise the timeout"},
		{stopped, "wait", object{"exit": true}, "SIGCONT", "keys that quit it"},
		{ended, "choose", object{"label": "Tea"}, "exited with code 3", "reads whole lines"},
		{ended, "expect", object{"exit_code": 0}, "But it exited with code 3", "After the program"},
		{shell, "exec", object{"input": "sleep 999", "wait_text": "never"}, "Compare its output", "give a text"},
	} {
		reply := d.call(t.Context(), test.method, test.term.with(test.params, object{"timeout_ms": 300}))
		text := reply.Get("error.message").Str + reply.Get("error.suggestion").Str
		if !strings.Contains(text, test.says) || strings.Contains(text, test.mustLack) {
			t.Errorf("%s %v gives %s", test.method, test.params, reply.Raw)
		}
	}
}
