package spool

import (
	"errors"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

// fakeDisk is a file whose calls take a set time and cannot be interrupted. The tests run on synctest's fake clock.
type fakeDisk struct {
	openTime  time.Duration
	writeTime time.Duration
	closeTime time.Duration
	closeErr  error

	written int
	closed  bool
}

func (d *fakeDisk) open() (File, error) {
	time.Sleep(d.openTime)
	return d, nil
}

func (d *fakeDisk) Write(data []byte) (int, error) {
	time.Sleep(d.writeTime)
	d.written += len(data)
	return len(data), nil
}

func (d *fakeDisk) Close() error {
	time.Sleep(d.closeTime)
	d.closed = true
	return d.closeErr
}

func (d *fakeDisk) SetWriteDeadline(time.Time) error { return os.ErrNoDeadline }

func TestClosingASpoolOnAHungDiskIsBounded(t *testing.T) {
	for call, disk := range map[string]*fakeDisk{
		"open":  {openTime: time.Hour},
		"write": {writeTime: time.Hour},
		"close": {closeTime: time.Hour},
	} {
		t.Run(call, func(t *testing.T) {
			synctest.Test(t, func(t *testing.T) {
				started := time.Now()
				s := New(disk.open)
				if _, err := s.Write([]byte("data")); err != nil {
					t.Fatal(err)
				}
				if err := s.Close(); !errors.Is(err, ErrStalled) {
					t.Errorf("close gives %v", err)
				}
				if took := time.Since(started); took != flushLimit+abortLimit {
					t.Errorf("close took %v", took)
				}
				<-s.done
				if !disk.closed {
					t.Error("the file is still open after the disk has answered")
				}
			})
		})
	}
}

func TestDataIsWrittenPromptlyThoughNobodyWaitsForIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &fakeDisk{}
		s := New(disk.open)
		defer s.Close()
		synctest.Wait()
		if _, err := s.Write([]byte("data")); err != nil {
			t.Fatal(err)
		}
		time.Sleep(writeDelay)
		synctest.Wait()
		if disk.written != 4 {
			t.Errorf("%d bytes were written", disk.written)
		}
	})
}

func TestAHungDiskDelaysCallersOnlyOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		started := time.Now()
		disk := &fakeDisk{writeTime: time.Minute}
		s := New(disk.open)
		for range 10 {
			if _, err := s.Write([]byte("data")); err != nil {
				t.Fatal(err)
			}
			s.Sync()
		}
		if took := time.Since(started); took != lagLimit {
			t.Errorf("the callers waited %v", took)
		}
		time.Sleep(time.Hour)
		if err := s.Close(); err != nil || disk.written != 40 {
			t.Errorf("%d bytes were written: %v", disk.written, err)
		}
	})
}

// produce writes to a spool as a session does, and stops at the first error.
func produce(s *Spool, total int) error {
	chunk := make([]byte, 64<<10)
	for sent := 0; sent < total; sent += len(chunk) {
		s.Throttle()
		if _, err := s.Write(chunk); err != nil {
			return err
		}
	}
	return nil
}

func TestASlowDiskThrottlesTheProducerAndLosesNothing(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const total = 2 * maxBacklogBytes
		disk := &fakeDisk{writeTime: 300 * time.Millisecond}
		s := New(disk.open)
		if err := errors.Join(produce(s, total), s.Close()); err != nil || disk.written != total {
			t.Errorf("%d bytes were written: %v", disk.written, err)
		}
	})
}

func TestTheBacklogOfAHungDiskIsBounded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		disk := &fakeDisk{writeTime: time.Hour}
		s := New(disk.open)
		if err := produce(s, 2*maxBacklogBytes); !errors.Is(err, ErrTooFarBehind) {
			t.Errorf("writing gives %v", err)
		}
		if err := s.Close(); !errors.Is(err, ErrTooFarBehind) {
			t.Errorf("close gives %v", err)
		}
		<-s.done
	})
}

func TestAFailureToCloseTheFileIsReported(t *testing.T) {
	disk := &fakeDisk{closeErr: errors.New("quota exceeded")}
	if err := New(disk.open).Close(); !errors.Is(err, disk.closeErr) {
		t.Errorf("close gives %v", err)
	}
}
