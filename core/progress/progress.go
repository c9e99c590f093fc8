// Package progress lets long work tell a caller in the same process how far it has come.
package progress

import (
	"context"
	"fmt"
)

type listenerKey struct{}

// WithListener returns a context whose work reports to listen, on the goroutine that does the work.
func WithListener(ctx context.Context, listen func(line string)) context.Context {
	return context.WithValue(ctx, listenerKey{}, listen)
}

// Report gives one line to the context's listener, if it has one.
func Report(ctx context.Context, format string, args ...any) {
	if listen, ok := ctx.Value(listenerKey{}).(func(string)); ok {
		listen(fmt.Sprintf(format, args...))
	}
}
