package service

import (
	"cmp"
	"net/url"
	"os"
	"path/filepath"

	"github.com/oklog/ulid/v2"

	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
)

// Each agent's folder keeps this many screenshots, the newest.
const keptScreenshots = 100

type screenshotParams struct {
	onTab
	onElement
	FullPage bool `json:"full_page,omitempty" jsonschema:"The whole page, not only the viewport."`
}

type screenshotResult struct {
	Path      string `json:"path"`
	MediaType string `json:"media_type"`
	Note      string `json:"note,omitempty"`
}

func pageScreenshot(c *call, p screenshotParams) (screenshotResult, error) {
	if p.FullPage && p.onElement != (onElement{}) {
		return screenshotResult{}, protocol.Errorf(protocol.InvalidArgument, "The call asks for both the full page and one element.").
			WithHint("Give either full_page, or a ref or selector.")
	}
	var picture struct {
		PNG  []byte `json:"png"`
		Note string `json:"note"`
	}
	request := struct {
		Target   onElement `json:"target,omitzero"`
		FullPage bool      `json:"full_page"`
	}{p.onElement, p.FullPage}
	if err := c.onPage(p.onTab, "page.screenshot", request, &picture); err != nil {
		return screenshotResult{}, err
	}
	folder := c.home.Path("screenshots", url.QueryEscape(cmp.Or(c.caller.agent, "_user")))
	path, err := saveScreenshot(folder, picture.PNG)
	if err != nil {
		return screenshotResult{}, protocol.Errorf(protocol.StorageFailed, "The screenshot could not be saved: %v.", err).
			WithHint("Check that the disk has room and that %s can be written to.", folder)
	}
	return screenshotResult{path, "image/png", picture.Note}, nil
}

func saveScreenshot(folder string, png []byte) (string, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	// Names sort by time. A file that cannot be removed now is tried again with the next screenshot.
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries[:max(0, len(entries)+1-keptScreenshots)] {
		_ = os.Remove(filepath.Join(folder, entry.Name()))
	}
	path := filepath.Join(folder, ulid.Make().String()+".png")
	return path, home.WriteBytes(path, png)
}
