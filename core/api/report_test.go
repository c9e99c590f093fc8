package api_test

import (
	"strings"
	"testing"
)

func (d *driver) openGroup() object {
	return object{"group": d.ok("open_group", object{"name": "a test"}).Get("group").Int()}
}

// report returns the text of a group's report, and the page of its trace followed by the Markdown.
func (d *driver) report(group object) (text, page string) {
	result := d.ok("report", merged(object{"trace_dir": d.TempDir()}, []object{group}))
	return result.Get("text").Str, d.file(result.Get("trace").Str) + d.file(result.Get("markdown").Str)
}

func (d *driver) contains(text string, parts ...string) {
	d.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			d.Errorf("%q is not in\n%.3000s", part, text)
		}
	}
}

func TestAReportShowsEachSessionAndItsTraceEachStep(t *testing.T) {
	d := parallelDriver(t)
	group := d.openGroup()
	closed := d.sh(`trap 'echo dying' HUP; echo first; read x`, group, object{"env": object{"TOKEN": "hunter2"}})
	closed.waitFor("first")
	closed.close()
	d.printed("second", group)
	running := d.spawn([]string{"cat"}, group)
	running.send(object{"text": "third", "settle": false})
	running.waitFor("third")
	failure := d.fails("wait", running.with(object{"text": "<b>", "timeout_ms": 0}), "TIMEOUT")
	d.fails("spawn", merged(object{"command": "no-such-program"}, []object{group}), "LAUNCH_FAILED")

	text, page := d.report(group)
	d.contains(
		text,
		"was closed. Screen (80x24, cursor at row 1, col 0):\n0 | first\n\nprintf (pid",
		"exited with code 0",
		"0 | second",
		"is running",
		"0 | third",
		"Trace: /",
	)
	d.contains(
		page,
		`[cat] type "third" -> `,
		`wait for "<b>" -> TIMEOUT`,
		`10. spawn "no-such-program" -> LAUNCH_FAILED`,
		"not found in PATH",
		"was closed, and ",
		"`printf second` exited with code 0",
	)
	if strings.Contains(page, "hunter2") {
		t.Error("the trace has a value of the environment")
	}
	d.contains(
		d.ok("report", merged(object{"failure": failure.Get("message").Str}, []object{group})).Get("text").Str,
		"is running. Its screen is above.",
	)

	outside := d.sh("cat")
	d.equal(d.ok("close_all", group).Get("closed"), "2")
	outside.read()
	d.fails("spawn", merged(object{"command": "cat"}, []object{group}), "VALIDATION_ERROR", "no open group")
}

func TestASecretAppearsNowhere(t *testing.T) {
	const secret = `s3cr"et-passw0rd`
	for name, argv := range map[string][]string{
		"echoed by the kernel":    {"sh", "-c", "printf 'token: '; exec cat"},
		"echoed by a line editor": {"zsh", "-f"},
		"shown in pieces later": {"sh", "-c", `stty -echo; read -r x; read go; printf '\033]2;%s\007' "$x"; ` +
			`printf %.5s "$x"; sleep 0.05; echo "${x#?????}"; cat`},
	} {
		t.Run(name, func(t *testing.T) {
			d := parallelDriver(t)
			group, dir := d.openGroup(), t.TempDir()
			term := d.spawn(argv, group, object{"cols": 18, "record": dir + "/run.cast", "record_input": true})
			term.send(object{"submit": secret, "secret": true})
			term.press("Enter")
			term.waitFor(secret)
			d.ok("snapshot", term.with(object{"path": dir + "/s.txt", "update": "all"}))
			failures := d.fails("wait", term.with(object{"gone": secret, "timeout_ms": 0}), "TIMEOUT", "****").Raw +
				d.fails(
					"expect",
					term.with(object{"locator": object{"regex": "s3.*"}, "count": 99, "timeout_ms": 0}),
					"ASSERTION_FAILED",
				).Raw
			term.close()
			text, page := d.report(group)
			for place, content := range map[string]string{
				"errors": failures, "report": text, "trace": page,
				"recording": d.file(dir + "/run.cast"), "snapshot": d.file(dir + "/s.txt"),
			} {
				if strings.Contains(content, "s3cr") || strings.Contains(content, "w0rd") {
					t.Errorf("it is in the %s:\n%.1500s", place, content)
				}
			}
		})
	}
}

func TestPartsOfASecretAreHiddenToo(t *testing.T) {
	d := parallelDriver(t)
	group, secret := d.openGroup(), strings.Repeat("QZ", 150)
	small := d.sh("cat", group, object{"cols": 20, "rows": 4})
	small.send(object{"text": secret, "secret": true})
	other := d.printed(secret, group)
	failures := d.fails("wait", small.with(object{"text": "token " + secret, "timeout_ms": 0}), "TIMEOUT").Raw +
		d.fails("locate", other.with(object{"locator": object{"regex": `\w{7}`}, "only": true}), "AMBIGUOUS_MATCH").Raw
	if text, page := d.report(group); strings.Contains(failures+text+page, "QZ") {
		t.Errorf("it shows:\n%s\n%s", failures, text)
	}
}

func TestARecordingKeepsTheReplyToASecret(t *testing.T) {
	d := parallelDriver(t)
	path := t.TempDir() + "/run.cast"
	term := d.sh(`read x; sleep 0.1; printf 'DENIED s'; read x; clear; cat`, object{"record": path})
	term.send(object{"submit": "s3cret", "secret": true})
	term.waitFor("DENIED s")
	d.ok("record", term.with(object{"marker": "m"}))
	d.equal(d.ok("replay", object{"path": path, "marker": "m"}).Get("screen.lines.[0,1]"), `["******","DENIED s"]`)
}

func TestAReportSaysThatItsStarsHideASecretInClearText(t *testing.T) {
	d := parallelDriver(t)
	for script, isShown := range map[string]bool{`echo Go; cat`: true, `stty -echo; echo Go; read x; cat`: false} {
		group := d.openGroup()
		term := d.sh(script, group)
		term.waitFor("Go")
		term.send(object{"text": "hunter2", "secret": true})
		text, page := d.report(group)
		const note = "a secret in clear text"
		if strings.Contains(text, note) != isShown || strings.Contains(page, note) != isShown {
			t.Errorf("%s has the report\n%s", script, text)
		}
	}
}
