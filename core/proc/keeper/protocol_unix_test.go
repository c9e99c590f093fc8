//go:build linux || darwin

package keeper

import (
	"bytes"
	"reflect"
	"testing"
	"testing/iotest"

	"github.com/tuiharness/tuiharness/core/proc/internal/child"
)

func TestAProgramArrivesAsItWasSent(t *testing.T) {
	for _, env := range [][]string{{}, {"A=1", "B="}} {
		sent := child.Program{Path: "/bin/sh", Dir: "/", Argv: []string{"sh", "", "é", ""}, Env: env}
		socket := iotest.OneByteReader(bytes.NewReader(EncodeProgram(sent)))
		got, err := readProgram(socket.Read)
		if err != nil || !reflect.DeepEqual(got, sent) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestAReportArrivesWholeOrNotAtAll(t *testing.T) {
	sent := Report{Kind: Exited, Value: 0x0300}
	message := sent.encode()
	if got, err := ReadReport(bytes.NewReader(message).Read); err != nil || got != sent {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := ReadReport(bytes.NewReader(message[:5]).Read); err == nil {
		t.Error("half a report was accepted")
	}
}
