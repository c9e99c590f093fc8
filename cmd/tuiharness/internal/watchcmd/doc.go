// Package watchcmd has the commands that show sessions to a person, live or as recordings.
package watchcmd
