package service

import (
	"net/http"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/transfer"
	"github.com/pillion-browser/pillion/protocol"
)

func fileMethods() []*method {
	return []*method{
		declare("page.upload", "Gives files from the allowed folders to a file field or drop zone.", uploadFiles).needs(access.Act),
		declare("page.download", "Downloads a link, a button's file or an address, and stores it as an artifact.", downloadFile).
			needs(access.Act).lasting(2 * time.Minute),
	}
}

type uploadParams struct {
	onTab
	onElement
	onDialog
	byScript
	Files []string `json:"files,omitempty" jsonschema:"Absolute paths."`
	Text  string   `json:"text,omitempty" jsonschema:"One path, instead of files."`
}

func uploadFiles(c *call, p uploadParams) (acted, error) {
	if p.Text != "" {
		p.Files = append(p.Files, p.Text)
	}
	if len(p.Files) == 0 {
		return acted{}, protocol.Errorf(protocol.InvalidArgument, "The call names no file.").WithHint("Set files to a list of absolute paths.")
	}
	uploads, err := transfer.ReadUploads(p.Files, c.config.UploadDirs, c.home)
	if err != nil {
		return acted{}, err
	}
	return c.input(p.onTab, p.onDialog, "page.upload", struct {
		onElement
		onDialog
		Uploads []transfer.Upload `json:"uploads"`
	}{p.onElement, p.onDialog, uploads})
}

type downloadParams struct {
	onTab
	onElement
	onDialog
	URL string `json:"url,omitempty" jsonschema:"The file's address, instead of an element."`
}

type downloaded struct {
	Artifact *protocol.Artifact `json:"artifact,omitempty"`
	// Tab shows the sign-in page or captcha that came in place of the file.
	Tab int `json:"tab,omitempty"`
}

func downloadFile(c *call, p downloadParams) (downloaded, error) {
	if err := p.check(); err != nil {
		return downloaded{}, err
	}
	if p.URL != "" {
		if p.onElement != (onElement{}) || !strings.HasPrefix(p.URL, "http") {
			return downloaded{}, protocol.Errorf(protocol.InvalidArgument, "url must be a whole http or https address, and stands alone.").
				WithHint("Give either url, or a ref or selector.")
		}
		b, err := c.browserOf(p.onTab)
		if err != nil {
			return downloaded{}, err
		}
		return c.fetchFile(b, p.URL, protocol.Artifact{Tool: c.method.name})
	}
	var found transfer.Download
	if err := c.onPage(p.onTab, "page.download", p, &found); err != nil {
		return downloaded{}, unconfirmed(err)
	}
	if found.Saved == "" {
		return c.fetchFile(c.addressed.Browser, found.URL, protocol.Artifact{Tool: c.method.name})
	}
	return c.storeFile(c.addressed.Browser, found, protocol.Artifact{Tool: c.method.name})
}

// browserOf returns the browser of the call's tab, or with no tab the workspace's browser.
func (c *call) browserOf(p onTab) (*browser.Browser, error) {
	if p.Tab == 0 && p.ExpectedDomain == "" {
		return c.hub.Choose("", c.owner)
	}
	err := c.onPage(p, "page.state", nil, nil)
	return c.addressed.Browser, err
}

// fetchFile has the extension request an address with the user's cookies, which shows the user nothing.
func (c *call) fetchFile(b *browser.Browser, address string, about protocol.Artifact) (downloaded, error) {
	c.note(&c.site, parsePage(address).Hostname())
	if err := checkAddress(address); err != nil {
		return downloaded{}, err
	}
	if err := c.authorize(b, address, access.Act); err != nil {
		return downloaded{}, err
	}
	var found transfer.Download
	if err := b.Call(c.ctx, "download.open", map[string]string{"url": address}, &found); err != nil {
		return downloaded{}, err
	}
	return c.storeFile(b, found, about)
}

func (c *call) storeFile(b *browser.Browser, found transfer.Download, about protocol.Artifact) (downloaded, error) {
	content, err := found.Open(c.ctx, b)
	if err != nil {
		return downloaded{}, err
	}
	defer content.Close()
	if strings.HasPrefix(found.URL, "http") && c.verdict(b, found.URL, access.Read) == access.Refused {
		return downloaded{}, c.authorize(b, found.URL, access.Read)
	}
	if found.Status >= http.StatusBadRequest || found.IsWebPage(content) {
		return c.explainPage(b, found, content)
	}
	// A redirect gains nothing: the file is the last site's.
	if strings.HasPrefix(found.URL, "http") {
		if err := c.authorize(b, found.URL, access.Read); err != nil {
			return downloaded{}, err
		}
	}
	about.Source, about.MediaType = c.redactor.Text(found.URL), found.MediaType
	stored, err := c.artifacts.SaveFile(c.caller.agent, about, c.redactor.Text(found.Name()), content)
	if err != nil {
		return downloaded{}, err
	}
	return downloaded{Artifact: &stored}, nil
}

// explainPage says what came in place of a file. A block is left open in a tab, for the user to clear.
func (c *call) explainPage(b *browser.Browser, found transfer.Download, content transfer.Content) (downloaded, error) {
	host := parsePage(c.visibleURL(b, found.URL)).Hostname()
	// Anything else would be saved as a download, not shown.
	if found.MediaType == "text/html" && found.Saved == "" && found.Disposition == "" {
		if tab, err := c.hub.Open(c.ctx, b, found.URL, c.owner); err == nil {
			state, _ := tab.State(c.ctx, browser.Guard{})
			if blocked := state.Blocked(tab.Number); blocked != nil {
				blocked.Message = "That is not the file: " + blocked.Message
				return downloaded{Tab: tab.Number}, blocked
			}
			c.closeQuietly(tab)
		}
	}
	switch {
	case found.Status == http.StatusUnauthorized || content.AsksForPassword():
		return downloaded{}, protocol.Errorf(protocol.BlockedLogin, "That is not the file: %s wants a sign-in.", host).
			WithHint("Sign in to the site, then download it again.")
	case found.Status == http.StatusForbidden || found.Status == http.StatusTooManyRequests:
		return downloaded{}, protocol.Errorf(protocol.BlockedDenied, "%s refuses the file, with HTTP status %d.", host, found.Status).
			WithHint("If the link works only from its page, click it with page.click.")
	case found.Status >= http.StatusBadRequest:
		return downloaded{}, protocol.Errorf(protocol.DownloadFailed, "%s answered with HTTP status %d.", host, found.Status).
			WithHint("Check the address.")
	}
	return downloaded{}, protocol.Errorf(protocol.DownloadFailed, "%s sent a web page, not a file.", host).
		WithHint("Open it and look for the real link, or read it with page.text.")
}
