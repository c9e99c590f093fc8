// Package daemoncmd has the commands that run, start, stop and ask about the daemon.
package daemoncmd
