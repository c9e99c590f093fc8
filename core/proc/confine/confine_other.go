//go:build !linux || !(amd64 || arm64)

package confine

import "errors"

func (Policy) enforce(func()) error {
	return errors.New("that is possible only on Linux, on x86-64 and arm64")
}
