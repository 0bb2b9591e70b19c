package service

import (
	"cmp"
	"strings"

	"github.com/pillion-browser/pillion/extension"
	"github.com/pillion-browser/pillion/host/internal/artifact"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/export"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	rowsInResult   = 200
	maxRowsPerPage = 100_000
)

func artifactMethods() []*method {
	return []*method{
		declare("artifacts.list", "Lists the agent's artifacts, newest first, without their rows.", listArtifacts),
		declare("artifacts.get", "Returns an artifact with one page of its rows.", getArtifact).inTurn(),
		declare("artifacts.diff", "Compares two tables: the rows added, removed and changed, by a key column.", diffArtifacts).inTurn(),
		declare("artifacts.export", "Writes an artifact to a new file in the export folder.", exportArtifact).inTurn(),
		declare("artifacts.open", "Shows the user an artifact's HTML report in a tab.", openArtifact),
		declare("artifacts.remove", "Deletes an artifact. Files exported from it stay.", removeArtifact),
		declare("report.render", "An artifact's HTML report, for the extension to show.", renderReport).inTurn().forOwner(),
	}
}

type onArtifact struct {
	common
	ID string `json:"id" jsonschema:"The artifact's id."`
}

func firstRows(stored protocol.Artifact) *protocol.Artifact {
	return new(artifact.Page(stored, 0, rowsInResult))
}

type artifactList struct {
	Artifacts []protocol.Artifact `json:"artifacts"`
	// Unreadable says what is wrong with each stored file that was passed over.
	Unreadable []string `json:"unreadable,omitempty"`
}

func listArtifacts(c *call, _ common) (artifactList, error) {
	found, problems := c.artifacts.List(c.caller.agent)
	result := artifactList{Artifacts: append([]protocol.Artifact{}, found...)}
	for _, problem := range problems {
		result.Unreadable = append(result.Unreadable, problem.Error())
	}
	return result, nil
}

type getArtifactParams struct {
	onArtifact
	Offset int `json:"offset,omitempty" jsonschema:"Rows to skip."`
	Limit  int `json:"limit,omitempty" jsonschema:"Rows to return; 200 by default."`
}

type oneArtifact struct {
	Artifact protocol.Artifact `json:"artifact"`
}

func getArtifact(c *call, p getArtifactParams) (oneArtifact, error) {
	limit, err := pageLimit(p.Offset, p.Limit)
	if err != nil {
		return oneArtifact{}, err
	}
	page, err := c.artifacts.GetPage(c.caller.agent, p.ID, p.Offset, limit)
	return oneArtifact{page}, err
}

func pageLimit(offset, limit int) (int, error) {
	if offset < 0 || limit < 0 {
		return 0, protocol.Errorf(protocol.InvalidArgument, "offset and limit cannot be negative.").
			WithHint("Start with offset 0, then follow next_offset.")
	}
	return min(cmp.Or(limit, rowsInResult), maxRowsPerPage), nil
}

type diffParams struct {
	common
	Before string `json:"before" jsonschema:"The earlier artifact's id."`
	After  string `json:"after" jsonschema:"The later artifact's id."`
	Key    string `json:"key,omitempty" jsonschema:"The column that identifies a row; by default an id, a link or a title."`
	Offset int    `json:"offset,omitempty" jsonschema:"Rows of each kind to skip."`
	Limit  int    `json:"limit,omitempty" jsonschema:"Rows of each kind to return; 200 by default."`
}

type oneDiff struct {
	Diff protocol.Diff `json:"diff"`
}

func diffArtifacts(c *call, p diffParams) (oneDiff, error) {
	limit, err := pageLimit(p.Offset, p.Limit)
	if err != nil {
		return oneDiff{}, err
	}
	diff, err := c.artifacts.Diff(c.caller.agent, p.Before, p.After, p.Key)
	if err != nil {
		return oneDiff{}, err
	}
	return oneDiff{artifact.DiffPage(diff, p.Offset, limit)}, nil
}

type exportParams struct {
	onArtifact
	Format string `json:"format,omitempty" jsonschema:"xlsx (the default), csv, json, md or html."`
}

type savedFile struct {
	Path string `json:"path"`
}

func exportArtifact(c *call, p exportParams) (savedFile, error) {
	_, path, err := c.export(p.ID, cmp.Or(p.Format, "xlsx"))
	return savedFile{path}, err
}

func (c *call) export(id, formatName string) (protocol.Artifact, string, error) {
	format, err := export.ParseFormat(formatName)
	if err != nil {
		return protocol.Artifact{}, "", err
	}
	stored, err := c.artifacts.Get(c.caller.agent, id)
	if err != nil {
		return stored, "", err
	}
	path, err := export.Save(c.config.ExportDir, stored, format)
	return stored, path, err
}

type presentation struct {
	Title string `json:"title"`
	URL   string `json:"url"`
	Path  string `json:"path,omitempty"`
}

// reportURL is a page of the extension, because extensions may not open file: addresses.
func reportURL(id string) string {
	return "chrome-extension://" + extension.ID + "/ui/report.html?id=" + id
}

type openArtifactParams struct {
	onArtifact
	Browser string `json:"browser,omitempty" jsonschema:"Which browser, when several are connected."`
}

type openedReport struct {
	Tab          int          `json:"tab"`
	Presentation presentation `json:"presentation"`
}

func openArtifact(c *call, p openArtifactParams) (openedReport, error) {
	stored, err := c.artifacts.GetPage(c.caller.agent, p.ID, 0, 1)
	if err != nil {
		return openedReport{}, err
	}
	b, err := c.hub.Choose(p.Browser, c.owner)
	if err != nil {
		return openedReport{}, err
	}
	// The report is in no workspace, so it does not become the workspace's latest.
	tab, err := c.hub.Open(c.ctx, b, reportURL(stored.ID), browser.Owner{Agent: c.caller.agent})
	if err != nil {
		return openedReport{}, err
	}
	c.addressed = tab
	result := openedReport{tab.Number, presentation{Title: export.Title(stored), URL: reportURL(stored.ID)}}
	return result, tab.Call(c.ctx, "tabs.show", browser.Guard{}, nil, nil)
}

func removeArtifact(c *call, p onArtifact) (nothing, error) {
	return nothing{}, c.artifacts.Remove(c.caller.agent, p.ID)
}

type renderedReport struct {
	Title string `json:"title"`
	HTML  string `json:"html"`
}

func renderReport(c *call, p onArtifact) (renderedReport, error) {
	stored, err := c.artifacts.Get(c.caller.agent, p.ID)
	if err != nil {
		return renderedReport{}, err
	}
	var html strings.Builder
	err = export.Write(&html, stored, export.HTML)
	return renderedReport{export.Title(stored), html.String()}, err
}
