package schema

import (
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/api"
)

func TestAMethodThatWouldBreakABindingIsRefused(t *testing.T) {
	t.Chdir("../../..")
	if problems := Problems(Methods()); problems != nil {
		t.Fatalf("the table has %q", problems)
	}
	added := Method{Method: api.Method{Name: "added", Binding: "added"}}
	for wanted, field := range map[string]Field{
		"cannot tell keep_ms from keep": {Name: "keep_ms", Type: Type{Kind: Duration}},
		"wrap it by hand":               {Name: "until", Type: Type{Kind: String, Format: "pattern"}},
		"AbortSignal":                   {Name: "signal", Type: Type{Kind: String}},
	} {
		added.Params = &Object{Fields: []Field{field}}
		if problems := Problems(
			append(Methods(), added),
		); len(problems) != 1 ||
			!strings.Contains(problems[0], wanted) {
			t.Errorf("%s gives %q", field.Name, problems)
		}
	}
}

func TestADescriptionNamesOtherFieldsAsTheBindingDoes(t *testing.T) {
	t.Chdir("../../..")
	field := ObjectOf[api.ExecParams]().Only("wait_regex")[0]
	got := field.Describe(func(other Field) string { return strings.ToUpper(other.Name) })
	if got != "Does the same as `WAIT_TEXT` for a regular expression." {
		t.Errorf("got %q", got)
	}
}
