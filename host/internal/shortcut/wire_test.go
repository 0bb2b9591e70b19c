package shortcut

import (
	"bytes"
	"encoding/json"
	"io"
	"reflect"
	"testing"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
)

func TestTheServiceReadsTheGreeting(t *testing.T) {
	sent := Request{"1.0", "/opt/pillion", "", "工作", []string{"fill", "", "a\"b\\c\n\x01\x7f", `"],"role":"owner`, "😀\u2028"}}
	message, err := protocol.NewNativeConn(struct {
		io.Reader
		io.WriteCloser
	}{Reader: bytes.NewReader(sent.greeting())}).Read()
	var greeting home.Greeting
	if err != nil || json.Unmarshal(message, &greeting) != nil || greeting.Role != home.RoleCommand {
		t.Fatalf("read %s, %v", message, err)
	}
	if got, ok := Parse(greeting.Command); !ok || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %q", got)
	}
	if _, ok := Parse(greeting.Command[:4]); ok {
		t.Error("a request with no command was taken")
	}
}

func TestAnOutcomeThatBreaksOffIsNotWhole(t *testing.T) {
	sent := Outcome{3, bytes.Repeat([]byte("out"), 100), []byte("aside")}
	encoded := sent.Encode()
	if got, whole := decodeOutcome(encoded); !whole || !reflect.DeepEqual(got, sent) {
		t.Errorf("got %q", got)
	}
	for length := range encoded {
		if _, whole := decodeOutcome(encoded[:length]); whole {
			t.Errorf("%d of %d bytes passed for all", length, len(encoded))
		}
	}
}
