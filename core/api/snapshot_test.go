package api_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func (d *driver) file(path string) string {
	d.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		d.Fatal(err)
	}
	return string(content)
}

func TestASnapshotIsWrittenComparedAndUpdated(t *testing.T) {
	d := parallelDriver(t)
	path := t.TempDir() + "/new/screen.txt"
	compare := func(term *terminal, update string) object {
		return term.with(
			object{"path": path, "update": update, "styles": true, "mask": []string{`\d+ ms`}, "timeout_ms": 0},
		)
	}
	first := d.printed(`|in 9 ms    |\n\033[1;32mSaved\033[m`)
	d.fails("snapshot", compare(first, "none"), "ASSERTION_FAILED", "does not exist")
	d.equal(d.ok("snapshot", compare(first, "missing")).Get("status"), "written")
	const want = "tuiharness snapshot 1, 80x24\n||in ▒       |\n|Saved\nstyle row 1, col 0, width 5: bold fg=green\n"
	if got := d.file(path); got != want {
		t.Errorf("the file is\n%s", got)
	}
	d.equal(d.ok("snapshot", compare(d.printed(`|in 1234 ms |\n\033[1;32mSaved`), "none")).Get("status"), "matched")

	changed := d.printed(`|in 9 ms    |\n\033[31mFailed`)
	d.fails(
		"snapshot",
		compare(changed, "missing"),
		"ASSERTION_FAILED",
		"--snapshot-update",
		"(- snapshot, + screen)\n-  1 |Saved\n+  1 |Failed\n"+
			"- style row 1, col 0, width 5: bold fg=green\n+ style row 1, col 0, width 6: fg=red\n",
	)
	d.equal(d.ok("snapshot", compare(changed, "all")).Get("status"), "updated")
	d.equal(d.ok("snapshot", compare(changed, "all")).Get("status"), "matched")
}

func TestASnapshotRetriesUntilItMatches(t *testing.T) {
	d := parallelDriver(t)
	path := script(t, "done.txt", "tuiharness snapshot 1, 4x1\n|done\n", 0o644)
	for _, update := range []string{"none", "all"} {
		term := d.sh(`printf '\n1 wait'; sleep 0.8; printf '\r2 done'; cat`)
		region := object{"row": 1, "col": 2, "width": 4, "height": 1}
		d.equal(
			d.ok("snapshot", term.with(object{"path": path, "update": update, "region": region})).Get("status"),
			"matched",
		)
	}
}

func TestSnapshotFilesAsCheckoutsAndEditorsLeaveThem(t *testing.T) {
	d := parallelDriver(t)
	term := d.printed(` é\n\nb`)
	const saved = "tuiharness snapshot 1, 80x24\n| é\n|\n|b\n"
	compare := func(text string) object {
		return term.with(object{"path": script(t, "s.txt", text, 0o644), "update": "none"})
	}
	for _, text := range []string{
		strings.ReplaceAll(saved, "\n", "\r\n"),
		"\ufeff" + saved,
		strings.TrimSpace(saved),
		strings.ReplaceAll(saved, "\n", " \n\n"),
	} {
		d.ok("snapshot", compare(text))
	}
	d.fails("snapshot", compare(saved+"<<<<<<< HEAD\n"), "FILE_ERROR", "line 5")
	d.fails("snapshot", compare(strings.Replace(saved, "1", "2", 1)), "FILE_ERROR", "needs a later tuiharness")
	d.fails("snapshot", compare(""), "FILE_ERROR", "empty")
}

func TestAGroupNamesItsSnapshots(t *testing.T) {
	d := parallelDriver(t)
	dir := t.TempDir()
	for name, want := range map[string][]string{
		"saves a file": {"saves-a-file.txt", "saves-a-file--dialog.txt", "saves-a-file--2.txt"},
		"saves-a-file": {"saves-a-file-fdd4b0.txt"},
		"../up[a/b]":   {"up-a-b-645774.txt"},
	} {
		group := d.ok("open_group", object{"name": name, "snapshot_dir": dir, "update": "missing"}).Get("group").Int()
		term := d.printed("x", object{"group": group})
		for index, file := range want {
			d.equal(
				d.ok("snapshot", term.with(object{"name": []string{"", "dialog", ""}[index]})).Get("path"),
				filepath.Join(dir, file),
			)
		}
	}
	d.fails("snapshot", d.printed("x").with(), "VALIDATION_ERROR", "needs a path")
}

func TestAFirstSnapshotWaitsForTheProgramToDraw(t *testing.T) {
	d := parallelDriver(t)
	path := t.TempDir() + "/late.txt"
	d.ok("snapshot", d.sh("sleep 1; echo late; cat").with(object{"path": path, "update": "missing"}))
	d.contains(d.file(path), "|late")
}

func TestASnapshotTellsAMaskedSecretFromOneInClearText(t *testing.T) {
	d := parallelDriver(t)
	showing := func(format string) *terminal {
		term := d.sh(`stty -echo; echo Password:; read x; printf '` + format + `\nDone' "$x"; cat`)
		term.waitFor("Password:")
		term.send(object{"text": "hunter2\r", "secret": true})
		term.waitFor("Done")
		return term
	}
	masked := showing(`*******%.0s`)
	leaked := showing(`%s`)
	compare := func(term *terminal, path string) object {
		return term.with(object{"path": path, "update": "missing", "timeout_ms": 0})
	}

	ofMasked := filepath.Join(t.TempDir(), "masked.txt")
	d.ok("snapshot", compare(masked, ofMasked))
	d.equal(d.ok("snapshot", compare(masked, ofMasked)).Get("status"), "matched")
	d.fails("snapshot", compare(leaked, ofMasked), "ASSERTION_FAILED",
		"- secrets in clear text: none\n+ secrets in clear text: row 1")

	ofLeaked := filepath.Join(t.TempDir(), "leaked.txt")
	d.ok("snapshot", compare(leaked, ofLeaked))
	d.equal(d.ok("snapshot", compare(leaked, ofLeaked)).Get("status"), "matched")
	if strings.Contains(d.file(ofLeaked), "hunter2") {
		t.Error("the snapshot has the secret")
	}

	withoutLine := script(t, "old.txt", "tuiharness snapshot 1, 80x24\n|Password:\n|*******\n|Done\n", 0o644)
	d.ok("snapshot", compare(masked, withoutLine))
	d.ok("snapshot", compare(leaked, withoutLine))
}
