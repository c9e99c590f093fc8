// Package dashtext lets a command's text start with a dash, by telling it from a flag before cobra reads the line.
package dashtext
