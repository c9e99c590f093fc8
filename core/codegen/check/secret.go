package check

import (
	"github.com/tuiharness/tuiharness/core/codegen/action"
	"github.com/tuiharness/tuiharness/core/codegen/script"
)

// afterSecret returns what to assert after a hidden text. Before its Enter that is only the mask, since the rest, such
// as a meter of strength, may depend on the text. A secret without Enter may have been taken as complete, as a PIN is.
func (c *Checker) afterSecret(change Change) []script.Show {
	if change.IsBeforeEnter {
		return c.mask(change)
	}
	return append(c.mask(change), c.newText(change)...)
}

// mask returns the claim that a field has begun to show stars for a secret, which holds for one of any length. It
// catches a field that shows only a part of the secret, or shows it late.
func (c *Checker) mask(change Change) []script.Show {
	for _, found := range c.phrasesOf(change.Afters[0]) {
		for _, span := range action.MaskedField.FindAllStringSubmatchIndex(found.text, -1) {
			endOfFirst := span[3]
			show := script.Show{Text: found.text[:endOfFirst]}
			isLasting := !found.varies() && !c.mayShowSecret(show.Text) && holdsOnAll(show, change.Afters)
			if isLasting && !holdsOnAny(show, change.Befores) {
				return []script.Show{show}
			}
		}
	}
	return nil
}
