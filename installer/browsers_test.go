package installer

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func registerAll(t *testing.T, m Machine, binary string) (names []string) {
	t.Helper()
	for _, b := range m.Browsers() {
		fails(t, m.Verify(b, "elsewhere"), b.Name)
		must(t, m.Register(b, binary))
		must(t, m.Verify(b, binary))
		names = append(names, strings.TrimSpace(b.Name+" "+b.Sandbox))
	}
	return names
}

func foldersWithManifest(t *testing.T, root string) (folders []string) {
	must(t, fs.WalkDir(os.DirFS(root), ".", func(name string, _ fs.DirEntry, err error) error {
		if folder, ok := strings.CutSuffix(name, "/NativeMessagingHosts/com.pillion.relay.json"); ok {
			folders = append(folders, folder)
		}
		return err
	}))
	return folders
}

func TestBrowsersOnMacOS(t *testing.T) {
	m, _, binary := recorded(t, "darwin", launchd, "/Applications/Brave Browser.app/Contents/MacOS/Brave Browser")
	support := filepath.Join(m.home, "Library", "Application Support")
	write(t, filepath.Join(support, "Arc", "User Data", "Local State"), "{}")
	equal(t, "browsers", registerAll(t, m, binary), []string{"Brave", "Arc"})
	equal(t, "folders", foldersWithManifest(t, support), []string{"Arc/User Data", "BraveSoftware/Brave-Browser", "Google/Chrome"})
	equal(t, "browsers once Chrome's folder holds Brave's manifest", len(m.Browsers()), 2)
	must(t, m.Unregister(binary))
	equal(t, "folders left", foldersWithManifest(t, support), nil)
}

func TestBrowsersOnWindows(t *testing.T) {
	m, r, binary := recorded(t, "windows", "windows-service",
		`C:\Programs\Microsoft\Edge\Application\msedge.exe`, `C:\Programs\Vivaldi\Application\vivaldi.exe`)
	equal(t, "browsers", registerAll(t, m, binary), []string{"Edge", "Vivaldi"})
	before := maps.Clone(r.values)
	equal(t, "keys", slices.Sorted(maps.Keys(before)), []string{
		`Software\Google\Chrome\NativeMessagingHosts\com.pillion.relay|`,
		`Software\Microsoft\Edge\NativeMessagingHosts\com.pillion.relay|`,
	})
	must(t, m.RegisterProfile(t.TempDir(), binary))
	equal(t, "keys after a separate browser ran", r.values, before)
	must(t, m.Unregister(binary))
	equal(t, "keys left", len(r.values), 0)
}

func TestSandboxedBrowsersAreExplained(t *testing.T) {
	m, _, binary := recorded(t, "linux", systemd, "/snap/bin/chromium")
	write(t, filepath.Join(m.home, ".var", "app", "com.google.Chrome", "data"), "")
	equal(t, "browsers", registerAll(t, m, binary), []string{"Chrome Flatpak", "Chromium Snap"})
	equal(t, "folders", foldersWithManifest(t, m.home),
		[]string{".var/app/com.google.Chrome/config/google-chrome", "snap/chromium/common/chromium"})
	equal(t, "the caveat names the sandbox", strings.Contains(m.Browsers()[1].Caveat(), "Chromium is a Snap"), true)
}

func TestManifestsOfAnotherInstallationStay(t *testing.T) {
	m, _, binary := recorded(t, "linux", systemd, "vivaldi")
	other := write(t, filepath.Join(m.home, "other"), "another program")
	registerAll(t, m, other)
	fails(t, m.Verify(m.Browsers()[0], binary), "points at "+other)
	must(t, m.Unregister(binary))
	must(t, m.Verify(m.Browsers()[0], other))

	write(t, filepath.Join(m.home, ".config", "vivaldi", hostsFolder, manifestName), "{")
	fails(t, m.Verify(m.Browsers()[0], binary), "cannot read")
}
