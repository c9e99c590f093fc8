package input

import (
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/screen"
)

// Keyboard knows which keys are held down. Its zero value has none, and only one goroutine may use it at a time.
type Keyboard struct {
	held      []keyCode
	modifiers Modifiers
}

// KeyEvent is one key going down, repeating or coming up.
type KeyEvent struct {
	key Key
	// modifier is set if the key is itself a modifier.
	modifier Modifiers
	kind     string
}

// Down returns the event of pressing a key, which is a repeat if the key is down already. Besides what ParseKey
// reads, name may be a modifier alone.
func (k *Keyboard) Down(name string) (KeyEvent, error) {
	event, err := k.event(name)
	event.key.modifiers |= event.modifier
	if slices.Contains(k.held, event.key.keyCode) {
		event.kind = repeatEvent
	}
	return event, err
}

// Up returns the event of releasing a key.
func (k *Keyboard) Up(name string) (KeyEvent, error) {
	event, err := k.event(name)
	event.key.modifiers &^= event.modifier
	event.kind = releaseEvent
	return event, err
}

func (k *Keyboard) event(name string) (KeyEvent, error) {
	modifier, isModifier := modifierNames[strings.ToLower(name)]
	// A single letter is short for a modifier only in front of another key.
	if isModifier && len(name) > 1 {
		key := Key{keyCode: keyCode{char: modifierKeys[modifier].code}, modifiers: k.modifiers}
		return KeyEvent{key: key, modifier: modifier}, nil
	}
	key, err := ParseKey(name)
	key.modifiers |= k.modifiers
	return KeyEvent{key: key}, err
}

// Apply notes an event that has been sent.
func (k *Keyboard) Apply(event KeyEvent) {
	switch event.kind {
	case pressEvent:
		k.held = append(k.held, event.key.keyCode)
		k.modifiers |= event.modifier
	case releaseEvent:
		k.held = slices.DeleteFunc(k.held, func(held keyCode) bool { return held == event.key.keyCode })
		k.modifiers &^= event.modifier
	}
}

// Modify returns keys with the modifiers that are held down.
func (k *Keyboard) Modify(keys []Key) []Key {
	modified := slices.Clone(keys)
	for index := range modified {
		modified[index].modifiers |= k.modifiers
	}
	return modified
}

// ModifyMouse adds the modifiers that are held down to a mouse action, as far as its report has room for them.
func (k *Keyboard) ModifyMouse(action *Mouse) {
	for modifier := range mouseModifiers {
		if k.modifiers.hasAny(modifier) {
			action.Modifiers = append(action.Modifiers, modifierKeys[modifier].name)
		}
	}
}

// Encode returns the bytes of the event. As in a real terminal, there are none for a release or for a modifier alone,
// unless the program has asked for those with the kitty protocol.
func (e KeyEvent) Encode(modes screen.Modes) string {
	flags := modes.KittyFlags
	switch {
	case e.modifier != 0:
		if flags&kittyAllKeys == 0 || (flags&kittyEvents == 0 && e.kind != pressEvent) {
			return ""
		}
		return e.key.kittySequence(flags, e.kind, "")
	case usesKitty(modes):
		return e.key.encodeKitty(modes, e.kind)
	case e.kind == releaseEvent:
		return ""
	default:
		return e.key.Encode(modes)
	}
}
