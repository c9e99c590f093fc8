package api_test

import (
	"bufio"
	"fmt"
	"os"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/channel"
)

type openChannel struct {
	*driver
	channels *channel.Set
	handle   int64
	socket   *os.File
	replies  *bufio.Reader
}

func (d *driver) openChannel(options string) *openChannel {
	channels := channel.NewSet(d.registry, d.client)
	opened := gjson.GetBytes(channels.Open([]byte(options)).JSON(), "result")
	socket := os.NewFile(uintptr(opened.Get("fd").Int()), "channel")
	d.Cleanup(func() { socket.Close() })
	return &openChannel{d, channels, opened.Get("channel").Int(), socket, bufio.NewReader(socket)}
}

func (c *openChannel) start(id int64, method, params string) *api.Reply {
	return c.channels.Start(c.handle, id, api.Request{Method: method, Params: []byte(params)})
}

func (c *openChannel) next() gjson.Result {
	line, err := c.replies.ReadString('\n')
	if err != nil {
		c.Fatal(err)
	}
	return gjson.Parse(line)
}

func (c *openChannel) call(method, params string) gjson.Result {
	if early := c.start(0, method, params); early != nil {
		return gjson.ParseBytes(early.JSON())
	}
	return c.next()
}

func TestChannelRepliesAsCallsEnd(t *testing.T) {
	d := parallelDriver(t)
	term := d.echoing("")
	c := d.openChannel("")
	c.start(1, "wait", `{"session": 1, "text": "first"}`)
	c.start(2, "wait", `{"session": 1, "text": "second"}`)
	d.isError(gjson.ParseBytes(c.start(2, "list", "").JSON()), "VALIDATION_ERROR", "still in progress")
	term.text("second")
	d.equal(c.next().Get("[id,ok]"), "[2,true]")
	c.channels.Cancel(c.handle, 1)
	d.equal(c.next().Get("[id,error.code]"), `[1,"CANCELLED"]`)
	c.channels.Close(c.handle)
	d.isError(c.call("list", ""), "VALIDATION_ERROR", "no open channel")
}

func TestClosingTheDescriptorEndsOnlyTheSessionsThatTheChannelOwns(t *testing.T) {
	d := parallelDriver(t)
	owning, plain := d.openChannel(`{"owns_sessions": true}`), d.openChannel("")
	owned := owning.call("spawn", `{"command": "cat"}`).Get("result.session").Int()
	shared := plain.call("spawn", `{"command": "cat"}`).Get("result.session").Int()
	plain.channels.Close(plain.handle)

	_, ended := d.client.Start(
		api.Request{
			Method:  "wait",
			Session: &owned,
			Params:  fmt.Appendf(nil, `{"exit": true, "timeout_ms": %d}`, patient),
		},
	)
	owning.socket.Close()
	d.equal(gjson.GetBytes(ended(t.Context()).JSON(), "result.screen.exit.signal"), "SIGHUP")
	d.equal(d.ok("read", object{"session": shared}).Get("exit"), "null")
}
