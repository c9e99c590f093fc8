package registry

import (
	"regexp"
	"strconv"

	"github.com/tuiharness/tuiharness/core/fault"
)

// FindByName returns the session with a name. It also takes a handle in decimal, which no name can be.
func (r *Registry) FindByName(name string) (*Entry, error) {
	if id, err := strconv.ParseInt(name, 10, 64); err == nil {
		return r.Find(id)
	}
	var names []string
	for _, e := range r.All() {
		if e.Name == "" {
			continue
		}
		if e.Name == name {
			return e, nil
		}
		names = append(names, e.Name)
	}
	return nil, fault.Unknown(fault.SessionNotFound, "session", name, names)
}

// nameForm takes a UUID too, but no number, which would be a handle.
var nameForm = regexp.MustCompile(`^(\d[\d.:-]*)?[\pL_][\pL\pN_.:-]*$|^\d+-[\d-]+$`)

const maxNameBytes = 256

// CheckName refuses a name that is malformed or taken, before a program is started for it.
func (r *Registry) CheckName(name string) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.checkNameLocked(name)
}

func (r *Registry) checkNameLocked(name string) error {
	if name == "" {
		return nil
	}
	if !nameForm.MatchString(name) || len(name) > maxNameBytes {
		return fault.New(fault.Validation,
			`the name %s must be up to %d letters, digits, "_", ".", ":" and "-", and not a number`,
			fault.Quote(name), maxNameBytes)
	}
	for _, other := range r.entries {
		if other.Name == name {
			return fault.New(fault.Validation, "session %d already has the name %q", other.ID, name).
				Suggest("Close it, or choose another name.")
		}
	}
	return nil
}
