// Go's own resolver is used, because C's reads the host's environment on one of our threads.
//go:debug netdns=go

// Command capi is libtuiharness: the C API of include/tuiharness.h over the method table.
package main

/*
#cgo CFLAGS: -I${SRCDIR}/../include
#cgo linux LDFLAGS: -ldl
#include <stdint.h>
#include <string.h>
*/
import "C"

import (
	"context"
	"time"
	"unsafe"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/api/channel"
	"github.com/tuiharness/tuiharness/core/fault"
)

var (
	registry = api.NewRegistry(currentEnviron)
	// host makes the blocking calls, and those of the channels that own no sessions.
	host     = registry.NewClient()
	channels = channel.NewSet(registry, host)
)

func main() {}

// A timer makes the runtime open its poller now, when the descriptors for that have just been seen to be free.
func init() { time.AfterFunc(time.Hour, func() {}).Stop() }

//export goCall
func goCall(method, params *C.char, session *C.int64_t) (reply *C.char) {
	defer fault.Recover(replyWith(&reply))
	request := requestOf(method, params)
	if session != nil {
		request.Session = new(int64(*session))
	}
	return toC(host.Call(context.Background(), request))
}

//export goChannelOpen
func goChannelOpen(options *C.char) (reply *C.char) {
	defer fault.Recover(replyWith(&reply))
	return toC(channels.Open(fromC(options)))
}

//export goStart
func goStart(handle, id C.int64_t, method, params *C.char) (reply *C.char) {
	defer fault.Recover(replyWith(&reply))
	if early := channels.Start(int64(handle), int64(id), requestOf(method, params)); early != nil {
		return toC(*early)
	}
	return nil
}

//export goCancel
func goCancel(handle, id C.int64_t) {
	defer fault.Recover(func(*fault.Error) {})
	channels.Cancel(int64(handle), int64(id))
}

//export goChannelClose
func goChannelClose(handle C.int64_t) {
	defer fault.Recover(func(*fault.Error) {})
	channels.Close(int64(handle))
}

func requestOf(method, params *C.char) api.Request {
	return api.Request{Method: string(fromC(method)), Params: fromC(params)}
}

// fromC copies at most one byte more than a request may have, which is enough to refuse it.
func fromC(text *C.char) []byte {
	if text == nil {
		return nil
	}
	return C.GoBytes(unsafe.Pointer(text), C.int(C.strnlen(text, api.MaxRequestBytes+1)))
}

func toC(reply api.Reply) *C.char { return (*C.char)(C.CBytes(append(reply.JSON(), 0))) }

func replyWith(reply **C.char) func(*fault.Error) {
	return func(err *fault.Error) { *reply = toC(api.Failure(err)) }
}
