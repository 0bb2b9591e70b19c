// Package extension embeds the browser extension.
package extension

import (
	"embed"
	"io/fs"
)

const (
	// ID is the extension's id, which the key in its manifest pins.
	ID = "apibpcpjigjdnkfjmpaibnmkjijlgpao"
	// HostName is the native-messaging host that the extension connects to.
	HostName = "com.pillion.relay"
)

//go:embed manifest.json all:_locales background icons page script ui
var files embed.FS

// Files returns the extension as a browser loads it.
func Files() fs.FS { return files }
