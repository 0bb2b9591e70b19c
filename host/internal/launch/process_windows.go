package launch

import (
	"fmt"
	"os"
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"github.com/pillion-browser/pillion/extension"
)

// detached keeps a process alive, with no console window, when its parent ends.
func detached() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_NEW_PROCESS_GROUP}
}

// passPipes hands the browser its DevTools pipes, as inherited handles.
func passPipes(browser *exec.Cmd, in, out *os.File) error {
	handles := []syscall.Handle{syscall.Handle(in.Fd()), syscall.Handle(out.Fd())}
	for _, handle := range handles {
		if err := syscall.SetHandleInformation(handle, syscall.HANDLE_FLAG_INHERIT, syscall.HANDLE_FLAG_INHERIT); err != nil {
			return err
		}
	}
	browser.SysProcAttr = &syscall.SysProcAttr{AdditionalInheritedHandles: handles}
	browser.Args = append(browser.Args, fmt.Sprintf("--remote-debugging-io-pipes=%d,%d", handles[0], handles[1]))
	return nil
}

// announceManifest names the manifest in the registry, the only place where
// browsers on Windows look. One that is there already, and exists, stays.
func announceManifest(path string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER,
		`Software\Google\Chrome\NativeMessagingHosts\`+extension.HostName, registry.QUERY_VALUE|registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	if current, _, err := key.GetStringValue(""); err == nil {
		if _, err := os.Stat(current); err == nil {
			return nil
		}
	}
	return key.SetStringValue("", path)
}
