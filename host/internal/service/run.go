package service

import (
	"context"
	"encoding/json"
	"time"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/collect"
	"github.com/pillion-browser/pillion/host/internal/export"
	"github.com/pillion-browser/pillion/host/internal/pack"
	"github.com/pillion-browser/pillion/protocol"
)

type runParams struct {
	onTab
	Tool    string         `json:"tool" jsonschema:"pack.tool"`
	Args    map[string]any `json:"args,omitempty" jsonschema:"The tool's arguments."`
	Browser string         `json:"browser,omitempty" jsonschema:"Which browser, when several are connected."`
}

type runResult struct {
	Artifact *protocol.Artifact `json:"artifact,omitempty"`
	Rungs    []protocol.Rung    `json:"rungs,omitempty"`
	Value    json.RawMessage    `json:"value,omitempty"`
	// Tab is set while the tab that the tool ran in is still open.
	Tab          int           `json:"tab,omitempty"`
	Path         string        `json:"path,omitempty"`
	Presentation *presentation `json:"presentation,omitempty"`
}

func runTool(c *call, p runParams) (runResult, error) {
	tool, err := c.packs.Tool(p.Tool)
	if err != nil {
		return runResult{}, err
	}
	started := time.Now()
	result, err := c.run(tool, p)
	rung, outcome := "none", "ok"
	if result.Artifact != nil {
		rung = result.Artifact.Rung
	}
	if err != nil {
		outcome = string(explain(err).Code)
	}
	c.log.Info("call "+tool.FullName(), "version", tool.Version, "rung", rung,
		"duration", time.Since(started).Round(time.Millisecond), "outcome", outcome)
	return result, err
}

func (c *call) run(tool pack.Tool, p runParams) (runResult, error) {
	args, err := tool.CheckArgs(p.Args)
	if err != nil {
		return runResult{}, err
	}
	if tool.Kind == pack.KindHost {
		id, _ := args[pack.ArtifactArg].(string)
		return c.runHostTool(tool, id)
	}
	job, err := collect.Prepare(tool, args)
	if err != nil {
		return runResult{}, err
	}
	if job.Guard, err = guardFor(p.ExpectedDomain); err != nil {
		return runResult{}, err
	}
	job.Opened = p.Tab == 0 && job.Route != ""
	if job.Opened {
		job.Tab, err = c.open(job.Route, p.Browser)
	} else {
		job.Tab, _, err = c.target(p.onTab)
	}
	if err != nil {
		return runResult{}, err
	}

	outcome, err := job.Run(c.ctx)
	result := runResult{Tab: job.Tab.Number, Value: outcome.Value, Rungs: outcome.Rungs}
	if job.Opened && !job.LeavesTabOpen(err) {
		c.closeQuietly(job.Tab)
		result.Tab = 0
	}
	var stored protocol.Artifact
	if outcome.Table != nil {
		if stored, err = c.artifacts.Save(c.caller.agent, *outcome.Table); err != nil {
			return runResult{}, err
		}
		result.Artifact = firstRows(stored)
	}
	c.tasks.recordRun(c.owner, tool.FullName(), stored.ID)
	return result, err
}

// closeQuietly closes a tab even when the call's own deadline has passed.
func (c *call) closeQuietly(tab browser.Tab) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(c.ctx), 2*time.Second)
	defer cancel()
	if err := tab.Call(ctx, "tabs.close", browser.Guard{}, nil, nil); err != nil {
		c.log.Warn("tab left open", "tab", tab.Number, "error", explain(err).Code)
	}
}

// runHostTool works from the stored artifact alone, so it can never collect again.
func (c *call) runHostTool(tool pack.Tool, id string) (runResult, error) {
	stored, path, err := c.export(id, tool.Format)
	if err != nil {
		return runResult{}, err
	}
	result := runResult{Path: path}
	if tool.Role == pack.RolePresentation {
		result.Presentation = &presentation{Title: export.Title(stored), URL: reportURL(stored.ID), Path: path}
	}
	return result, nil
}
