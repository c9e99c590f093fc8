//go:build !linux

package proc

// Descendants returns nothing, because it is written only for Linux's /proc.
func Descendants(int) []Descendant { return nil }
