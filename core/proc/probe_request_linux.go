package proc

import (
	"time"

	"golang.org/x/sys/unix"
)

// socketTable follows the sockets that a program waits for, by their names in /proc. A TCP connection has a request in
// flight if the program has sent data since it last received any.
type socketTable map[string]socketState

type socketState struct {
	// isOther says that it is no TCP connection, and need not be asked again.
	isOther        bool
	sent, received uint64
	awaitsAnswer   bool
}

// maxSockets bounds the table, which does not learn when a socket is closed.
const maxSockets = 1024

// addRequest adds the age of a socket's request to the activity, if one is in flight.
func (t socketTable) addRequest(activity *Activity, pid, fd int, name string) {
	earlier := t[name]
	if earlier.isOther {
		return
	}
	var info *unix.TCPInfo
	var err error
	isBorrowed := withBorrowedDescriptor(pid, fd, func(copied int) {
		info, err = unix.GetsockoptTCPInfo(copied, unix.IPPROTO_TCP, unix.TCP_INFO)
	})
	if len(t) >= maxSockets {
		clear(t)
	}
	if !isBorrowed || err != nil {
		t[name] = socketState{isOther: isBorrowed}
		return
	}
	t[name] = earlier.updated(info)
	if t[name].awaitsAnswer {
		activity.Requests = append(activity.Requests, time.Duration(info.Last_data_sent)*time.Millisecond)
	}
}

// updated prefers the counters to the kernel's times, which are only as exact as its tick.
func (s socketState) updated(info *unix.TCPInfo) socketState {
	now := socketState{sent: info.Bytes_sent, received: info.Bytes_received, awaitsAnswer: s.awaitsAnswer}
	hasSent := now.sent > s.sent
	hasReceived := now.received > s.received
	switch {
	case hasSent && hasReceived:
		now.awaitsAnswer = info.Last_data_sent < info.Last_data_recv
	case hasSent || hasReceived:
		now.awaitsAnswer = hasSent
	}
	return now
}

// withBorrowedDescriptor runs use on a copy of another process's descriptor, and reports whether it could get one.
// pidfd_getfd(2) needs Linux 5.6, and the same permission as reading a system call does.
func withBorrowedDescriptor(pid, fd int, use func(copied int)) bool {
	process, err := unix.PidfdOpen(pid, 0)
	if err != nil {
		return false
	}
	defer unix.Close(process)
	copied, err := unix.PidfdGetfd(process, fd, 0)
	if err != nil {
		return false
	}
	defer unix.Close(copied)
	use(copied)
	return true
}
