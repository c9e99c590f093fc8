package action

import (
	"slices"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/codegen/recording"
	"github.com/tuiharness/tuiharness/core/codegen/script"
	"github.com/tuiharness/tuiharness/core/screen"
)

var (
	// characterErasers each erase one character, and widerErasers a word or a part of the line.
	characterErasers = []string{"Backspace", "Delete", "Ctrl+H"}
	widerErasers     = []string{"Alt+Backspace", "Ctrl+Backspace", "Ctrl+W", "Ctrl+U", "Ctrl+K"}
)

func erases(event recording.Event) bool {
	return erasesCharacter(event) || slices.Contains(widerErasers, event.Key)
}

func erasesCharacter(event recording.Event) bool { return slices.Contains(characterErasers, event.Key) }

// groupErasing takes a run of keys that erase. If they erase a secret, their number follows its variable.
func (g *grouper) groupErasing() {
	run := g.ahead(erases)
	keys := keyNames(run)
	erasing := plain(Command, pressEach(keys)...)
	secret := g.erasedSecret(run[len(run)-1].After)
	if secret == nil || !slices.ContainsFunc(run, erasesCharacter) {
		g.take(len(run), erasing)
		return
	}
	length := utf8.RuneCountInString(secret.Value)
	isWhole := len(keys) >= length && slices.Equal(keys[:length], slices.Repeat(keys[:1], length))
	if isWhole {
		whole := script.Erase{Key: keys[0], Secret: secret.Variable}
		erasing.Plain = append([]script.Step{whole}, pressEach(keys[length:])...)
	} else {
		erasing.Caveat = "The number of these keys fits only a " + secret.Variable + " as long as the recorded one."
	}
	g.take(len(run), erasing)
}

// erasedSecret returns the secret that the next keys erase on their way to a screen, or nil.
func (g *grouper) erasedSecret(after *screen.Frame) *Secret {
	before := g.before()
	entered := g.enteredSecrets()
	if len(entered) == 0 {
		return nil
	}
	lost := countMasks(before) - countMasks(after)
	if lost <= 0 {
		// A prompt that shows nothing of a secret does not change when that is erased.
		if g.isSecretLatestText() && slices.Equal(withoutNumbers(before), withoutNumbers(after)) {
			return &entered[0]
		}
		return nil
	}
	// A form may have several secrets, and the length of the field that has gone tells them apart.
	hasLostField := countFields(after, lost) < countFields(before, lost)
	for _, secret := range entered {
		if hasLostField && utf8.RuneCountInString(secret.Value) == lost {
			return &secret
		}
	}
	return &entered[0]
}

// enteredSecrets returns the secrets so far, the latest first.
func (g *grouper) enteredSecrets() []Secret {
	var entered []Secret
	for _, action := range slices.Backward(g.actions) {
		index := slices.IndexFunc(g.secrets, func(secret Secret) bool { return secret.Variable == action.Secret })
		if index >= 0 {
			entered = append(entered, g.secrets[index])
		}
	}
	return entered
}

// isSecretLatestText reports whether nothing has been typed or chosen since a secret.
func (g *grouper) isSecretLatestText() bool {
	for _, action := range slices.Backward(g.actions) {
		if action.Secret != "" || action.Text != "" {
			return action.Secret != ""
		}
	}
	return false
}

// countFields counts the runs of mask characters that have a length.
func countFields(frame *screen.Frame, length int) int {
	count := 0
	for _, field := range MaskedField.FindAllString(allText(frame), -1) {
		if utf8.RuneCountInString(field) == length {
			count++
		}
	}
	return count
}
