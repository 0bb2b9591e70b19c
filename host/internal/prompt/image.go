package prompt

import (
	"bytes"
	"image"
	_ "image/png" // The format of screenshots.
	"os"
)

// Model vendors refuse a whole request that holds a larger image.
const (
	maxImageBytes = 5 << 20 * 3 / 4 // 5 MiB in base64
	maxImageSide  = 8000
)

// An Image is a screenshot.
type Image struct {
	MediaType string
	Data      []byte
}

func (w *writer) image(path, mediaType string) {
	data, err := os.ReadFile(path)
	var size image.Config
	if err == nil {
		size, _, err = image.DecodeConfig(bytes.NewReader(data))
	}
	switch {
	case err != nil:
		w.line("note", "The image cannot be attached: "+err.Error()+".")
	case len(data) > maxImageBytes || max(size.Width, size.Height) > maxImageSide:
		w.line("note", "The image is too large to attach. Read it from its path, or capture the viewport or one element.")
	default:
		w.images = append(w.images, Image{mediaType, data})
	}
}
