//go:build unix

// Package procfs reads what the kernel shows of processes in /proc and /dev/fd.
//
// The keeper uses this package, so it imports only what package keeper may. That is why it parses and formats
// numbers without strconv.
package procfs

import "syscall"

const directoryBufferBytes = 8192

// Numbers returns the names in a directory that are numbers, such as the descriptors in /dev/fd. A directory that
// cannot be read counts as empty, since its process may have just ended.
func Numbers(dir string) []int {
	var numbers []int
	readDirectory(dir, func(entries []byte) {
		_, _, names := syscall.ParseDirent(entries, -1, nil)
		for _, name := range names {
			if isDigit(name[0]) {
				numbers = append(numbers, Atoi(name))
			}
		}
	})
	return numbers
}

// readDirectory passes each batch of a directory's raw entries to use.
func readDirectory(dir string, use func(entries []byte)) {
	fd, err := syscall.Open(dir, syscall.O_RDONLY|syscall.O_DIRECTORY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return
	}
	defer syscall.Close(fd)
	var buffer [directoryBufferBytes]byte
	for {
		count, err := syscall.ReadDirent(fd, buffer[:])
		if err != nil || count == 0 {
			return
		}
		use(buffer[:count])
	}
}

// Atoi returns the decimal number that text starts with, or 0 if it does not start with a digit.
func Atoi[Text string | []byte](text Text) int {
	number := 0
	for index := 0; index < len(text) && isDigit(text[index]); index++ {
		number = number*10 + int(text[index]-'0')
	}
	return number
}

func isDigit(char byte) bool { return '0' <= char && char <= '9' }
