package client

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"syscall"

	"github.com/gorilla/websocket"

	"github.com/pillion-browser/pillion/protocol"
)

// ErrNotRunning is returned by [Dial] when no service is listening.
var ErrNotRunning = errors.New("the Pillion service is not running; start it with `pillion serve`")

// Options say where to connect and as whom. The zero value suits most programs.
type Options struct {
	// Home defaults to $PILLION_HOME, then to ~/.pillion.
	Home string
	// Token defaults to $PILLION_TOKEN, then to the default agent's token.
	Token string
}

// Dial connects to the service that the home folder's endpoint.json names.
func Dial(ctx context.Context, options Options) (*Client, error) {
	home := cmp.Or(options.Home, os.Getenv("PILLION_HOME"))
	if home == "" {
		user, err := os.UserHomeDir()
		if err != nil {
			return nil, err
		}
		home = filepath.Join(user, ".pillion")
	}
	var endpoint protocol.Endpoint
	data, err := os.ReadFile(filepath.Join(home, "endpoint.json"))
	// After a crash the file remains, and its port may be a stranger's by now.
	if err != nil || json.Unmarshal(data, &endpoint) != nil || !isOurs(endpoint.PID) {
		return nil, ErrNotRunning
	}
	token := cmp.Or(options.Token, os.Getenv("PILLION_TOKEN"))
	if token == "" {
		saved, err := os.ReadFile(filepath.Join(home, "token"))
		if err != nil {
			return nil, err
		}
		token = string(saved)
	}

	dialer := websocket.Dialer{} // Unlike the default one, it never goes through a proxy.
	header := http.Header{"Authorization": {"Bearer " + strings.TrimSpace(token)}}
	socket, response, err := dialer.DialContext(ctx, endpoint.URL, header)
	if response != nil {
		defer response.Body.Close()
	}
	switch {
	case errors.Is(err, websocket.ErrBadHandshake):
		reason, _ := io.ReadAll(response.Body)
		return nil, protocol.Errorf(protocol.AccessDenied, "%s", strings.TrimSpace(string(reason)))
	case err != nil:
		return nil, fmt.Errorf("%w (%w)", ErrNotRunning, err)
	}
	return New(&webSocket{socket: socket}), nil
}

// isOurs reports whether pid is a live process that this user may signal.
func isOurs(pid int) bool {
	process, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = process.Release() }()
	return runtime.GOOS == "windows" || process.Signal(syscall.Signal(0)) == nil
}

type webSocket struct {
	socket  *websocket.Conn
	writing sync.Mutex
}

func (w *webSocket) Read() ([]byte, error) {
	_, message, err := w.socket.ReadMessage()
	return message, err
}

func (w *webSocket) Write(message []byte) error {
	w.writing.Lock()
	defer w.writing.Unlock()
	return w.socket.WriteMessage(websocket.TextMessage, message)
}

func (w *webSocket) Close() error { return w.socket.Close() }
