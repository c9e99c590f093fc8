package redact_test

import (
	"testing"

	"github.com/tuiharness/tuiharness/core/redact"
)

func TestASecretIsFoundHoweverARunnerSpellsIt(t *testing.T) {
	for _, test := range []struct{ secret, text, want string }{
		{`it's`, `assert 'it\'s' == x`, `assert '****' == x`},
		{`a\b"`, `"a\\b\""`, `"****"`},
		{"pä😀", `"p\xe4\U0001F600" "p\u00E4\ud83d\ude00" "p\u{e4}😀"`, `"***" "***" "***"`},
		{"correct-horse-battery", `'correc...attery' == 'x'`, `'***...***' == 'x'`},
		{"correct-horse-battery", `expected 'correct-ho…' to be`, `expected '***…' to be`},
		{"correct-horse-battery", "that is correct", "that is correct"},
	} {
		if got := redact.Foreign(test.text, []string{test.secret}); got != test.want {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestSourceHidesSecretsThatWereNeverSent(t *testing.T) {
	for code, want := range map[string]string{
		`term.type("a" + f('b'), secret=True)`:               `term.type("***" + f('***'), secret=True)`,
		"t.submit(\n  'a)',\n  { secret: true },\n); f('b')": "t.submit(\n  '***',\n  { secret: true },\n); f('b')",
		"term.Type(`a\nb`, tuitest.WithSecret())":            "term.Type(`***\n`, tuitest.WithSecret())",
		"DB_PASSWORD = 'a'\nname = 'b'":                      "DB_PASSWORD = '***'\nname = 'b'",
		`call("a", {"secret": True})`:                        `call("***", {"***": True})`,
		`term.wait_for("Password: ")`:                        `term.wait_for("Password: ")`,
		`print("known")  # known`:                            `print("*****")  # *****`,
	} {
		if got := redact.Source(code, []string{"known"}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
