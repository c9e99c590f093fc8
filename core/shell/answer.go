package shell

import (
	"context"
	"strings"
	"unicode/utf8"

	"github.com/tuiharness/tuiharness/core/shell/transcript"
)

// answerByKeys is for a question in raw mode, which may end after some keys, as "read -n1" does. The rest of the
// answer and its Enter would then go to whatever reads next, so they are sent only while the question is open.
func (c *Command) answerByKeys(ctx context.Context, keys string) error {
	if strings.HasPrefix(keys, "\x1b") { // A paste must stay whole.
		return c.typeAndEnter(ctx, keys)
	}
	// A line editor takes the whole rest of a statement, and may change its prompt at any key.
	if c.typedAt.isGuessed() && continuation.MatchString(c.typedAt.text) {
		return c.typeAndEnter(ctx, keys)
	}
	// Where that cannot be seen after each key, only the first key is sent by itself.
	checksEachKey := c.typedAt.showsEachKey() && !c.typedAt.Modes.BracketedPaste
	sent := 0
	for sent < len(keys) && (sent == 0 || checksEachKey) {
		_, length := utf8.DecodeRuneInString(keys[sent:])
		key := keys[sent : sent+length]
		sent += length
		isOpen, err := c.pressAnswerKey(ctx, key, keys[:sent])
		if err != nil || !isOpen {
			c.answeredByKey = key
			return err
		}
		c.stopCollecting()
	}
	return c.typeAndEnter(ctx, keys[sent:])
}

// pressAnswerKey sends the last key of the answer so far, and reports whether the question is still open.
func (c *Command) pressAnswerKey(ctx context.Context, key, answer string) (bool, error) {
	c.collect()
	if err := c.shell.session.Write(ctx, key, c.timeout); err != nil {
		return false, err
	}
	if _, err := c.settle(ctx); err != nil {
		return false, err
	}
	now, isReading, err := c.promptAfterKey(ctx)
	if err != nil || !isReading {
		return false, err
	}
	// A loop may ask its next question from the same place, and in the same words. It does so on a new line, which
	// on the screen's last row only the output shows.
	output, _ := c.collector.Bytes()
	hasGoneDown := transcript.MovementOf(output).Down > 0 || now.View.Cursor.Row > c.typedAt.View.Cursor.Row
	hasGrown := strings.HasPrefix(now.text, c.typedAt.text) && now.text != c.typedAt.text
	hasWrapped := hasGrown && strings.HasSuffix(now.text, answer)
	isOnNewLine := hasGoneDown && now.View.Cursor.Visible && !hasWrapped
	return !isOnNewLine && now.isSameQuestionAs(c.typedAt, answer), nil
}

// promptAfterKey polls a relay, or a reader that is only guessed, because it is not seen to read while one of its
// timers fires.
func (c *Command) promptAfterKey(ctx context.Context) (prompt, bool, error) {
	if !c.typedAt.isRelayed() {
		return c.shell.prompt()
	}
	var found prompt
	outcome, err := c.poll(ctx, "the program to read on", settleLimit, func(now prompt) (bool, error) {
		found = now
		return true, nil
	})
	return found, outcome.Met, err
}

// isSameQuestionAs reports whether the program still waits where it waited before it was sent some of an answer.
func (p prompt) isSameQuestionAs(earlier prompt, answer string) bool {
	if p.reader.Program != earlier.reader.Program || p.Mode.LineMode != earlier.Mode.LineMode {
		return false
	}
	if p.reader.IsExclusive() && p.reader.Place != earlier.reader.Place {
		return false
	}
	// Anything longer than the answer's echo, or its stars, is a new question on the same line.
	added, hasGrown := strings.CutPrefix(p.text, earlier.text)
	if hasGrown && p.showsEachKey() {
		return utf8.RuneCountInString(added) <= utf8.RuneCountInString(answer)
	}
	// An answer may replace a hint at the question's end.
	words := strings.Fields(earlier.text)
	firstHalf := strings.Join(words[:(len(words)+1)/2], " ")
	return strings.HasPrefix(strings.Join(strings.Fields(p.text), " "), firstHalf)
}
