package api

import "maps"

type releaser interface{ release() }

// held is something besides a session that a caller has by a handle: a login or a stream.
type held struct {
	owner *Client
	value releaser
}

// hold keeps a value until it is taken, or its owner closes all.
func (c *Client) hold(value releaser) int64 {
	r := c.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastHeldID++
	r.held[r.lastHeldID] = held{c, value}
	return r.lastHeldID
}

// findHeld returns the value of a handle if it is a T. With take, the handle ends.
func findHeld[T any](r *Registry, id int64, take bool) (T, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, ok := r.held[id].value.(T)
	if ok && take {
		delete(r.held, id)
	}
	return value, ok
}

func (c *Client) releaseHeld() {
	c.registry.mu.Lock()
	all := maps.Clone(c.registry.held)
	c.registry.mu.Unlock()
	for id, each := range all {
		if each.owner == c {
			c.registry.release(id)
		}
	}
}

// release ends a handle, if it is still there.
func (r *Registry) release(id int64) {
	if value, ok := findHeld[releaser](r, id, true); ok {
		value.release()
	}
}
