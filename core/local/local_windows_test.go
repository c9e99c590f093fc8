package local

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/sys/windows"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestPipeServesItsOwnerAlone(t *testing.T) {
	path := filepath.Join(t.TempDir(), "daemon.sock")
	if _, err := Dial(t.Context(), path); !IsNotListening(err) {
		t.Errorf("without a listener, Dial gives %v", err)
	}
	listener, err := Listen(path)
	must(t, err)
	defer listener.Close()
	go func() {
		if accepted, err := listener.Accept(); err == nil {
			defer accepted.Close()
			_, _ = io.Copy(accepted, accepted)
		}
	}()

	connection, err := Dial(t.Context(), strings.ToUpper(filepath.ToSlash(path)))
	must(t, err)
	defer connection.Close()
	_, err = connection.Write([]byte("a"))
	must(t, err)
	echo := make([]byte, 1)
	_, err = connection.Read(echo)
	if string(echo) != "a" {
		t.Errorf("read %q: %v", echo, err)
	}

	pipe := windows.Handle(connection.(interface{ Fd() uintptr }).Fd())
	security, err := windows.GetSecurityInfo(pipe, windows.SE_KERNEL_OBJECT, windows.DACL_SECURITY_INFORMATION)
	must(t, err)
	if entries := strings.Count(security.String(), "("); entries != 1 || strings.Contains(security.String(), ";WD)") {
		t.Errorf("the pipe's access list is %s", security)
	}
}

func TestPipeHasOneListener(t *testing.T) {
	if os.Getenv("TUIHARNESS_WINE") != "" {
		t.Skip("Wine lets anyone add to a pipe that exists")
	}
	path := filepath.Join(t.TempDir(), "daemon.sock")
	listener, err := Listen(path)
	must(t, err)
	defer listener.Close()
	if second, err := Listen(path); err == nil {
		second.Close()
		t.Error("a second listener has got the same pipe")
	}
}

func TestLockLeavesAFileWritable(t *testing.T) {
	path := filepath.Join(t.TempDir(), "lock")
	first, err := os.Create(path)
	must(t, err)
	defer first.Close()
	second, err := os.Create(path)
	must(t, err)
	defer second.Close()
	if !TryLock(first) || TryLock(second) {
		t.Fatal("the first file should get the lock, and the second should not")
	}
	must(t, os.WriteFile(path, []byte("1"), 0o600))
}

func TestLockDirLeavesNoFile(t *testing.T) {
	dir := t.TempDir()
	first, err := LockDir(dir)
	must(t, err)
	go first.Close()
	second, err := LockDir(dir)
	must(t, err)
	second.Close()
	if entries, err := os.ReadDir(dir); len(entries) > 0 || err != nil {
		t.Errorf("the directory has %v: %v", entries, err)
	}
}
