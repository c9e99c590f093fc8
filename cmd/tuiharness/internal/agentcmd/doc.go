// Package agentcmd has the commands that drive coding agents and their threads, and that script their model.
package agentcmd
