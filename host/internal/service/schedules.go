package service

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/collect"
	"github.com/pillion-browser/pillion/host/internal/pack"
	"github.com/pillion-browser/pillion/host/internal/schedule"
	"github.com/pillion-browser/pillion/protocol"
)

func scheduleMethods() []*method {
	methods := []*method{
		declare("schedules.add", "Repeats a collection, and grants it its site in one profile.", addSchedule).audited(),
		declare("schedules.learn", "Learns an extracted table's page as a pack and repeats it, or does neither.", learnSchedule).
			audited().needs(access.Read).lasting(time.Minute),
		declare("schedules.list", "Every schedule as it stands.", listSchedules),
		declare("schedules.run", "Runs a schedule now, or waits for the run under way.", runSchedule).audited().lasting(maxTimeout),
		declare("schedules.pause", "Holds a schedule back.", pauseSchedule).audited(),
		declare("schedules.resume", "Lets a schedule go on at its next slot.", resumeSchedule).audited(),
		declare("schedules.remove", "Ends a schedule. Its tables and files stay.", removeSchedule).audited(),
		declare("schedules.history", "A schedule's runs, newest first.", scheduleHistory),
		declare("schedules.render", "A schedule's HTML report.", renderSchedule).lasting(5 * time.Minute),
		declare("schedules.report", "Writes that report to a new file in the export folder.", saveScheduleReport).lasting(5 * time.Minute),
	}
	for _, m := range methods {
		m.forOwner()
	}
	return methods
}

type addScheduleParams struct {
	common
	Tool    string         `json:"tool" jsonschema:"pack.tool"`
	Args    map[string]any `json:"args,omitempty"`
	Every   string         `json:"every,omitempty" jsonschema:"An interval, such as 1h, 1d or 1w."`
	Cron    string         `json:"cron,omitempty" jsonschema:"Five cron fields in local time, instead of every."`
	Browser string         `json:"browser,omitempty" jsonschema:"The profile; by default the calling window's, or the only one."`
	Account string         `json:"account,omitempty" jsonschema:"Which saved login signs in."`
	Key     string         `json:"key,omitempty" jsonschema:"The column that tells rows apart."`
	Notify  bool           `json:"notify,omitempty" jsonschema:"Notify when rows change."`
	Keep    int            `json:"keep,omitempty" jsonschema:"How many tables to keep."`
	Folder  string         `json:"folder,omitempty" jsonschema:"Export each run here; by default the export folder, if format is set."`
	Format  string         `json:"format,omitempty" jsonschema:"Export each run in this format; xlsx if only folder is set."`
	Output  string         `json:"output,omitempty" jsonschema:"A file's path, instead of folder and format. Each run adds its date."`
}

type oneSchedule struct {
	Schedule schedule.Status `json:"schedule"`
}

func addSchedule(c *call, p addScheduleParams) (oneSchedule, error) {
	tool, route, err := c.repeatable(p.Tool, p.Args)
	if err != nil {
		return oneSchedule{}, err
	}
	wanted := schedule.Schedule{
		Tool: tool.FullName(), Title: tool.Pack, URL: route, Site: parsePage(route).Host, Access: tool.Access,
		Every: strings.TrimSpace(p.Every), Cron: strings.TrimSpace(p.Cron), Account: p.Account, Key: p.Key, Notify: p.Notify, Keep: p.Keep,
	}
	if shape := tool.Artifact; shape != nil {
		wanted.Title = cmp.Or(shape.SheetName, tool.Pack)
		isKey := func(column string) bool { return strings.EqualFold(column, strings.TrimSpace(p.Key)) }
		if p.Key != "" && len(shape.Columns) > 0 && !slices.ContainsFunc(shape.Columns, isKey) {
			return oneSchedule{}, protocol.Errorf(protocol.InvalidArgument, "%s has no column %.80q.", wanted.Tool, p.Key).
				WithHint("Its columns are: %s.", strings.Join(shape.Columns, ", "))
		}
	}
	if err := c.schedules.Check(wanted); err != nil {
		return oneSchedule{}, err
	}
	if len(p.Args) > 0 {
		wanted.Args, _ = protocol.Marshal(p.Args) // They came as JSON.
	}
	if wanted.Export, err = schedule.ParseExport(c.config.ExportDir, p.Output, p.Folder, p.Format); err != nil {
		return oneSchedule{}, err
	}
	if wanted.BrowserID, err = c.profileFor(p.Browser); err != nil {
		return oneSchedule{}, err
	}
	level := access.Level(wanted.Access)
	who := access.Subject{Agent: wanted.Agent(), Browser: wanted.BrowserID, Errand: errandOf(wanted, level)}
	if err := c.refusal(permission{who, parsePage(route), level}); err != nil {
		return oneSchedule{}, err
	}
	return c.aboutSchedule(c.schedules.Add(wanted))
}

