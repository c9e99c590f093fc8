// Package doctorcmd has the command doctor, which checks that sessions work on this machine.
package doctorcmd
