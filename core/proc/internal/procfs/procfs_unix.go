//go:build unix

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
