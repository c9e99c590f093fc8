package local

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"strings"

	"github.com/Microsoft/go-winio"
	"golang.org/x/sys/windows"
)

// A local socket is a named pipe on Windows. Its path names no file, and only decides the pipe's name.

// MaxPathBytes is the longest path of a local socket, which is the longest of any path.
const MaxPathBytes = windows.MAX_LONG_PATH

// PipePrefix starts the name of every named pipe on this machine.
const PipePrefix = `\\.\pipe\`

const pipeBufferBytes = 64 << 10

// pipeName leaves the name of a pipe as it is. Paths that differ only in case or in their slashes get one name.
func pipeName(path string) string {
	if strings.HasPrefix(strings.ToLower(path), PipePrefix) {
		return path
	}
	digest := sha256.Sum256([]byte(strings.ToLower(Absolute(path))))
	return fmt.Sprintf("%stuiharness-%x", PipePrefix, digest[:16])
}

// Dial connects to the local socket at path. Any user can make a pipe of any name, so it refuses one that is not
// this user's own.
func Dial(ctx context.Context, path string) (net.Conn, error) {
	connection, err := winio.DialPipeContext(ctx, pipeName(path))
	if err != nil {
		return nil, err
	}
	pipe := connection.(interface{ Fd() uintptr })
	if err := checkOwner(windows.Handle(pipe.Fd())); err != nil {
		connection.Close()
		return nil, err
	}
	return connection, nil
}

func checkOwner(pipe windows.Handle) error {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return err
	}
	security, err := windows.GetSecurityInfo(pipe, windows.SE_KERNEL_OBJECT, windows.OWNER_SECURITY_INFORMATION)
	if err != nil {
		return err
	}
	owner, _, err := security.Owner()
	if err != nil {
		return err
	}
	if owner == nil || !owner.Equals(user.User.Sid) {
		return errors.New("the pipe belongs to another user")
	}
	return nil
}

// IsNotListening reports whether a connection has failed because no server is there.
func IsNotListening(err error) bool { return errors.Is(err, windows.ERROR_FILE_NOT_FOUND) }

// Listen opens a local socket that only this user can connect to, and only from this machine. It fails if the pipe
// exists already.
func Listen(path string) (net.Listener, error) {
	security, err := OwnerOnly()
	if err != nil {
		return nil, err
	}
	return winio.ListenPipe(pipeName(path), &winio.PipeConfig{
		SecurityDescriptor: security,
		InputBufferSize:    pipeBufferBytes,
		OutputBufferSize:   pipeBufferBytes,
	})
}

// OwnerOnly returns the security descriptor, in SDDL, of an object that this user owns and nobody else may open.
// If this process is elevated, the user's processes that are not are kept out too.
func OwnerOnly() (string, error) {
	token := windows.GetCurrentProcessToken()
	user, err := token.GetTokenUser()
	if err != nil {
		return "", err
	}
	security := fmt.Sprintf("O:%[1]sD:P(A;;GA;;;%[1]s)", user.User.Sid)
	if token.IsElevated() {
		const onlyHighIntegrity = "S:(ML;;NWNR;;;HI)"
		security += onlyHighIntegrity
	}
	return security, nil
}
