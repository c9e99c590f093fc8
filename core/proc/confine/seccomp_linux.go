//go:build amd64 || arm64

package confine

import (
	"runtime"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The offsets in struct seccomp_data, from seccomp(2). An argument has eight bytes, with its lower half first.
const (
	callOffset         = 0
	architectureOffset = 4
	argumentsOffset    = 16
)

// firstForeignCall starts the numbers of the x32 calls, which have the same architecture as those of x86-64.
const firstForeignCall = 0x40000000

func filterSystemCalls(rules []rule) error {
	// The calls of another architecture have other numbers, so they are all refused.
	code := []unix.SockFilter{
		load(architectureOffset),
		jump(unix.BPF_JEQ, architecture, 1, 0),
		answer(unix.ENOSYS),
		load(callOffset),
		jump(unix.BPF_JGE, firstForeignCall, 0, 1),
		answer(unix.ENOSYS),
	}
	for _, next := range rules {
		code = append(code, next.compile()...)
	}
	code = append(code, unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ALLOW})

	program := &unix.SockFprog{Len: uint16(len(code)), Filter: &code[0]}
	defer runtime.KeepAlive(program)
	return unix.Prctl(unix.PR_SET_SECCOMP, unix.SECCOMP_MODE_FILTER, uintptr(unsafe.Pointer(program)), 0, 0)
}

// compile returns code that answers a call to which the rule applies, and otherwise goes on to what follows.
func (r rule) compile() []unix.SockFilter {
	body := append(r.only.compile(), answer(r.answer))
	head := []unix.SockFilter{load(callOffset), jump(unix.BPF_JEQ, r.call, 0, uint8(len(body)))}
	return slices.Concat(head, body)
}

// compile returns code that skips the next instruction unless the condition holds.
func (c *condition) compile() []unix.SockFilter {
	if c == nil {
		return nil
	}
	test := jump(unix.BPF_JEQ, c.value, 0, 1)
	if c.isNegated {
		test = jump(unix.BPF_JEQ, c.value, 1, 0)
	}
	mask := unix.SockFilter{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: c.mask}
	return []unix.SockFilter{load(argumentsOffset + 8*c.argument), mask, test}
}

func load(offset uint32) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}
}

func jump(comparison uint16, value uint32, skipIfTrue, skipIfFalse uint8) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_JMP | comparison | unix.BPF_K, K: value, Jt: skipIfTrue, Jf: skipIfFalse}
}

func answer(errno unix.Errno) unix.SockFilter {
	return unix.SockFilter{Code: unix.BPF_RET, K: unix.SECCOMP_RET_ERRNO | uint32(errno)}
}
