package xnu

import "github.com/tuiharness/tuiharness/core/proc/internal/procfs"

// Command returns a process's arguments from the first on, and the strings after them, which are its environment as
// far as the kernel shows that.
func Command(kernel Kernel, pid int) (arguments, environment []string, ok bool) {
	const countBytes = 4
	raw, ok := kernel.Strings(pid)
	if !ok || len(raw) < countBytes {
		return nil, nil, false
	}
	count := int(raw[0]) | int(raw[1])<<8 | int(raw[2])<<16 // Every Mac has the lowest byte first.
	afterPath := procfs.Split(raw[countBytes:], 0)[1:]
	var texts []string
	for _, field := range afterPath {
		isPadding := len(texts) == 0 && field == ""
		if !isPadding {
			texts = append(texts, field)
		}
	}
	count = min(count, len(texts))
	return texts[:count], texts[count:], true
}
