package registry

import "maps"

// Resource is something besides a session or a group that a caller has by a handle: a login, a stream or a model.
type Resource interface{ Release() }

type ownedResource struct {
	owner Owner
	value Resource
}

// AddResource keeps a value until it is taken or released, or until its owner closes all that it owns.
func (r *Registry) AddResource(owner Owner, value Resource) int64 {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.lastResourceID++
	r.resources[r.lastResourceID] = ownedResource{owner: owner, value: value}
	return r.lastResourceID
}

// FindResource returns the value of a handle, if it is a T.
func FindResource[T Resource](r *Registry, id int64) (T, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, ok := r.resources[id].value.(T)
	return value, ok
}

// TakeResource is like FindResource, and also ends the handle. The caller must release the value.
func TakeResource[T Resource](r *Registry, id int64) (T, bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	value, ok := r.resources[id].value.(T)
	if ok {
		delete(r.resources, id)
	}
	return value, ok
}

// ReleaseResource ends a handle, if it is still there and is a T.
func ReleaseResource[T Resource](r *Registry, id int64) {
	value, ok := TakeResource[T](r, id)
	if ok {
		value.Release()
	}
}

// ReleaseResources ends the handles of one owner.
func (r *Registry) ReleaseResources(owner Owner) {
	r.mu.Lock()
	all := maps.Clone(r.resources)
	r.mu.Unlock()
	for id, owned := range all {
		if owned.owner == owner {
			ReleaseResource[Resource](r, id)
		}
	}
}
