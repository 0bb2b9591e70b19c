package launch

import (
	"bufio"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
)

// MarkEnv carries a mark through the browser to its relay, by which the
// service tells this browser from others.
const MarkEnv = "PILLION_LAUNCH"

const (
	pairingTimeout = 60 * time.Second
	closeTimeout   = 5 * time.Second
)

// BrowserOptions describe a separate browser.
type BrowserOptions struct {
	Program  string
	Profile  string
	Headless bool
	Flags    []string
}

// A Browser is a running browser that ends with this process.
type Browser struct {
	// Name is what calls give as their browser parameter.
	Name string

	process  *os.Process
	commands *os.File
	exited   chan struct{}
}

// StartBrowser runs a browser with the extension, and returns once it is
// paired. The extension goes in over the DevTools pipe, because branded Chrome
// ignores --load-extension.
func StartBrowser(ctx context.Context, dir home.Dir, options BrowserOptions) (*Browser, error) {
	owner, err := Owner(ctx, dir)
	if err != nil {
		return nil, err
	}
	defer owner.Close()
	extensionDir, err := dir.UnpackExtension()
	if err != nil {
		return nil, err
	}
	if options.Profile, err = filepath.Abs(options.Profile); err != nil {
		return nil, err
	}
	if err := prepareProfile(options.Profile); err != nil {
		return nil, err
	}

	ctx, cancel := context.WithTimeout(ctx, pairingTimeout)
	defer cancel()
	mark := rand.Text()
	b, replies, err := spawn(options, home.Env+"="+string(dir), MarkEnv+"="+mark)
	if err != nil {
		return nil, err
	}
	defer context.AfterFunc(ctx, b.Close)()
	go func() {
		<-b.exited
		cancel()
	}()

	var paired struct{ Name string }
	if err = b.loadExtension(extensionDir, replies); err == nil {
		result, awaitErr := owner.Call(ctx, "browsers.await", map[string]any{"launch": mark, "timeout_ms": pairingTimeout.Milliseconds()})
		if err = awaitErr; err == nil {
			err = result.Decode(&paired)
		}
	}
	if err != nil {
		b.Close()
		return nil, startFailure(options, err)
	}
	b.Name = paired.Name
	return b, nil
}

func outputPath(options BrowserOptions) string { return filepath.Join(options.Profile, "browser.log") }

func spawn(options BrowserOptions, env ...string) (b *Browser, replies *os.File, err error) {
	args := []string{
		"--user-data-dir=" + options.Profile, "--remote-debugging-pipe", "--enable-unsafe-extension-debugging",
		"--no-first-run", "--no-default-browser-check",
	}
	if options.Headless {
		args = append(args, "--headless", "--window-size=1280,900")
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium does not start as root with its sandbox.
	}
	command := exec.Command(options.Program, append(args, options.Flags...)...)
	command.Env = append(os.Environ(), env...)

	output, err := os.Create(outputPath(options))
	if err != nil {
		return nil, nil, err
	}
	defer output.Close()
	command.Stdout, command.Stderr = output, output
	theirInput, commands, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer theirInput.Close()
	replies, theirOutput, err := os.Pipe()
	if err != nil {
		return nil, nil, err
	}
	defer theirOutput.Close()
	if err := passPipes(command, theirInput, theirOutput); err != nil {
		return nil, nil, err
	}
	if err := command.Start(); err != nil {
		return nil, nil, err
	}

	b = &Browser{process: command.Process, commands: commands, exited: make(chan struct{})}
	go func() {
		_ = command.Wait()
		_ = errors.Join(commands.Close(), replies.Close())
		close(b.exited)
	}()
	return b, replies, nil
}

func (b *Browser) send(method string, params map[string]string) error {
	command, err := json.Marshal(map[string]any{"id": 1, "method": method, "params": params})
	if err == nil {
		_, err = b.commands.Write(append(command, 0))
	}
	return err
}

var errExitedEarly = errors.New("it exited at once")

func (b *Browser) loadExtension(path string, replies *os.File) error {
	if b.send("Extensions.loadUnpacked", map[string]string{"path": path}) != nil {
		return errExitedEarly
	}
	data, err := bufio.NewReader(replies).ReadBytes(0)
	if err != nil {
		return errExitedEarly
	}
	var reply struct{ Error *struct{ Message string } }
	if err := json.Unmarshal(data[:len(data)-1], &reply); err != nil {
		return err
	}
	if reply.Error != nil {
		return fmt.Errorf("it refused the extension: %s", reply.Error.Message)
	}
	return nil
}

func startFailure(options BrowserOptions, cause error) error {
	failure := protocol.Errorf(protocol.NoBrowser, "%s did not pair: %v.", options.Program, cause)
	said, _ := os.ReadFile(outputPath(options))
	switch {
	case strings.Contains(string(said), "Missing X server"):
		return failure.WithHint("There is no display; add --headless.")
	case errors.Is(cause, errExitedEarly):
		return failure.WithHint("If a browser already runs on this profile, choose another --profile. Its output is in %s.", outputPath(options))
	}
	return failure.WithHint("Snap and Flatpak browsers cannot start the relay; name another in PILLION_BROWSER. Its output is in %s.", outputPath(options))
}

// Exited is closed when the browser has ended.
func (b *Browser) Exited() <-chan struct{} { return b.exited }

// Close asks the browser to quit, so that it saves its profile, and kills it if it will not.
func (b *Browser) Close() {
	_ = b.send("Browser.close", map[string]string{})
	select {
	case <-b.exited:
	case <-time.After(closeTimeout):
		_ = b.process.Kill()
		<-b.exited
	}
}
