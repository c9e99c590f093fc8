package proc

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"sync"
	"time"

	"golang.org/x/sys/windows"

	"github.com/tuiharness/tuiharness/core/proc/ipc"
)

const (
	// maxUnreadBytes bounds the output that waits for Read. Beyond it the console waits, and so does the program.
	maxUnreadBytes = 64 << 10
	// pieceBytes is the most that one call reads from the console or writes to it.
	pieceBytes = 4 << 10
)

// consoleTerminal is the Terminal of Windows: a pseudoconsole and our ends of its two pipes. The console keeps a
// screen of its own. What we read is its drawing of that screen, and what we write it turns into key events.
type consoleTerminal struct {
	input, output *os.File
	// job stands for all that runs in the console, since Windows has no foreground job.
	job Job

	// handleMu guards handle, which is 0 once the console has been hung up.
	handleMu sync.Mutex
	handle   windows.Handle

	// A pipe cannot be asked for its output without waiting, so a goroutine collects it in unread.
	unreadMu sync.Mutex
	unread   bytes.Buffer
	// arrived and taken tell that unread has grown and has shrunk.
	arrived, taken chan struct{}
	// ended is closed when the console's last output has been collected.
	ended chan struct{}

	// lifetime ends when Close is called.
	lifetime    context.Context
	endLifetime context.CancelFunc
	// draining is locked while Watch drains.
	draining sync.Mutex
}

func openConsole(cols, rows int) (*consoleTerminal, error) {
	input, theirInput, err := ipc.ConsolePipe(windows.PIPE_ACCESS_OUTBOUND, windows.GENERIC_READ)
	if err != nil {
		return nil, err
	}
	// The console has copies of its ends. If we kept them too, the output would never end.
	defer windows.CloseHandle(theirInput)
	output, theirOutput, err := ipc.ConsolePipe(windows.PIPE_ACCESS_INBOUND, windows.GENERIC_WRITE)
	if err != nil {
		input.Close()
		return nil, err
	}
	defer windows.CloseHandle(theirOutput)
	t := &consoleTerminal{
		input:   input,
		output:  output,
		job:     NoJob + 1,
		arrived: make(chan struct{}, 1),
		taken:   make(chan struct{}, 1),
		ended:   make(chan struct{}),
	}
	t.lifetime, t.endLifetime = context.WithCancel(context.Background())
	// Without PSEUDOCONSOLE_INHERIT_CURSOR, the console starts at the top and does not ask where the cursor is.
	if err := windows.CreatePseudoConsole(consoleSize(cols, rows), theirInput, theirOutput, 0, &t.handle); err != nil {
		t.Close()
		return nil, err
	}
	go t.collect()
	return t, nil
}

func consoleSize(cols, rows int) windows.Coord { return windows.Coord{X: int16(cols), Y: int16(rows)} }

// notify leaves at most one notice in a channel.
func notify(notices chan struct{}) {
	select {
	case notices <- struct{}{}:
	default:
	}
}

// collect moves the output into unread until it ends or the terminal is closed.
func (t *consoleTerminal) collect() {
	defer close(t.ended)
	piece := make([]byte, pieceBytes)
	for t.awaitRoom() {
		count, err := t.output.Read(piece)
		t.unreadMu.Lock()
		t.unread.Write(piece[:count])
		t.unreadMu.Unlock()
		notify(t.arrived)
		if err != nil {
			return
		}
	}
}

// awaitRoom reports false if the terminal is closed first.
func (t *consoleTerminal) awaitRoom() bool {
	for t.unreadBytes() >= maxUnreadBytes {
		select {
		case <-t.taken:
		case <-t.lifetime.Done():
			return false
		}
	}
	return true
}

func (t *consoleTerminal) unreadBytes() int {
	t.unreadMu.Lock()
	defer t.unreadMu.Unlock()
	return t.unread.Len()
}

func (t *consoleTerminal) isOpen() bool { return t.lifetime.Err() == nil }

// Read takes what the console has drawn. That may be a frame behind what the program has written.
func (t *consoleTerminal) Read(buffer []byte) int {
	if !t.isOpen() {
		return 0
	}
	t.unreadMu.Lock()
	defer t.unreadMu.Unlock()
	count, _ := t.unread.Read(buffer) // The only error says that it is empty.
	notify(t.taken)
	return count
}

func (t *consoleTerminal) Watch(drain func() (empty bool)) {
	for t.isOpen() {
		select {
		case <-t.arrived:
			t.drainAll(drain)
		case <-t.lifetime.Done():
		}
	}
}

func (t *consoleTerminal) drainAll(drain func() (empty bool)) {
	t.draining.Lock()
	defer t.draining.Unlock()
	for empty := false; !empty && t.isOpen(); {
		empty = drain()
	}
}

// Write sends pieces, because Windows does not say how much of an interrupted write has gone.
func (t *consoleTerminal) Write(ctx context.Context, input []byte, deadline time.Time) (int, error) {
	if err := t.input.SetWriteDeadline(deadline); err != nil {
		return 0, err
	}
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		_ = t.input.SetWriteDeadline(time.Now()) // If the pipe is closed, the write has ended anyway.
		close(interrupted)
	})
	defer func() {
		if !stop() {
			<-interrupted // Otherwise that deadline could hit the next write.
		}
	}()
	sent := 0
	for sent < len(input) {
		count, err := t.input.Write(input[sent:min(sent+pieceBytes, len(input))])
		sent += count
		if err != nil {
			return sent, err
		}
	}
	return sent, nil
}

// InputPending is false, because the console takes all input into a queue that only its own programs can see.
func (t *consoleTerminal) InputPending() bool { return false }

func (t *consoleTerminal) Mode() Mode {
	if !t.isOpen() {
		return Mode{}
	}
	return Mode{Console: true, Foreground: t.job}
}

func (t *consoleTerminal) Resize(cols, rows int) error {
	t.handleMu.Lock()
	defer t.handleMu.Unlock()
	if t.handle == 0 {
		return os.ErrClosed
	}
	if err := windows.ResizePseudoConsole(t.handle, consoleSize(cols, rows)); err != nil {
		return fmt.Errorf("setting the window size: %w", err)
	}
	return nil
}

// hangUp closes the console, as closing its window would. Its programs get CTRL_CLOSE_EVENT. Once they have gone it
// draws what is left, and ends its output.
func (t *consoleTerminal) hangUp() {
	t.handleMu.Lock()
	defer t.handleMu.Unlock()
	if t.handle != 0 {
		go windows.ClosePseudoConsole(t.handle) // Before Windows 11 24H2, this waits for all of that.
		t.handle = 0
	}
}

// Close also closes the pipes, so that the console does not wait for its output to be read.
func (t *consoleTerminal) Close() {
	t.endLifetime()
	t.hangUp()
	t.output.Close()
	t.input.Close()
	t.draining.Lock()
	defer t.draining.Unlock()
	t.unreadMu.Lock()
	defer t.unreadMu.Unlock()
	t.unread = bytes.Buffer{}
}
