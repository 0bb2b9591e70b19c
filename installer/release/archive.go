package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io/fs"
	"time"

	"github.com/pillion-browser/pillion/extension"
)

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// fileTime is fixed, so that the same source gives the same checksums.
var fileTime = time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)

// storeExtension returns the extension without its key, which stores refuse.
func storeExtension() (version string, files []file, err error) {
	err = fs.WalkDir(extension.Files(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(extension.Files(), name)
		if err == nil && name == "manifest.json" {
			var manifest map[string]any
			if err := json.Unmarshal(data, &manifest); err != nil {
				return err
			}
			version, _ = manifest["version"].(string)
			delete(manifest, "key")
			data, err = json.MarshalIndent(manifest, "", "  ")
		}
		files = append(files, file{name, 0o644, data})
		return err
	})
	return version, files, err
}

func packZip(files []file) ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, f := range files {
		header := &zip.FileHeader{Name: f.name, Method: zip.Deflate, Modified: fileTime}
		header.SetMode(f.mode)
		entry, err := archive.CreateHeader(header)
		if err == nil {
			_, err = entry.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

func packTarGz(files []file) ([]byte, error) {
	var out bytes.Buffer
	compressed := gzip.NewWriter(&out)
	archive := tar.NewWriter(compressed)
	for _, f := range files {
		err := archive.WriteHeader(&tar.Header{Name: f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: fileTime})
		if err == nil {
			_, err = archive.Write(f.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return out.Bytes(), err
}
