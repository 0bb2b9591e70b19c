// Package installer registers Pillion with browsers.
package installer

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/natefinch/atomic"

	"github.com/pillion-browser/pillion/extension"
)

// WriteHostManifest tells the browser that reads dir to start binary as the
// extension's relay. It returns the manifest's path.
func WriteHostManifest(dir, binary string) (string, error) {
	manifest, err := json.MarshalIndent(map[string]any{
		"name":            extension.HostName,
		"description":     "Links the Pillion extension to the Pillion service.",
		"path":            binary,
		"type":            "stdio",
		"allowed_origins": []string{"chrome-extension://" + extension.ID + "/"},
	}, "", "  ")
	if err != nil {
		return "", err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", err
	}
	path := filepath.Join(dir, extension.HostName+".json")
	return path, atomic.WriteFile(path, bytes.NewReader(manifest))
}
