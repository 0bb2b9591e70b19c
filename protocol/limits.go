package protocol

// Input past one of these limits is refused with [LimitExceeded].
const (
	// MaxMessageBytes bounds one message, from an agent or from a browser.
	MaxMessageBytes = 128 << 20
	// MaxCallsInFlight bounds the unanswered calls of one connection.
	MaxCallsInFlight = 256
	// MaxFileBytes bounds one downloaded file.
	MaxFileBytes int64 = 2 << 30
	// MaxRows bounds the rows of one artifact.
	MaxRows = 1_000_000
)
