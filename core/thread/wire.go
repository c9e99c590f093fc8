package thread

// MaxFrameBytes bounds a line, and an event of several lines.
const MaxFrameBytes = 64 << 20

// Protocol is one of the two encodings of a stream of operations.
type Protocol struct {
	// Headers are those of a response.
	Headers map[string]string
	// Keepalive is a frame that changes nothing.
	Keepalive string
	// End follows the last frame.
	End string

	// stateFormat makes a frame of a JSON list of operations, and failureFormat makes one of a JSON string.
	stateFormat   string
	failureFormat string
	// usesEvents is true if a frame is a server-sent event, and false if it is a line.
	usesEvents bool
}

// DefaultProtocol is what a client expects unless it is told otherwise.
const DefaultProtocol = "data-stream"

// Protocols holds both encodings by name.
var Protocols = map[string]*Protocol{
	"data-stream": {
		Headers: map[string]string{
			"Content-Type":            "text/plain; charset=utf-8",
			"X-Vercel-Ai-Data-Stream": "v1",
			"Cache-Control":           "no-cache",
		},
		// A blank line would be shorter, but older decoders fail at one.
		Keepalive:     "aui-state:[]\n",
		stateFormat:   "aui-state:%s\n",
		failureFormat: "3:%s\n",
	},
	"assistant-transport": {
		Headers:       map[string]string{"Content-Type": "text/event-stream", "Cache-Control": "no-cache"},
		Keepalive:     ": keepalive\n\n",
		End:           "data: [DONE]\n\n",
		stateFormat:   `data: {"type":"update-state","path":[],"operations":%s}` + "\n\n",
		failureFormat: `data: {"type":"error","path":[],"error":%s}` + "\n\n",
		usesEvents:    true,
	},
}
