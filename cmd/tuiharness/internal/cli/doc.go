// Package cli has what all commands share: the state of a run, the connection to the daemon, the choice of a session,
// common flags, and the printing of results, errors and progress.
package cli
