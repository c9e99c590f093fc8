// Package keeper is the small process that stands between a host and each program that it runs. The keeper adopts
// every descendant that loses its parent, or on macOS keeps track of it, and kills them all when the host says so or
// dies.
//
// The keeper leads the terminal's session and runs the program as its foreground job, as a shell would. If the
// program led the session itself, its process group would be orphaned, and the kernel would discard the SIGTSTP of
// Ctrl+Z (POSIX, "Signal Concepts").
//
// Importing this package makes an executable able to serve as a keeper: when it is started as one, this package's
// init function does the keeper's work and never returns. A Go host thus needs no second file.
//
// # Why it imports only syscall
//
// The other packages of the host must not be initialised in the keeper. Go initialises packages one at a time, and
// always takes the first by import path of those whose imports are done (the Go specification, "Program
// initialization"). This package is ready as soon as syscall is done, and its path sorts before "time", which os
// imports. So it runs before time and os, and before every package that imports either, whatever that is called.
//
// One more import, even of strings, could let those packages go first. So this package and the ones that it uses
// import nothing that syscall does not import itself, except slices, which needs no syscall and sorts before it. A
// test holds them to that.
package keeper
