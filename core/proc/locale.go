package proc

import "runtime"

// UTF8Locale returns the name of a UTF-8 locale that the system has without any being installed. glibc, musl and the
// BSDs have C.UTF-8, but not every version of macOS does.
func UTF8Locale() string {
	if runtime.GOOS == "darwin" {
		return "en_US.UTF-8"
	}
	return "C.UTF-8"
}
