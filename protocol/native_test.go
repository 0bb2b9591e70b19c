package protocol

import (
	"bytes"
	"encoding/binary"
	"strings"
	"testing"
	"unicode/utf8"
)

type memoryStream struct{ bytes.Buffer }

func (*memoryStream) Close() error { return nil }

func frames(payloads ...string) []byte {
	var stream []byte
	for _, payload := range payloads {
		stream = append(binary.NativeEndian.AppendUint32(stream, uint32(len(payload))), payload...)
	}
	return stream
}

func TestLongMessagesCrossInFramesThatChromeAccepts(t *testing.T) {
	for _, unit := range []string{"a", "热", "😀", `\"`, "\u2028", "<"} {
		for _, size := range []int{10, maxFrameToBrowser - 2, maxFrameToBrowser - 1, 3 * maxFrameToBrowser} {
			message := []byte(`"` + strings.Repeat(unit, size/len(unit)) + `"`)
			stream := &memoryStream{}
			conn := NewNativeConn(stream)
			if err := conn.Write(message); err != nil {
				t.Fatal(err)
			}
			for rest := stream.Bytes(); len(rest) > 0; {
				length := binary.NativeEndian.Uint32(rest)
				if length > 1<<20 {
					t.Fatalf("%q × %d: a frame of %d bytes", unit, size, length)
				}
				rest = rest[4+length:]
			}
			if got, err := conn.Read(); err != nil || !bytes.Equal(got, message) {
				t.Errorf("%q × %d came back changed: %v", unit, size, err)
			}
		}
	}
}

func TestBrokenStreamsAreErrors(t *testing.T) {
	for name, stream := range map[string][]byte{
		"a cut frame":            frames(`{"id":1}`)[:7],
		"a huge length":          {0xff, 0xff, 0xff, 0xff},
		"a missing last part":    frames(`{"part":"{","more":true}`),
		"a message inside parts": frames(`{"part":"{","more":true}`, `{"id":1}`),
	} {
		if message, err := NewNativeConn(&memoryStream{*bytes.NewBuffer(stream)}).Read(); err == nil {
			t.Errorf("%s was read as %q", name, message)
		}
	}
}

func FuzzNativeRead(f *testing.F) {
	f.Add(frames(`{"id":1}`, `{"part":"[1,","more":true}`, `{"part":"2]"}`))
	f.Fuzz(func(t *testing.T, stream []byte) {
		conn := NewNativeConn(&memoryStream{*bytes.NewBuffer(stream)})
		for total := 0; ; {
			message, err := conn.Read()
			if err != nil {
				return
			}
			// An invalid byte becomes a replacement character of three.
			if total += len(message); total > 3*len(stream) {
				t.Fatalf("%d bytes of messages from %d of stream", total, len(stream))
			}
		}
	})
}

// FuzzNativeParts cuts text into parts of any size and joins them again.
func FuzzNativeParts(f *testing.F) {
	f.Add("热😀\"\\\u2028\x00", uint8(2))
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		message := []byte(" " + strings.ToValidUTF8(text, "?"))
		conn := NewNativeConn(&memoryStream{})
		if err := conn.writeParts(message, utf8.UTFMax+int(size)); err != nil {
			t.Fatal(err)
		}
		if got, err := conn.Read(); err != nil || !bytes.Equal(got, message) {
			t.Fatalf("came back changed: %v", err)
		}
	})
}
