package api

import "maps"

// resource is something besides a session or a group that a caller has by a handle: a login or a stream.
type resource interface{ release() }

type ownedResource struct {
	owner *Client
	value resource
}

// addResource keeps a value until it is taken or released, or until the client closes all that it owns.
func (c *Client) addResource(value resource) int64 {
	r := c.registry
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastResourceID++
	r.resources[r.lastResourceID] = ownedResource{owner: c, value: value}
	return r.lastResourceID
}

// findResource returns the value of a handle, if it is a T.
func findResource[T resource](r *Registry, id int64) (T, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, ok := r.resources[id].value.(T)
	return value, ok
}

// takeResource is like findResource, and also ends the handle. The caller must release the value.
func takeResource[T resource](r *Registry, id int64) (T, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, ok := r.resources[id].value.(T)
	if ok {
		delete(r.resources, id)
	}
	return value, ok
}

// releaseResource ends a handle, if it is still there.
func (r *Registry) releaseResource(id int64) {
	if value, ok := takeResource[resource](r, id); ok {
		value.release()
	}
}

func (c *Client) releaseResources() {
	r := c.registry
	r.mu.Lock()
	all := maps.Clone(r.resources)
	r.mu.Unlock()
	for id, owned := range all {
		if owned.owner == c {
			r.releaseResource(id)
		}
	}
}
