package decode_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/decode"
	"github.com/tuiharness/tuiharness/core/fault"
)

type size struct {
	Cols int `json:"cols" default:"80"`
}

type params struct {
	size
	Command string             `json:"command" required:"true"`
	Theme   string             `json:"theme" default:"dark"`
	Settle  bool               `json:"settle" default:"true"`
	Args    []string           `json:"args"`
	Env     map[string]*string `json:"env"`
	Inner   *size              `json:"inner"`
}

func TestAbsentFieldsGetTheirDefaults(t *testing.T) {
	defaults := params{size: size{Cols: 80}, Command: "a", Theme: "dark", Settle: true}
	withInner := defaults
	withInner.Inner = &size{Cols: 80}
	for data, wanted := range map[string]params{
		`{"command": "a"}`: defaults,
		`{"command": "a", "cols": null, "theme": "", "settle": null}`:    defaults,
		`{"command": "a", "inner": {}}`:                                  withInner,
		`{"command": "a", "cols": 0, "theme": "light", "settle": false}`: {Command: "a", Theme: "light"},
	} {
		var got params
		if err := decode.Params("spawn", []byte(data), &got); err != nil || !reflect.DeepEqual(got, wanted) {
			t.Errorf("%s gave %+v, %v; want %+v", data, got, err, wanted)
		}
	}
	if got := decode.Defaults[params](); got.Cols != 80 || got.Theme != "dark" || !got.Settle {
		t.Errorf("the defaults are %+v", got)
	}
}

func TestAnErrorNamesTheFieldAtFault(t *testing.T) {
	for data, wanted := range map[string]string{
		``:                          `spawn needs the field "command"`,
		`{"command": ""}`:           `spawn needs the field "command"`,
		`{"Command": "a"}`:          `did you mean "command"`,
		`{"cols": 1, "cols": null}`: "cols is given twice",
		`{"cols": 1.5}`:             "cols must be a whole number, not 1.5",
		`{"settle": "no"}`:          `settle must be true or false, not "no"`,
		`{"args": ["a", null]}`:     "args[1] must be a string, not null",
		`{"env": {"A": 1}}`:         "env.A must be a string, not 1",
		`{"inner": {"col": 1}}`:     `unknown inner field "col"`,
		`{"command": "\udcff"}`:     "half a surrogate pair",
		`[]`:                        "the parameters must be an object",
		`{"command": }`:             "not valid JSON",
		"{\"command\": \"\xff\"}":   "not valid UTF-8",
	} {
		err := decode.Params("spawn", []byte(data), new(params))
		if err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%s gave %v, want %s", data, err, wanted)
		}
	}
}

func TestExactlyOneNamesTheGivenAlternative(t *testing.T) {
	name, err := decode.ExactlyOne("send", decode.Given("text", false), decode.Given("keys", true))
	if name != "keys" || err != nil {
		t.Errorf("got %q, %v", name, err)
	}
	_, err = decode.ExactlyOne("send", decode.Given("text", true), decode.Given("keys", true))
	if err == nil || err.Error() != "send takes only one of text and keys" {
		t.Errorf("got %v", err)
	}
}

func TestAnErrorDoesNotOfferAnUnlistedField(t *testing.T) {
	var target struct {
		Text   string `json:"text"`
		Source string `json:"source" listed:"false"`
	}
	err := decode.Params("send", []byte(`{"colour": 1}`), &target)
	if advice := fault.From(err).Suggestion; advice != "Use one of: text." {
		t.Errorf("the advice is %q", advice)
	}
}
