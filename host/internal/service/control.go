package service

import (
	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/pack"
	"github.com/pillion-browser/pillion/protocol"
)

// controlMethods are the user's, in the extension's windows and on the command line.
func controlMethods() []*method {
	return []*method{
		declare("control.get", "Everything that the user oversees.", getControl).forOwner(),
		declare("home.check", "Says which stored files cannot be read, and whether the disk has room.", checkHome).forOwner(),
		declare("tools.match", "The browser tools for an address.", matchTools).forOwner(),
		declare("questions.answer", "Answers an open question.", answerQuestion).forOwner().audited(),
		declare("questions.dismiss", "Declines an open question.", dismissQuestion).forOwner(),
		declare("grants.set", "Allows or denies sites.", setGrant).forOwner().audited(),
		declare("grants.remove", "Removes one rule.", removeGrant).forOwner().audited(),
		declare("grants.revoke", "Removes the rule for a pattern and the grants within it.", revokeGrants).forOwner().audited(),
		declare("agents.add", "Makes an agent and returns its token.", addAgent).forOwner().audited(),
		declare("agents.remove", "Ends an agent's token, connections and grants.", removeAgent).forOwner().audited(),
		declare("stop.set", "Presses or releases Stop.", setStop).forOwner().audited(),
		declare("browsers.rename", "Names a browser profile.", renameBrowser).forOwner(),
	}
}

type controlView struct {
	Stopped   bool              `json:"stopped"`
	Browser   map[string]string `json:"browser,omitempty"`
	Agents    []string          `json:"agents"`
	Grants    []grantView       `json:"grants"`
	Questions []access.Question `json:"questions"`
	Activity  []activityEntry   `json:"activity"`
	// Problems names stores that cannot be read.
	Problems []string `json:"problems,omitempty"`
}

func getControl(c *call, _ common) (controlView, error) {
	c.dropEndedTasks()
	view := controlView{Stopped: c.stop.Pressed(), Grants: []grantView{}, Questions: []access.Question{}, Activity: c.currentActivity()}
	if c.window != nil {
		view.Browser = map[string]string{"id": c.window.ID, "name": c.window.Name()}
	}
	view.Agents, _ = c.agents.Names()
	view.Problems = c.openProblems()
	for _, rule := range c.grants.Rules() {
		view.Grants = append(view.Grants, c.viewOf(rule))
	}
	for _, open := range c.questions.Open() {
		if c.window == nil || open.Browser == "" || open.Browser == c.window.ID {
			view.Questions = append(view.Questions, open.Question)
		}
	}
	return view, nil
}

type matchToolsParams struct {
	common
	URL string `json:"url"`
}

type matchedTool struct {
	pack.Tool
	OnRoute bool `json:"on_route"`
}

func matchTools(c *call, p matchToolsParams) (map[string][]matchedTool, error) {
	tools := []matchedTool{}
	for _, hint := range c.packs.Matcher().Hints([]string{p.URL}) {
		for _, tool := range c.packs.Tools(hint.Name) {
			if tool.Kind == pack.KindBrowserScript {
				tools = append(tools, matchedTool{tool, tool.URL == "" || onRoute(tool, p.URL)})
			}
		}
	}
	return map[string][]matchedTool{"tools": tools}, nil
}

type byID struct {
	common
	ID string `json:"id"`
}

type answerParams struct {
	byID
	Answer string `json:"answer"`
}

func answerQuestion(c *call, p answerParams) (nothing, error) {
	question, err := c.questions.ByID(p.ID)
	if err != nil {
		return nothing{}, err
	}
	c.note(&c.site, question.Site)
	if question.InPerson && c.window == nil {
		return nothing{}, protocol.Errorf(protocol.AccessDenied, "That question is answered only in Pillion's window in the browser.")
	}
	return nothing{}, question.Answer(p.Answer)
}

func dismissQuestion(c *call, p byID) (nothing, error) {
	question, err := c.questions.ByID(p.ID)
	if err == nil {
		question.Dismiss()
	}
	return nothing{}, err
}

type byName struct {
	common
	Name string `json:"name"`
}

func addAgent(c *call, p byName) (map[string]string, error) {
	token, err := c.agents.Add(p.Name)
	if err != nil {
		return nil, err
	}
	return map[string]string{"name": p.Name, "token": token}, nil
}

func removeAgent(c *call, p byName) (nothing, error) {
	if err := c.agents.Remove(p.Name); err != nil {
		return nothing{}, err
	}
	c.disconnect(p.Name)
	for _, question := range c.questions.Open() {
		if question.Agent == p.Name {
			question.Withdraw()
		}
	}
	defer c.enforce()
	_, err := c.grants.Remove(func(rule access.Rule) bool { return rule.Agent == p.Name })
	return nothing{}, err
}

type stopParams struct {
	common
	Stopped bool `json:"stopped"`
}

func setStop(c *call, p stopParams) (nothing, error) {
	defer c.enforce()
	return nothing{}, c.stop.Set(p.Stopped)
}

type renameParams struct {
	byName
	Browser string `json:"browser"`
}

func renameBrowser(c *call, p renameParams) (nothing, error) {
	defer c.controlChanged()
	return nothing{}, c.hub.Names.Rename(p.Browser, p.Name)
}
