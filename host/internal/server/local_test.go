package server

import (
	"context"
	"io"
	"testing"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/host/internal/launch"
	"github.com/pillion-browser/pillion/protocol"
	"github.com/pillion-browser/pillion/protocol/client"
)

func TestTheServiceOutlivesACommandThatPanics(t *testing.T) {
	dir := home.Dir(t.TempDir())
	ctx, stop := context.WithCancel(t.Context())
	ended := make(chan error)
	go func() {
		ended <- Run(ctx, dir, io.Discard, func(_ context.Context, command []string, answer io.Writer, _ func(string) *client.Client) {
			_, _ = io.WriteString(answer, command[0])
		})
	}()
	defer func() { stop(); must(t, <-ended) }()
	must(t, launch.AwaitService(ctx, dir))
	for _, run := range [][2]string{{`[]`, ""}, {`["alive"]`, "alive"}} {
		conn, err := dir.Dial()
		must(t, err)
		must(t, protocol.NewNativeConn(conn).Write([]byte(`{"role":"command","command":`+run[0]+`}`)))
		if answer, _ := io.ReadAll(conn); string(answer) != run[1] {
			t.Errorf("%s: got %q", run[0], answer)
		}
		must(t, conn.Close())
	}
}
