package input

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Event is one thing that a person has done at a terminal. Exactly one of its fields is set.
type Event struct {
	// Text is printable characters that have arrived together.
	Text string
	// Key is a name that ParseKey reads.
	Key   string
	Paste string
	// Mouse has the action "down", "up" or "wheel".
	Mouse *Mouse
	// Unknown has bytes that are none of these.
	Unknown string
}

// Decoder turns the bytes that a terminal sends back into events. It leaves out what a person has not meant as input:
// replies to queries, reports of the focus, released keys and the mouse's movement.
type Decoder struct {
	// pending is the start of something whose end has not arrived yet.
	pending string
}

// unfinishedSequence matches the start of a control sequence at the end of the input. ESC and "ESC [" alone are keys.
var unfinishedSequence = regexp.MustCompile(`\x1b\[[0-?]+$`)

// Decode returns the events in the next piece of input.
func (d *Decoder) Decode(data string) []Event {
	data = d.pending + data
	d.pending = ""
	var events []Event
	for {
		keys, rest, hasPaste := strings.Cut(data, pasteStart)
		if !hasPaste {
			whole := len(keys) - unfinishedBytes(keys)
			d.pending = keys[whole:]
			return appendKeys(events, keys[:whole])
		}
		events = appendKeys(events, keys)
		pasted, after, isClosed := strings.Cut(rest, pasteEnd)
		if !isClosed {
			d.pending = pasteStart + rest
			return events
		}
		if pasted != "" {
			events = append(events, Event{Paste: toLineFeeds.Replace(strings.ToValidUTF8(pasted, "\uFFFD"))})
		}
		data = after
	}
}

var toLineFeeds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// unfinishedBytes returns how many bytes at the end belong to a sequence or a character that is cut off.
func unfinishedBytes(data string) int {
	if sequence := unfinishedSequence.FindString(data); sequence != "" {
		return len(sequence)
	}
	for count := 1; count < utf8.UTFMax && count <= len(data); count++ {
		if !utf8.FullRuneInString(data[len(data)-count:]) {
			return count
		}
	}
	return 0
}

func appendKeys(events []Event, data string) []Event {
	// SplitKeys keeps CR LF together, as one grapheme cluster. Here it is one Enter.
	for _, piece := range SplitKeys(data) {
		event := decodeOne(strings.Replace(piece, "\r\n", "\r", 1))
		last := len(events) - 1
		switch {
		case event == Event{}:
			// The piece was not meant as input.
		case event.Text != "" && last >= 0 && events[last].Text != "":
			events[last].Text += event.Text
		default:
			events = append(events, event)
		}
	}
	return events
}

var (
	// keySequence matches CSI or SS3, with parameters that are numbers.
	keySequence = regexp.MustCompile(`^\x1b(\[|O)([0-9;:]*)([@-~])$`)
	// replySequence matches a control string, or a control sequence that is private or is a report.
	replySequence = regexp.MustCompile(`(?s)^\x1b(?:[\]P_^X]..+|\[[<=>?].*|\[.*[cnRty]|\[[IO])$`)
)

// decodeOne returns the event of one key or sequence, or the zero event if it is to be left out.
func decodeOne(piece string) Event {
	if mouse, isMouse := decodeMouse(piece); isMouse {
		return Event{Mouse: mouse}
	}
	first, size := utf8.DecodeRuneInString(piece)
	switch {
	case !utf8.ValidString(piece):
		return Event{Unknown: piece}
	case !unicode.IsControl(first):
		return Event{Text: piece}
	case size == len(piece):
		return characterEvent(first, 0)
	case replySequence.MatchString(piece):
		return Event{}
	case keySequence.MatchString(piece):
		return decodeSequence(piece)
	case utf8.RuneCountInString(piece) == 2:
		char, _ := utf8.DecodeRuneInString(piece[size:])
		return characterEvent(char, Alt)
	default:
		return Event{Unknown: piece}
	}
}

// characterEvent returns the event of a key that has a character.
func characterEvent(char rune, modifiers Modifiers) Event {
	// Shift makes another character of every printable key but the space bar.
	isTyped := modifiers == 0 || (modifiers == Shift && char != ' ')
	switch {
	case char == 0:
		return Event{Key: (modifiers | Ctrl).prefix() + "Space"}
	case char < ' ' && !hasOwnKey(char):
		return Event{Key: (modifiers | Ctrl).prefix() + string(char+'@')}
	case unicode.IsPrint(char) && isTyped:
		key := Key{keyCode: keyCode{char: char}, modifiers: modifiers}
		return Event{Text: string(key.typed())}
	}
	name := nameOf(func(code keyCode) bool { return code == keyCode{char: char} || code.kitty == int(char) })
	switch {
	case name != "":
		return Event{Key: modifiers.prefix() + name}
	case unicode.Is(unicode.Co, char): // The kitty protocol numbers modifiers and locks in the private use area.
		return Event{}
	case unicode.IsControl(char):
		return Event{Unknown: string(char)}
	case modifiers.hasAny(Ctrl):
		return Event{Key: modifiers.prefix() + string(unicode.ToUpper(char))}
	default:
		return Event{Key: modifiers.prefix() + string(char)}
	}
}

// nameOf returns the name of the key that fits, or "".
func nameOf(fits func(keyCode) bool) string {
	for name, code := range namedKeys {
		if fits(code) {
			return name
		}
	}
	return ""
}

// otherNumbers has the keys that rxvt, tmux and the Linux console send by number, where xterm has a letter.
var otherNumbers = map[int]string{1: "Home", 4: "End", 7: "Home", 8: "End", 11: "F1", 12: "F2", 13: "F3", 14: "F4"}

// decodeSequence reads a key in xterm's forms or in kitty's.
func decodeSequence(piece string) Event {
	match := keySequence.FindStringSubmatch(piece)
	isCSI := match[1] == "["
	parameters := append(strings.Split(match[2], ";"), "", "") // Those that are left out read as empty.
	final := match[3][0]
	number := leadingNumber(parameters[0])
	modifiers := Modifiers(max(0, leadingNumber(parameters[1])-1)) & (Shift | Alt | Ctrl | Super)

	const modifyOtherKeys = 27
	var name string
	switch {
	case strings.HasSuffix(parameters[1], releaseEvent):
		return Event{}
	case final == 'u' && isCSI:
		return characterEvent(rune(number), modifiers)
	case final == '~' && number == modifyOtherKeys:
		return characterEvent(rune(leadingNumber(parameters[2])), modifiers)
	case final == 'Z':
		return Event{Key: (modifiers | Shift).prefix() + "Tab"}
	case final == '~' && otherNumbers[number] != "":
		name = otherNumbers[number]
	default:
		name = nameOf(func(code keyCode) bool { return code.hasSequence(number, final) })
	}
	if name == "" {
		return Event{Unknown: piece}
	}
	return Event{Key: modifiers.prefix() + name}
}

// leadingNumber returns a parameter's first part, or 0.
func leadingNumber(parameter string) int {
	first, _, _ := strings.Cut(parameter, ":")
	number, _ := strconv.Atoi(first)
	return number
}
