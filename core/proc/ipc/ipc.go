// Package ipc makes private connections with two ends: pairs of sockets on Unix, and named pipes on Windows. They
// lead to the library's host, to a keeper and to a pseudoconsole.
package ipc

// ChannelEnd tells the host how to reach its end of a channel. Each system sets one of the fields.
type ChannelEnd struct {
	// Descriptor is a blocking socket, which the host owns.
	Descriptor *int `json:"fd,omitempty"`
	// Pipe is the name of a pipe for the host to open.
	Pipe string `json:"pipe,omitempty"`
}
