package proc

import (
	"os"
	"strings"

	"github.com/tuiharness/tuiharness/core/proc/internal/procfs"
)

// Descendants returns the living processes below one.
func Descendants(pid int) []Descendant {
	var found []Descendant
	for _, each := range procfs.Descendants(pid) {
		dir := procfs.Dir(each)
		stat, exists := procfs.ReadStat(dir)
		if !exists || stat.HasEnded() {
			continue
		}
		found = append(found, Descendant{
			Pid:    each,
			Parent: stat.Parent,
			Args:   readTexts(dir + "/cmdline"),
			Env:    readTexts(dir + "/environ"),
		})
	}
	return found
}

// readTexts reads a file whose texts end in NULs. That of a process which has ended, or is another user's, has none.
func readTexts(path string) []string {
	content, _ := os.ReadFile(path)
	return strings.FieldsFunc(string(content), func(char rune) bool { return char == 0 })
}
