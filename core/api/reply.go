package api

import (
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/plainjson"
)

// Reply is the envelope of every result.
type Reply struct {
	// ID is set where calls share a channel.
	ID     *int64       `json:"id,omitempty"`
	OK     bool         `json:"ok"`
	Result any          `json:"result,omitempty"`
	Error  *fault.Error `json:"error,omitempty"`
}

// Failure wraps an error.
func Failure(err error) Reply { return Reply{Error: fault.From(err)} }

func replyOf(result any, err error) Reply {
	if err != nil {
		return Failure(err)
	}
	return Reply{OK: true, Result: result}
}

// JSON encodes the reply on one line, without a line end.
func (r Reply) JSON() []byte {
	encoded, err := plainjson.Marshal(r)
	if err != nil {
		return Reply{ID: r.ID, Error: fault.From(err)}.JSON()
	}
	return encoded
}
