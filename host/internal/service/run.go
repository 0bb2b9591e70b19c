package service

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/collect"
	"github.com/pillion-browser/pillion/host/internal/export"
	"github.com/pillion-browser/pillion/host/internal/pack"
	"github.com/pillion-browser/pillion/protocol"
)

type runParams struct {
	onTab
	Tool        string         `json:"tool" jsonschema:"pack.tool"`
	Args        map[string]any `json:"args,omitempty" jsonschema:"The tool's arguments."`
	Browser     string         `json:"browser,omitempty" jsonschema:"Which browser, when several are connected."`
	WaitForUser bool           `json:"wait_for_user,omitempty" jsonschema:"On a sign-in page or captcha, ask the user to clear it, then finish."`
	Login       bool           `json:"login,omitempty" jsonschema:"On a sign-in page, sign in as credentials.login does, then finish."`
	Account     string         `json:"account,omitempty" jsonschema:"A label from accounts, or a user name."`
}

type runResult struct {
	Artifact *protocol.Artifact `json:"artifact,omitempty"`
	Rungs    []protocol.Rung    `json:"rungs,omitempty"`
	Value    json.RawMessage    `json:"value,omitempty"`
	// Tab is set while the tab that the tool ran in is still open.
	Tab          int           `json:"tab,omitempty"`
	Path         string        `json:"path,omitempty"`
	Presentation *presentation `json:"presentation,omitempty"`
	// Warning holds the extent's, and that of drift.
	Warning string `json:"warning,omitempty"`
	*collect.Extent
	signIn
}

func runTool(c *call, p runParams) (runResult, error) {
	tool, err := c.packs.Tool(p.Tool)
	if err != nil {
		return runResult{}, err
	}
	c.note(&c.tool, tool.FullName())
	c.level = access.Level(tool.Access)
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
	// The same call made again goes on in the tab where the user was asked to clear a block.
	blockKey := fmt.Sprintf("block|%q|%s|%d|%v", c.owner, tool.FullName(), p.Tab, args)
	job.Opened = p.Tab == 0 && job.Route != ""
	var signedIn signIn
	loginKey := blockKey + "|" + p.Account
	if p.Login && c.ladderJobs.find(loginKey) != nil {
		signedIn, err = c.signInFor(loginKey, job, p)
	} else if asked := c.questions.Find(blockKey); asked != nil && p.WaitForUser {
		job.Tab, err = c.rejoinBlock(blockKey, asked, job)
	} else {
		job.Tab, err = c.tabFor(job, p)
	}
	if err != nil {
		return runResult{Tab: job.Tab.Number, signIn: signedIn}, err
	}

	job.Progress = c.progress
	outcome, err := job.Run(c.ctx)
	if p.Login && signedIn.Source == "" && wantsSignIn(err) {
		if signedIn, err = c.signInFor(loginKey, job, p); err != nil {
			return runResult{Tab: job.Tab.Number, signIn: signedIn}, err
		}
		outcome, err = job.Run(c.ctx)
	}
	for p.WaitForUser && userCanClear(err) {
		if err = c.clearBlock(blockKey, job, job.Tab, explain(err)); err != nil {
			break
		}
		outcome, err = job.Run(c.ctx)
	}
	result := runResult{Tab: job.Tab.Number, Value: outcome.Value, Rungs: outcome.Rungs, Extent: outcome.Extent, signIn: signedIn}
	result.Warning, err = warningFor(tool, outcome), c.withReport(tool, job.Tab, err)
	if job.Opened && !job.LeavesTabOpen(err) {
		c.closeQuietly(job.Tab)
		result.Tab = 0
	}
	if outcome.File != "" {
		file, err := c.fetchFile(job.Tab.Browser, outcome.File, protocol.Artifact{Tool: tool.FullName(), ToolVersion: tool.Version})
		return runResult{Artifact: file.Artifact, Tab: cmp.Or(file.Tab, result.Tab)}, err
	}
	var stored protocol.Artifact
	if outcome.Table != nil {
		if stored, err = c.saveTable(*outcome.Table); err != nil {
			return runResult{}, err
		}
		result.Artifact = firstRows(stored)
	}
	c.tasks.recordRun(c.owner, tool.FullName(), stored.ID)
	return result, err
}

func (c *call) tabFor(job *collect.Job, p runParams) (browser.Tab, error) {
	if job.Opened {
		return c.open(job.Route, p.Browser)
	}
	if job.Moves() {
		if err := c.mayLeave(p.onTab, job.Route); err != nil {
			return browser.Tab{}, err
		}
		return c.addressed, nil
	}
	tab, _, err := c.target(p.onTab)
	if err != nil {
		return browser.Tab{}, err
	}
	return tab, nil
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
