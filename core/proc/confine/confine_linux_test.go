//go:build amd64 || arm64

package confine

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// attempts tries each statement, and prints whether it was refused.
const attempts = `
import os, socket, sys
inside, outside, port, server = sys.argv[1:5]
for statement in sys.argv[5:]:
    try:
        exec(statement)
        print("done")
    except PermissionError:
        print("refused")
`

func TestAProgramChangesNothingOutside(t *testing.T) {
	newest, err := landlockVersion()
	if err != nil {
		t.Skip(err)
	}
	for _, version := range []int{1, newest} {
		t.Run(fmt.Sprint("Landlock ", version), func(t *testing.T) { tryEverything(t, version) })
	}
}

func tryEverything(t *testing.T, version int) {
	cases := [][2]string{
		{"open(inside + '/new', 'w').write('x')", "done"},
		{"os.mkdir(inside + '/folder'); os.remove(inside + '/new')", "done"},
		{"open(outside).read(); open(os.devnull, 'w'); socket.socketpair(); os.openpty()", "done"},
		{"os.chmod(outside, 0o777); os.utime(outside, (0, 0))", "done"},
		{"open(outside, 'a')", "refused"},
		{"open(outside + '.new', 'w')", "refused"},
		{"os.remove(outside)", "refused"},
		{"os.rename(outside, outside + '.old')", "refused"},
		{"os.truncate(outside, 0)", "refused"},
		{"os.open(outside, os.O_RDONLY | os.O_TRUNC)", "refused"},
		{"os.symlink(outside, inside + '/link'); open(inside + '/link', 'w')", "refused"},
		{"socket.create_connection(('127.0.0.1', int(port)))", "refused"},
		{"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', int(port)))", "refused"},
		{"socket.socket(socket.AF_UNIX).connect(server)", "refused"},
		{"socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)", "refused"},
	}
	if version >= withScopes {
		cases = append(cases, [2]string{"os.kill(os.getppid(), 0)", "refused"})
	}
	inside, outside := t.TempDir(), filepath.Join(t.TempDir(), "precious")
	must(t, os.WriteFile(outside, []byte("kept"), 0o600))
	before, err := os.Stat(outside)
	must(t, err)
	_, port, _ := net.SplitHostPort(listen(t, "tcp", "127.0.0.1:0"))
	server := listen(t, "unix", filepath.Join(t.TempDir(), "s"))

	command := exec.Command("python3", "-c", attempts, inside, outside, port, server)
	for _, c := range cases {
		command.Args = append(command.Args, c[0])
	}
	var output bytes.Buffer
	command.Stdout, command.Stderr = &output, &output
	must(t, Policy{Writable: []string{inside}}.enforceWith(version, func() { err = command.Start() }))
	must(t, err)
	if err := command.Wait(); err != nil {
		t.Fatalf("%v\n%s", err, &output)
	}

	for index, got := range strings.Fields(output.String()) {
		if got != cases[index][1] {
			t.Errorf("%s was %s", cases[index][0], got)
		}
	}
	after, err := os.Stat(outside)
	must(t, err)
	if after.Size() != before.Size() || after.Mode() != before.Mode() || !after.ModTime().Equal(before.ModTime()) {
		t.Errorf("the file has changed from %+v to %+v", before, after)
	}
	must(t, os.Remove(outside)) // The host itself is not confined.
}

func listen(t *testing.T, network, address string) string {
	t.Helper()
	listener, err := net.Listen(network, address)
	must(t, err)
	t.Cleanup(func() { listener.Close() })
	return listener.Addr().String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
