package claude

import (
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/event"
)

// display puts a message together from the MessageDisplay hook, which gets its lines as they are written.
type display struct {
	messageID string
	// pieces are by their index. Their hooks can finish in any order.
	pieces map[int64]string
}

func (d *display) add(payload gjson.Result) event.ReplyGrew {
	if id := payload.Get("message_id").Str; id != d.messageID || d.pieces == nil {
		*d = display{messageID: id, pieces: map[int64]string{}}
	}
	d.pieces[payload.Get("index").Int()] = payload.Get("delta").Str
	var text strings.Builder
	for index := range int64(len(d.pieces)) {
		piece, hasCome := d.pieces[index]
		if !hasCome {
			break
		}
		text.WriteString(piece)
	}
	return event.ReplyGrew{Text: text.String()}
}
