package api_test

import "testing"

const form = `\033]2;Editor\007\033[1mSave\033[m as  \033[7;31m 日本 Save \033[m\nSave \033[2mlater\033[m`

func TestLocators(t *testing.T) {
	d := parallelDriver(t)
	term := d.printed(form)
	for _, test := range []struct {
		locator object
		want    string
	}{
		{object{"text": "Save"}, `[[0,0,"Save"],[0,15,"Save"],[1,0,"Save"]]`},
		{object{"text": "Save", "bold": true}, `[[0,0,"Save"]]`},
		{object{"text": "Save", "bold": false, "fg": "default"}, `[[1,0,"Save"]]`},
		{object{"text": "Save as", "bold": true}, `[]`},
		{object{"regex": "S.ve", "fg": "red", "reverse": true}, `[[0,15,"Save"]]`},
		{object{"text": "Save", "fg": 1}, `[]`},
		{object{"text": "Save", "region": object{"col": 1}}, `[[0,15,"Save"]]`},
		{object{"text": "Save", "region": object{"width": 3}}, `[]`},
		{object{"text": "Save", "nth": -1}, `[[1,0,"Save"]]`},
		{object{"text": "Save", "nth": 3}, `[]`},
		{
			object{"of": object{"text": "Save", "region": object{"col": 1}}, "region": object{"height": 2}},
			`[[0,15,"Save"]]`,
		},
		{object{"of": object{"text": "Save", "nth": 2}, "nth": 0}, `[[1,0,"Save"]]`},
		{object{"reverse": true}, `[[0,10,"日本 Save"]]`},
		{object{"region": object{"row": 1}}, `[[1,0,"Save later"]]`},
	} {
		d.equal(d.ok("locate", term.with(object{"locator": test.locator})).Get("matches.#.[row,col,text]"), test.want)
	}
	d.fails("locate", term.with(object{"locator": object{"region": object{"row": 100}}}), "VALIDATION_ERROR", "outside")
	d.fails("locate", term.with(object{"locator": object{"nth": 0}}), "VALIDATION_ERROR", "needs a text")
	d.fails("locate", term.with(object{"locator": object{"fg": "gren"}}), "VALIDATION_ERROR", `did you mean "green"`)
	d.fails("locate", term.with(object{"locator": object{"bolt": true}}), "VALIDATION_ERROR", `did you mean "bold"`)
}

func TestAClickWaitsForItsOnlyMatch(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh(`stty raw -echo; printf '\033[?1000;1006h'; sleep 0.6; printf 'Cancel Yes Yes '; cat -v`)
	click := func(text string) object { return term.with(object{"mouse": object{}, "locator": object{"text": text}}) }
	d.ok("send", click("Cancel"))
	d.fails(
		"send",
		click("Yes"),
		"AMBIGUOUS_MATCH",
		`"Yes" must have one match`,
		"row 0, col 7",
		"row 0, col 11",
		"nth",
	)
	d.fails("send", merged(click("No"), []object{{"timeout_ms": 0}}), "TIMEOUT", "no match")
	term.waitFor("3;1m")
	term.shows("Cancel Yes Yes ^[[<0;3;1M^[[<0;3;1m")
}

func TestAssertionsAndTheirNegations(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh("printf '" + form + "'; cat")
	term.waitFor("later")
	later, save := object{"text": "later"}, object{"text": "Save"}
	for _, test := range []struct {
		claim   object
		holds   bool
		failure string
	}{
		{object{"locator": later, "shown": true}, true,
			"expected \"later\" not to be shown\nAfter 0 ms: 1 match\n  row 1, col 5: \"later\" (dim)"},
		{object{"locator": object{"text": "later", "bold": true}, "shown": true}, false,
			"no match. The text alone is at\n  row 1, col 5: \"later\" (dim)"},
		{object{"locator": save, "count": 3}, true, "not to have a count of 3"},
		{object{"locator": save, "count": 0}, false, "3 matches"},
		{object{"locator": later, "style": object{"dim": true}}, true, "not to have the style dim"},
		{object{"locator": later, "style": object{"fg": "#ff0000"}}, false, "to have the style fg=#ff0000"},
		{object{"locator": object{"reverse": true}, "text": "日本"}, true, `not to contain "日本"`},
		{object{"locator": later, "regex": "^ater"}, false, "to contain /^ater/"},
		{object{"cursor": object{"row": 1, "visible": true}}, true, "the cursor not to be in row 1, visible"},
		{object{"cursor": object{"col": 0}}, false, "it is in row 1, in col 10, visible"},
		{object{"title": "Edit"}, false, `it is "Editor"`},
		{object{"title_regex": "^Edit"}, true, "the title not to match /^Edit/"},
	} {
		d.ok("expect", term.with(test.claim, object{"not": !test.holds}))
		d.fails(
			"expect",
			term.with(test.claim, object{"not": test.holds, "timeout_ms": 0}),
			"ASSERTION_FAILED",
			test.failure,
			"1 | Save later",
		)
	}
	for _, undecided := range []object{
		{"locator": save, "style": object{"bold": true}},
		{"locator": object{"text": "absent"}, "text": "a"},
		{"exit_code": 0},
	} {
		for _, negated := range []bool{false, true} {
			d.fails("expect", term.with(undecided, object{"not": negated, "timeout_ms": 0}), "ASSERTION_FAILED")
		}
	}
	d.fails("expect", term.with(object{"locator": later, "style": object{}}), "VALIDATION_ERROR", "always hold")
	d.fails("expect", term.with(object{"count": 1}), "VALIDATION_ERROR", "about a locator")
}

func TestAssertionsRetryUntilTheProgramEnds(t *testing.T) {
	d := parallelDriver(t)
	term := d.sh(`printf Saving; sleep 0.5; printf '\rSaved '; read x; exit 3`)
	d.ok("expect", term.with(object{"locator": object{"text": "Saving"}, "shown": true, "not": true}))
	wrongCode := term.later(t.Context(), "expect", object{"exit_code": 0, "timeout_ms": 600_000})
	term.press("Enter")
	d.isError(<-wrongCode, "ASSERTION_FAILED", "expected the program to exit with code 0", "exited with code 3")
	d.ok("expect", term.with(object{"exit_code": 3}))
	d.ok("expect", term.with(object{"exit_code": 0, "not": true}))
}

func TestAColourThatMayHaveBeenRoundedGetsAdvice(t *testing.T) {
	d := parallelDriver(t)
	term := d.printed(`\033[38;5;36mSynced\033[m`)
	for _, claim := range []object{
		{"locator": object{"text": "Synced", "fg": "#04b575"}, "shown": true},
		{"locator": object{"text": "Synced"}, "style": object{"fg": "#04b575"}},
	} {
		d.fails("expect", term.with(claim, object{"timeout_ms": 0}), "ASSERTION_FAILED", "fg=36", "COLORTERM=truecolor")
	}
}
