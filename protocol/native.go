package protocol

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"sync"
	"unicode/utf8"
)

const (
	// Chrome closes the port on a frame that is one byte longer.
	maxFrameToBrowser = 1 << 20
	// JSON escaping grows text at most sixfold, so a part always fits a frame.
	partBytes = 160 << 10
)

// A part carries a slice of a long message's text. The last has no More.
type part struct {
	Part string `json:"part"`
	More bool   `json:"more,omitempty"`
}

// A NativeConn exchanges JSON messages in Chrome's native-messaging frames:
// a 32-bit length, then the text. Long messages cross in several frames.
type NativeConn struct {
	stream  io.ReadWriteCloser
	reader  *bufio.Reader
	writing sync.Mutex
}

// NewNativeConn frames messages on stream.
func NewNativeConn(stream io.ReadWriteCloser) *NativeConn {
	return &NativeConn{stream: stream, reader: bufio.NewReader(stream)}
}

// Read returns the next whole message. One goroutine may read at a time.
func (c *NativeConn) Read() ([]byte, error) {
	var message []byte
	for {
		frame, err := c.readFrame()
		if err != nil {
			return nil, err
		}
		if message == nil && !bytes.HasPrefix(frame, []byte(`{"part":`)) {
			return frame, nil
		}
		var next part
		if err := json.Unmarshal(frame, &next); err != nil || next.Part == "" {
			return nil, fmt.Errorf("a long message broke off after %d bytes", len(message))
		}
		if len(message)+len(next.Part) > MaxMessageBytes {
			return nil, fmt.Errorf("a message is longer than %d bytes", MaxMessageBytes)
		}
		message = append(message, next.Part...)
		if !next.More {
			return message, nil
		}
	}
}

func (c *NativeConn) readFrame() ([]byte, error) {
	var header [4]byte
	if _, err := io.ReadFull(c.reader, header[:]); err != nil {
		return nil, err
	}
	length := binary.NativeEndian.Uint32(header[:])
	if length > maxFrameToBrowser {
		return nil, fmt.Errorf("a frame of %d bytes is longer than %d", length, maxFrameToBrowser)
	}
	frame := make([]byte, length)
	_, err := io.ReadFull(c.reader, frame)
	return frame, err
}

// Write sends one message. It is safe for concurrent use.
func (c *NativeConn) Write(message []byte) error {
	c.writing.Lock()
	defer c.writing.Unlock()
	if len(message) <= maxFrameToBrowser {
		return c.writeFrame(message)
	}
	return c.writeParts(message, partBytes)
}

func (c *NativeConn) writeParts(message []byte, size int) error {
	for len(message) > 0 {
		end := min(size, len(message))
		for back := 0; back < utf8.UTFMax && end < len(message) && !utf8.RuneStart(message[end]); back++ {
			end--
		}
		frame, err := Marshal(part{Part: string(message[:end]), More: end < len(message)})
		if err != nil {
			return err
		}
		if err := c.writeFrame(frame); err != nil {
			return err
		}
		message = message[end:]
	}
	return nil
}

func (c *NativeConn) writeFrame(frame []byte) error {
	framed := binary.NativeEndian.AppendUint32(make([]byte, 0, 4+len(frame)), uint32(len(frame)))
	_, err := c.stream.Write(append(framed, frame...))
	return err
}

// Close closes the stream, which ends a blocked Read.
func (c *NativeConn) Close() error { return c.stream.Close() }
