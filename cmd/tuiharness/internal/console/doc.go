// Package console shows a session's screen in the terminal of the person who runs the command.
package console
