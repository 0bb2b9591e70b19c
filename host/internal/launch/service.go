// Package launch starts the service and separate browsers.
package launch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
	"github.com/pillion-browser/pillion/protocol/client"
)

const (
	serviceStartTimeout = 20 * time.Second
	// A service that lost the race for the home folder exits while the winner is still starting.
	rivalStartTimeout = 2 * time.Second
)

// Connect opens the owner's socket and sends the greeting. If no service
// answers within patience, it starts one.
func Connect(ctx context.Context, dir home.Dir, greeting home.Greeting, patience time.Duration) (net.Conn, error) {
	conn, err := dialWithin(ctx, dir, patience)
	if err != nil {
		self, err := os.Executable()
		if err != nil {
			return nil, err
		}
		if conn, err = startService(ctx, dir, self); err != nil {
			return nil, err
		}
	}
	first, err := protocol.Marshal(greeting)
	if err != nil {
		return nil, err
	}
	return conn, protocol.NewNativeConn(conn).Write(first)
}

// Owner connects as the user, and starts the service if need be.
func Owner(ctx context.Context, dir home.Dir) (*client.Client, error) {
	conn, err := Connect(ctx, dir, home.Greeting{Role: home.RoleOwner}, 0)
	if err != nil {
		return nil, err
	}
	return client.New(protocol.NewNativeConn(conn)), nil
}

// Agent connects as an ordinary agent, and starts the service if need be.
func Agent(ctx context.Context, dir home.Dir) (*client.Client, error) {
	conn, err := Connect(ctx, dir, home.Greeting{}, 0)
	if err != nil {
		return nil, err
	}
	_ = conn.Close() // It only proved that the endpoint file is this service's.
	agent, err := client.Dial(ctx, client.Options{Home: string(dir)})
	if err == nil {
		return agent, nil
	}
	if _, damage := dir.Token(); damage != nil {
		return nil, protocol.Errorf(protocol.StorageFailed, "The default agent cannot connect, because %v.", damage).WithHint("Then restart the service.")
	}
	if !errors.Is(err, client.ErrNotRunning) {
		return nil, err
	}
	if err := republish(ctx, dir); err != nil {
		return nil, err
	}
	return client.Dial(ctx, client.Options{Home: string(dir)})
}

// republish has the service write an endpoint file that is missing or damaged.
func republish(ctx context.Context, dir home.Dir) error {
	conn, err := Connect(ctx, dir, home.Greeting{Role: home.RoleEndpoint}, 0)
	if err != nil {
		return err
	}
	defer conn.Close()
	_ = conn.SetReadDeadline(time.Now().Add(serviceStartTimeout))
	var failure string
	if reply, err := protocol.NewNativeConn(conn).Read(); err == nil && protocol.Unmarshal(reply, &failure) == nil && failure != "" {
		return protocol.Errorf(protocol.StorageFailed, "Agents cannot find the service: %s.", failure).WithHint("Free some disk space, then try again.")
	}
	return nil
}

func dialWithin(ctx context.Context, dir home.Dir, patience time.Duration) (net.Conn, error) {
	giveUp := time.Now().Add(patience)
	for {
		conn, err := dir.Dial()
		if err == nil || !time.Now().Before(giveUp) || ctx.Err() != nil {
			return conn, err
		}
		time.Sleep(15 * time.Millisecond)
	}
}

// StartService runs program as the service, unless one is running.
func StartService(ctx context.Context, dir home.Dir, program string) error {
	if Running(dir) {
		return nil
	}
	conn, err := startService(ctx, dir, program)
	if err != nil {
		return err
	}
	return conn.Close()
}

func startLog(dir home.Dir) string { return dir.Path("logs", "start.log") }

// startDetached runs program on the home folder, with no terminal or window. Its errors go to log.
func startDetached(dir home.Dir, log, program string, args ...string) (*exec.Cmd, error) {
	if err := os.MkdirAll(filepath.Dir(log), 0o700); err != nil {
		return nil, err
	}
	output, err := os.Create(log)
	if err != nil {
		return nil, err
	}
	defer output.Close()
	command := exec.Command(program, args...)
	command.Env = append(os.Environ(), home.Env+"="+string(dir))
	command.Dir, command.Stderr, command.SysProcAttr = string(dir), output, detached()
	return command, command.Start()
}

func startService(ctx context.Context, dir home.Dir, program string) (net.Conn, error) {
	serve, err := startDetached(dir, startLog(dir), program, "serve", "--quiet")
	if err != nil {
		return nil, fmt.Errorf("cannot start the service: %w", err)
	}

	running, exited := context.WithCancel(ctx)
	go func() {
		defer exited()
		_ = serve.Wait()
	}()
	conn, err := dialWithin(running, dir, serviceStartTimeout)
	if err != nil {
		conn, err = dialWithin(ctx, dir, rivalStartTimeout)
	}
	if err != nil {
		said, _ := os.ReadFile(startLog(dir))
		return nil, fmt.Errorf("the service did not start: %s", strings.TrimPrefix(strings.TrimSpace(string(said)), "pillion: "))
	}
	return conn, nil
}

// AwaitService waits for a service that something else is starting.
func AwaitService(ctx context.Context, dir home.Dir) error {
	conn, err := dialWithin(ctx, dir, serviceStartTimeout)
	if err != nil {
		return err
	}
	return conn.Close()
}
