// Package trialcmd has the commands that try a program out in this process: audit, explore and codegen.
package trialcmd
