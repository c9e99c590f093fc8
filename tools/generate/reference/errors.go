package reference

import (
	"maps"
	"slices"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/tools/generate/text"
)

func errorsPage() string {
	var page text.File
	page.Line("# Error reference\n")
	page.Line("%s [Methods](../guides/methods.md#errors) has an error's fields, and the bindings' classes.\n", notice)
	page.Line("| Code | Category | Retryable | Meaning |\n|---|---|---|---|")
	for _, code := range slices.Sorted(maps.Keys(fault.Catalog)) {
		kind := fault.Catalog[code]
		retryable := "no"
		if kind.Retryable {
			retryable = "yes"
		}
		page.Line("| `%s` | %s | %s | %s. |", code, kind.Category, retryable, kind.Meaning)
	}
	return page.String()
}
