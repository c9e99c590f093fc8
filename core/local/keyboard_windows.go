package local

import (
	"bytes"
	"io"
	"unicode/utf16"

	"golang.org/x/sys/windows"
)

// Keyboard returns the keys that are typed at this process's terminal. os.Stdin would take Ctrl+Z for their end.
func Keyboard() io.Reader { return new(keyboard) }

type keyboard struct {
	unread bytes.Buffer
	// firstHalf holds the start of a surrogate pair whose end has not been read yet.
	firstHalf []uint16
}

func (k *keyboard) Read(buffer []byte) (int, error) {
	for k.unread.Len() == 0 {
		var units [1024]uint16
		var count uint32
		if err := windows.ReadConsole(windows.Stdin, &units[0], uint32(len(units)), &count, nil); err != nil {
			return 0, err
		}
		if count == 0 {
			return 0, io.EOF
		}
		k.decode(append(k.firstHalf, units[:count]...))
	}
	return k.unread.Read(buffer)
}

func (k *keyboard) decode(units []uint16) {
	const highSurrogates, surrogateMask = 0xd800, 0xfc00
	whole := len(units)
	if units[whole-1]&surrogateMask == highSurrogates {
		whole--
	}
	k.unread.WriteString(string(utf16.Decode(units[:whole])))
	k.firstHalf = units[whole:]
}
