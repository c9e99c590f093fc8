//go:build unix

package session_test

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/tuiharness/tuiharness/core/cast"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/proc"
	"github.com/tuiharness/tuiharness/core/session"
)

// flood prints 20 MB once it has read a line.
const (
	flood      = `stty -echo; echo ready; read x; head -c 20000000 /dev/zero | tr '\0' x; echo END; exec cat`
	floodBytes = 20_000_000
)

// recorded returns the data of all events with a code.
func recorded(t *testing.T, content []byte, code string) string {
	t.Helper()
	reader, err := cast.NewReader(bytes.NewReader(content))
	must(t, err)
	var data strings.Builder
	for {
		event, err := reader.Next()
		if errors.Is(err, io.EOF) {
			return data.String()
		}
		must(t, err)
		if event.Code == code {
			data.WriteString(event.Data)
		}
	}
}

func recordedIn(t *testing.T, path, code string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	must(t, err)
	return recorded(t, content, code)
}

// newFIFO returns a FIFO and its reading end, from which nothing is read yet.
func newFIFO(t *testing.T) (path string, reader *os.File) {
	t.Helper()
	path = filepath.Join(t.TempDir(), "fifo")
	must(t, syscall.Mkfifo(path, 0o600))
	reader, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	must(t, err)
	t.Cleanup(func() { reader.Close() })
	return path, reader
}

// readToEnd returns only if the session has closed its end of the FIFO.
func readToEnd(t *testing.T, reader *os.File) []byte {
	t.Helper()
	content, err := io.ReadAll(reader)
	must(t, err)
	return content
}

func runFlood(t *testing.T, path string) *session.Session {
	t.Helper()
	s := start(t, flood, &session.Recording{Path: path})
	waitFor(t, s, "ready")
	submit(t, s, "")
	waitFor(t, s, "END")
	return s
}

func TestARecordingLosesNothingOfAFlood(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "run.cast")
	must(t, runFlood(t, path).StopRecording())
	want := "ready\r\n" + strings.Repeat("x", floodBytes) + "END"
	if got := strings.TrimSpace(recordedIn(t, path, cast.Output)); got != want {
		t.Errorf("the file has %d bytes of output, want %d", len(got), len(want))
	}
}

func TestTheFileHasWhatAWaitHasFound(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "run.cast")
	s := start(t, `seq 5000; exec cat`, &session.Recording{Path: path})
	waitFor(t, s, "5000")
	if !strings.Contains(recordedIn(t, path, cast.Output), "4999\r\n5000") {
		t.Error("the file lacks the end of the output")
	}
}

func TestARecordingThatFallsTooFarBehindFailsAndTheSessionGoesOn(t *testing.T) {
	t.Parallel()
	path, reader := newFIFO(t)
	s := runFlood(t, path)
	wantFault(t, s.Mark("late"), fault.FileError, "16 MiB behind")
	submit(t, s, "still here")
	waitFor(t, s, "still here")
	wantFault(t, s.StopRecording(), fault.FileError, "16 MiB behind")
	readToEnd(t, reader)

	must(t, s.Record(session.Recording{Path: filepath.Join(t.TempDir(), "next.cast")}))
	_, err := s.Close(proc.Hangup, patience)
	must(t, err)
}

func TestCloseEndsTheProgramAndReportsAStalledRecording(t *testing.T) {
	t.Parallel()
	path, reader := newFIFO(t)
	s := start(t, `seq 50000; exec cat`, &session.Recording{Path: path})
	waitFor(t, s, "50000")
	_, err := s.Close(proc.Hangup, patience)
	wantFault(t, err, fault.FileError, "did not take its data")
	if isAlive(s.Pid()) {
		t.Error("the program has survived")
	}
	readToEnd(t, reader)
}

func TestAFileThatComesBackGetsEverything(t *testing.T) {
	t.Parallel()
	path, reader := newFIFO(t)
	s := start(t, `seq 50000; exec cat`, &session.Recording{Path: path})
	waitFor(t, s, "50000")
	must(t, s.Mark("stalled"))

	stopped := make(chan error)
	go func() { stopped <- s.StopRecording() }()
	content := readToEnd(t, reader)
	must(t, <-stopped)
	if numbers := strings.Fields(recorded(t, content, cast.Output)); len(numbers) != 50000 {
		t.Errorf("the file has %d lines of output", len(numbers))
	}
	if got := recorded(t, content, cast.Marker); got != "stalled" {
		t.Errorf("the markers are %q", got)
	}
}

func TestAFileThatCannotBeOpenedLeavesTheSessionUnrecorded(t *testing.T) {
	t.Parallel()
	path, reader := newFIFO(t)
	reader.Close()
	s := start(t, `exec cat`, nil)
	wantFault(t, s.Record(session.Recording{Path: path}), fault.FileError, path)
	wantFault(t, s.Mark("m"), fault.Validation, "not being recorded")
}

func TestASecondRecordingIsRefusedBeforeItTouchesTheFile(t *testing.T) {
	t.Parallel()
	recording := session.Recording{Path: filepath.Join(t.TempDir(), "run.cast")}
	s := start(t, `echo first; exec cat`, &recording)
	waitFor(t, s, "first")
	wantFault(t, s.Record(recording), fault.Validation, "already")
	_, err := s.Close(proc.Hangup, patience)
	must(t, err)
	wantFault(t, s.Record(recording), fault.SessionNotFound, "closed")
	if got := recordedIn(t, recording.Path, cast.Output); got != "first\r\n" {
		t.Errorf("the output is %q", got)
	}
}

func TestASecretThatComesInPiecesIsNotRecorded(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "run.cast")
	s := start(t, `stty -echo; read x; printf 'is hun'; read x; echo ter2.; exec cat`, &session.Recording{Path: path})
	s.Conceal("hunter2")
	submit(t, s, "")
	waitFor(t, s, "is hun")
	submit(t, s, "")
	waitFor(t, s, "hunter2.")
	must(t, s.StopRecording())
	if got := recordedIn(t, path, cast.Output); strings.Contains(got, "hun") || !strings.Contains(got, "*.") {
		t.Errorf("the output is %q", got)
	}
}
