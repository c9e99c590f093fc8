// Package servecmd has the commands that give terminals to an agent or another program: mcp, skill and stdio.
package servecmd
