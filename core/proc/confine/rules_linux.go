//go:build amd64 || arm64

package confine

import (
	"slices"

	"golang.org/x/sys/unix"
)

// rule keeps a system call from running.
type rule struct {
	call uint32
	// answer is the call's error. With 0 it seems to have succeeded.
	answer unix.Errno
	// only limits the rule to some values of one argument.
	only *condition
}

// condition holds if an argument's bits under a mask equal a value, or with isNegated if they do not.
type condition struct {
	argument    uint32
	mask, value uint32
	isNegated   bool
}

// rulesFor returns the rules that close what a version of Landlock leaves open.
func rulesFor(landlock int) []rule {
	rules := slices.Clone(networkRules)
	for _, call := range slices.Concat(ignoredCalls, oldIgnoredCalls) {
		rules = append(rules, rule{call: call})
	}
	if landlock < withTruncate {
		rules = slices.Concat(rules, truncationRules, oldTruncationRules)
	}
	return rules
}

var (
	isNotLocal = &condition{argument: 0, mask: ^uint32(0), value: unix.AF_UNIX, isNegated: true}
	// Of the types of local sockets, only those for datagrams have the lowest bits 10 or 11.
	sendsDatagrams = &condition{argument: 1, mask: unix.SOCK_DGRAM, value: unix.SOCK_DGRAM}
)

// networkRules leave a program only the sockets that it has made in pairs, and local ones to listen on. Local servers
// are out of reach too, since Docker, a database or the desktop would change things on the program's behalf.
var networkRules = []rule{
	{call: unix.SYS_SOCKET, answer: unix.EACCES, only: isNotLocal},
	{call: unix.SYS_CONNECT, answer: unix.EACCES},
	// A datagram is sent without connecting.
	{call: unix.SYS_SOCKET, answer: unix.EACCES, only: sendsDatagrams},
	{call: unix.SYS_SOCKETPAIR, answer: unix.EACCES, only: sendsDatagrams},
	// No filter sees what a ring is asked to do.
	{call: unix.SYS_IO_URING_SETUP, answer: unix.ENOSYS},
}

// ignoredCalls change the attributes of files and the priorities of processes, which Landlock does not guard. A filter
// cannot see a path, so they do nothing anywhere. An error would look like a fault of the program.
var ignoredCalls = []uint32{
	unix.SYS_FCHMOD, unix.SYS_FCHMODAT, unix.SYS_FCHMODAT2, unix.SYS_FCHOWN, unix.SYS_FCHOWNAT, unix.SYS_UTIMENSAT,
	unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT,
	unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT,
	unix.SYS_SETPRIORITY, unix.SYS_IOPRIO_SET, unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER,
	unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR,
}

// truncationRules forbid the ways to empty a file without the right to write it.
var truncationRules = []rule{
	{call: unix.SYS_TRUNCATE, answer: unix.EACCES},
	{call: unix.SYS_OPENAT, answer: unix.EACCES, only: truncatesWhileReading(2)},
	{call: unix.SYS_OPENAT2, answer: unix.ENOSYS},
}

func truncatesWhileReading(argument uint32) *condition {
	return &condition{argument: argument, mask: unix.O_ACCMODE | unix.O_TRUNC, value: unix.O_RDONLY | unix.O_TRUNC}
}
