package transcript

import (
	"bytes"
	"sync"
)

// maxBytes bounds what is kept of one command's output. Up to twice as much is held between two cuts.
const maxBytes = 16 << 20

// Collector keeps a session's output as it came. It implements session.Observer.
type Collector struct {
	mu        sync.Mutex
	output    []byte
	truncated bool
}

// Feed adds output, and drops the oldest lines when there is too much.
func (c *Collector) Feed(output []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.output = append(c.output, output...)
	if len(c.output) <= 2*maxBytes {
		return
	}
	kept := c.output[len(c.output)-maxBytes:]
	// The first line is cut short, so it is dropped too, unless it fills half of what is kept.
	lineEnd := bytes.IndexByte(kept[:len(kept)/2], '\n')
	kept = kept[lineEnd+1:]
	c.output = bytes.Clone(kept)
	c.truncated = true
}

// Resize does nothing, since lines are kept whole.
func (*Collector) Resize(int, int) {}

// Bytes returns the output so far, which later output does not change, and whether its start is missing.
func (c *Collector) Bytes() (output []byte, truncated bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.output[:len(c.output):len(c.output)], c.truncated
}
