// Package skills embeds the packaged skill packs.
package skills

import (
	"embed"
	"io/fs"
)

//go:embed */*
var files embed.FS

// Files returns one folder for each packaged pack.
func Files() fs.FS { return files }
