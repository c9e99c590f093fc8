package xnu

import "slices"

// Command returns a process's arguments from the first on, and the strings after them, which are its environment as
// far as the kernel shows that.
func Command(kernel Kernel, pid int) (arguments, environment []string, ok bool) {
	const countBytes = 4
	raw, ok := kernel.Strings(pid)
	if !ok || len(raw) < countBytes {
		return nil, nil, false
	}
	count := int(raw[0]) | int(raw[1])<<8 | int(raw[2])<<16 // Every Mac has the lowest byte first.
	afterPath := split(raw[countBytes:], 0)[1:]
	var texts []string
	for _, field := range afterPath {
		isPadding := len(texts) == 0 && len(field) == 0
		if !isPadding {
			texts = append(texts, string(field))
		}
	}
	count = min(count, len(texts))
	return texts[:count], texts[count:], true
}

func split(text []byte, separator byte) [][]byte {
	var fields [][]byte
	for {
		end := slices.Index(text, separator)
		if end < 0 {
			return append(fields, text)
		}
		fields = append(fields, text[:end])
		text = text[end+1:]
	}
}

func decimal(number uint64) string {
	digit := string(rune('0' + number%10))
	if number < 10 {
		return digit
	}
	return decimal(number/10) + digit
}
