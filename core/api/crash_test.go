package api_test

import "testing"

// scrollingCrash prints a stack trace whose start leaves the screen, and exits with 0 as Textual does.
const scrollingCrash = `echo 'panic: index out of range'; seq 40`

func TestAbsenceDoesNotPassOnAnUnseenCrash(t *testing.T) {
	d := parallelDriver(t)
	errorText := object{"text": "Error"}
	absences := []object{
		{"locator": errorText, "shown": true, "not": true},
		{"locator": errorText, "count": 0},
		{"locator": errorText, "texts": []string{}},
	}
	for ending, hasCrashed := range map[string]bool{
		scrollingCrash:        true,
		`kill -SEGV $$`:       true,
		`echo bye; exit 3`:    false,
		`kill -TERM $$`:       false,
		`echo 'no panic' >&2`: false,
	} {
		term := d.sh(`ulimit -c 0; echo Ready; read x; ` + ending)
		term.waitFor("Ready")
		term.press("Enter")
		// This returns when the program has ended, and shows the test nothing.
		d.fails("wait", term.with(object{"text": "never"}), "SESSION_EXITED")
		for _, absence := range absences {
			if hasCrashed {
				d.fails("expect", term.with(absence), "ASSERTION_FAILED", "the program has crashed", "exit code")
			} else {
				d.ok("expect", term.with(absence))
			}
		}
		d.ok("expect", term.with(object{"running": true, "not": true}))
		d.ok("expect", term.with(absences[0]))
	}
}

func TestAQuotedStackTraceIsNoCrash(t *testing.T) {
	d := parallelDriver(t)
	absence := object{"locator": object{"text": "Error"}, "shown": true, "not": true}
	log := d.sh(scrollingCrash)
	d.fails("wait", log.with(object{"text": "never"}), "SESSION_EXITED")
	d.ok("expect", log.with(absence))

	shell := d.sh(scrollingCrash + `; echo Ready; read x; seq 5`)
	shell.waitFor("Ready")
	shell.press("Enter")
	d.fails("wait", shell.with(object{"text": "never"}), "SESSION_EXITED")
	d.ok("expect", shell.with(absence))
}

func TestAReportShowsTheStartOfACrashThatHasScrolledAway(t *testing.T) {
	d := parallelDriver(t)
	group := d.openGroup()
	d.sh(scrollingCrash, group).wait(object{"exit": true})
	text, _ := d.report(group)
	d.contains(text, "starts above its screen:\n-18 | panic: index out of range\n-17 | 1\n")
}
