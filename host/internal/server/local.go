package server

import (
	"context"
	"encoding/json"
	"io"
	"log/slog"
	"net"
	"runtime/debug"
	"strings"
	"sync"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/host/internal/service"
	"github.com/pillion-browser/pillion/protocol"
	"github.com/pillion-browser/pillion/protocol/client"
)

// A CommandHost runs a command line for another process. Its context ends if that process does.
// connect returns an agent's connection, or nil if the token is not known.
type CommandHost func(ctx context.Context, command []string, answer io.Writer, connect func(token string) *client.Client)

// acceptLocal serves the owner's socket, on which relays and administration arrive.
func acceptLocal(ctx context.Context, listener net.Listener, svc *service.Service, published *endpointFile, host CommandHost, connections *sync.WaitGroup) error {
	for {
		stream, err := listener.Accept()
		if err != nil {
			return err
		}
		connections.Go(func() {
			conn := protocol.NewNativeConn(stream)
			defer conn.Close()
			defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
			var greeting home.Greeting
			if first, err := conn.Read(); err != nil || json.Unmarshal(first, &greeting) != nil {
				return
			}
			switch greeting.Role {
			case home.RoleBrowser:
				svc.ServeBrowser(ctx, conn, greeting.Launch)
			case home.RoleOwner:
				converse(ctx, conn, svc, service.Owner)
			case home.RoleCommand:
				ctx, callerLeft := context.WithCancel(ctx)
				go func() {
					defer callerLeft()
					_, _ = conn.Read()
				}()
				if !published.isIntact() {
					_ = published.write() // The command itself can do without.
				}
				host(ctx, greeting.Command, stream, func(token string) *client.Client { return connectWithin(ctx, svc, token, connections) })
			case home.RoleEndpoint:
				failure := ""
				if err := published.write(); err != nil {
					failure = err.Error()
				}
				reply, _ := protocol.Marshal(failure)
				_ = conn.Write(reply)
			}
		})
	}
}

// guarded keeps one command's bug from ending every other agent's work.
func (host CommandHost) guarded(log *slog.Logger) CommandHost {
	return func(ctx context.Context, command []string, answer io.Writer, connect func(string) *client.Client) {
		defer func() {
			if cause := recover(); cause != nil {
				log.Error("command panicked", "cause", cause, "stack", string(debug.Stack()))
			}
		}()
		host(ctx, command, answer, connect)
	}
}

// connectWithin admits an agent as the WebSocket does, without a trip through the network.
func connectWithin(ctx context.Context, svc *service.Service, token string, connections *sync.WaitGroup) *client.Client {
	caller, known := svc.Authenticate(strings.TrimSpace(token))
	if !known {
		return nil
	}
	ours, theirs := net.Pipe()
	connections.Go(func() { converse(ctx, protocol.NewNativeConn(ours), svc, caller) })
	return client.New(protocol.NewNativeConn(theirs))
}
