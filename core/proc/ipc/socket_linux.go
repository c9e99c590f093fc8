package ipc

import "golang.org/x/sys/unix"

const socketCloseOnExec = unix.SOCK_CLOEXEC
