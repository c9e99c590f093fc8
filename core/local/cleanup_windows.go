package local

// RemoveAtExit does nothing on Windows, which has no shell that can be left to do it.
func RemoveAtExit(string) (cancel func(), err error) { return func() {}, nil }
