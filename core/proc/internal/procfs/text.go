// Package procfs reads what the kernel shows of processes in /proc and /dev/fd.
//
// The keeper uses this package, so it imports only what package keeper may. That is why it has its own
// Atoi, Itoa and Split, in the place of those of strconv and bytes.
package procfs

import "slices"

// Atoi returns the decimal number that text starts with, or 0 if it does not start with a digit.
func Atoi[Text string | []byte](text Text) int {
	number := 0
	for index := 0; index < len(text) && isDigit(text[index]); index++ {
		number = number*10 + int(text[index]-'0')
	}
	return number
}

func isDigit(char byte) bool { return '0' <= char && char <= '9' }

// Itoa returns a number in decimal.
func Itoa(number uint64) string {
	digit := string(rune('0' + number%10))
	if number < 10 {
		return digit
	}
	return Itoa(number/10) + digit
}

// Split cuts a text at each separator.
func Split(text []byte, separator byte) []string {
	var fields []string
	for {
		end := slices.Index(text, separator)
		if end < 0 {
			return append(fields, string(text))
		}
		fields = append(fields, string(text[:end]))
		text = text[end+1:]
	}
}
