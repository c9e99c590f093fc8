// Package sessioncmd has the commands that start a terminal session, send it input, read it, test it and end it.
package sessioncmd
