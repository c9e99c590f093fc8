package api_test

import (
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// inHex runs a program that writes setup, and then shows each byte that it gets in hex.
func (d *driver) inHex(name, setup string) *terminal {
	d.Helper()
	term := d.python(
		"import os, tty\ntty.setraw(0)\nos.write(1, b'"+setup+"ready ')\n"+
			"while True: os.write(1, os.read(0, 99).hex().encode())",
		object{"name": name},
	)
	term.waitFor("ready")
	return term
}

func (t *terminal) got(bytes string) {
	t.Helper()
	t.text("\x00")
	t.wait(object{"regex": "00$"})
	t.shows("ready " + hex.EncodeToString([]byte(bytes)) + "00")
}

func (d *driver) input(data object) (written bool, reason string) {
	d.Helper()
	result := d.ok("agent_input", object{"type": "agentInput", "data": data, "unknown": 1})
	return result.Get("written").Bool(), result.Get("reason").Str
}

func TestAgentInputWritesItsExactBytes(t *testing.T) {
	d := parallelDriver(t)
	plain := d.inHex("plain", `\033[?1h`)
	pasting := d.inHex("pasting", `\033[?2004h`)
	for _, key := range strings.Fields("enter esc ctrl-c y n up down right left") {
		d.input(object{"agentId": "plain", "kind": "key", "key": key, "text": "ignored"})
	}
	for _, name := range []string{"plain", "pasting"} {
		if written, reason := d.input(
			object{"agentId": name, "kind": "text", "text": "\u3000 é\nb\t\n", "key": nil},
		); !written {
			t.Error(reason)
		}
	}
	for mentions, data := range map[string]object{
		"text is empty":   {"agentId": "plain", "kind": "text", "text": " \u00a0\n"},
		`key "Enter"`:     {"agentId": "plain", "kind": "key", "key": "Enter"},
		`kind "mouse"`:    {"agentId": "plain", "kind": "mouse"},
		`name "plai"`:     {"agentId": "plai", "kind": "key", "key": "y"},
		"is not a name":   {"agentId": 1, "kind": "key", "key": "y"},
		"no agent is liv": {"kind": "key", "key": "y"},
	} {
		if written, reason := d.input(data); written || !strings.Contains(reason, mentions) {
			t.Errorf("%v gives %v, %q", data, written, reason)
		}
	}
	d.equal(d.ok("agent_input", object{"type": "ping"}).Get("reason"), "the message's type is not agentInput")
	plain.got("\r\x1b\x03yn\x1b[A\x1b[B\x1b[C\x1b[Dé\nb\n\r")
	pasting.got("\x1b[200~é\rb\x1b[201~\r")
}

func TestAgentInputFindsItsTarget(t *testing.T) {
	d := parallelDriver(t)
	named := func(program string) *terminal {
		link := filepath.Join(t.TempDir(), program)
		if err := os.Symlink("/bin/sh", link); err != nil {
			t.Fatal(err)
		}
		return d.spawn([]string{link, "-c", "exec cat"})
	}
	goesTo := func(target *terminal) {
		t.Helper()
		d.equal(
			d.ok("agent_input", `{"type":"agentInput","data":{"kind":"key","key":"y"}}`),
			fmt.Sprintf(`{"written":true,"session":%d}`, target.id),
		)
	}
	other, codex := named("other"), named("codex")
	goesTo(codex)
	d.launch(shellREPL)
	if written, reason := d.input(object{"kind": "key", "key": "y"}); written || !strings.Contains(reason, "several") {
		t.Errorf("got %v, %q", written, reason)
	}
	older, newer := named("claude"), named("claude")
	goesTo(newer)
	d.ok("focus", other.with())
	goesTo(other)
	if written, _ := d.input(object{"agentId": "missing", "kind": "key", "key": "y"}); written {
		t.Error("a message for a missing name went to another session")
	}
	for _, ended := range []*terminal{other, newer} {
		ended.press("Ctrl+C")
		ended.wait(object{"exit": true})
	}
	goesTo(older)
}
