//go:build unix && !linux

package ipc

// socketCloseOnExec is 0 because macOS has no such flag.
const socketCloseOnExec = 0