// repeatable returns a tool that can collect with nobody there, and the address that it opens.
func (c *call) repeatable(name string, given map[string]any) (tool pack.Tool, route string, err error) {
	if tool, err = c.packs.Tool(name); err != nil {
		return tool, "", err
	}
	c.note(&c.tool, tool.FullName())
	if tool.Role != pack.RoleCollection {
		return tool, "", protocol.Errorf(protocol.InvalidArgument, "%s collects no table, so there is nothing to repeat.", tool.FullName()).
			WithHint("Choose a tool of a collection pack, or make one with `pillion skills learn`.")
	}
	if tool.URL == "" {
		return tool, "", protocol.Errorf(protocol.InvalidArgument, "%s works on an open tab, and a schedule has to open its own.", tool.FullName()).
			WithHint("Give the tool a url in its tools.yaml.")
	}
	args, err := tool.CheckArgs(given)
	if err != nil {
		return tool, "", err
	}
	job, err := collect.Prepare(tool, args)
	if err != nil {
		return tool, "", err
	}
	c.note(&c.site, parsePage(job.Route).Hostname())
	return tool, job.Route, nil
}

// profileFor returns a profile's id. One that is named need not be open.
func (c *call) profileFor(name string) (string, error) {
	if name != "" {
		return c.hub.Names.ID(name)
	}
	if c.window != nil {
		return c.window.ID, nil
	}
	b, err := c.hub.Choose("", browser.Owner{Agent: schedule.AgentPrefix}) // No tab has this owner, so no profile is guessed.
	if err != nil {
		return "", explain(err).WithHint("A schedule belongs to one browser profile. Have only that one open, or name it with --browser.")
	}
	return b.ID, nil
}

func (c *call) named(status schedule.Status) schedule.Status {
	status.Browser = c.hub.Names.Of(status.BrowserID)
	return status
}

func (c *call) aboutSchedule(status schedule.Status, err error) (oneSchedule, error) {
	if err != nil {
		return oneSchedule{}, err
	}
	c.note(&c.tool, status.Tool)
	c.note(&c.site, parsePage(status.URL).Hostname())
	return oneSchedule{c.named(status)}, nil
}

type scheduleList struct {
	Schedules []schedule.Status `json:"schedules"`
	ExportDir string            `json:"export_dir"`
	// Problems names files that cannot be read or written.
	Problems []string `json:"problems,omitempty"`
}

func listSchedules(c *call, _ common) (scheduleList, error) {
	all, problems := c.schedules.List()
	for i := range all {
		all[i] = c.named(all[i])
	}
	return scheduleList{all, c.config.ExportDir, problems}, nil
}

type ranSchedule struct {
	Run *schedule.Run `json:"run,omitempty"`
}

func runSchedule(c *call, p byID) (ranSchedule, error) {
	run, err := c.schedules.RunNow(c.ctx, p.ID)
	if run.Outcome == "" {
		return ranSchedule{}, err
	}
	return ranSchedule{&run}, err
}

func pauseSchedule(c *call, p byID) (oneSchedule, error) {
	return c.aboutSchedule(c.schedules.SetPaused(p.ID, true))
}

func resumeSchedule(c *call, p byID) (oneSchedule, error) {
	return c.aboutSchedule(c.schedules.SetPaused(p.ID, false))
}

func removeSchedule(c *call, p byID) (oneSchedule, error) {
	return c.aboutSchedule(c.schedules.Remove(p.ID))
}

type historyParams struct {
	byID
	Limit int `json:"limit,omitempty" jsonschema:"Runs to return; all by default."`
}

type history struct {
	oneSchedule
	Runs []schedule.Run `json:"runs"`
}

func scheduleHistory(c *call, p historyParams) (history, error) {
	if p.Limit < 0 {
		return history{}, protocol.Errorf(protocol.InvalidArgument, "limit cannot be negative.").WithHint("0 gives every run.")
	}
	status, runs, err := c.schedules.History(p.ID)
	if err != nil {
		return history{}, err
	}
	return history{oneSchedule{c.named(status)}, runs[:min(len(runs), cmp.Or(p.Limit, len(runs)))]}, nil
}

func renderSchedule(c *call, p byID) (renderedReport, error) {
	title, html, err := c.schedules.Report(p.ID)
	return renderedReport{title, html}, err
}

func saveScheduleReport(c *call, p byID) (savedFile, error) {
	path, err := c.schedules.SaveReport(p.ID)
	return savedFile{path}, err
}
