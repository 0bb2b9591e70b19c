package service

import (
	"cmp"
	"slices"

	"github.com/pillion-browser/pillion/host/internal/access"
)

type grantView struct {
	ID        string       `json:"id"`
	Pattern   string       `json:"pattern"`
	Agent     string       `json:"agent"`
	Browser   string       `json:"browser"`
	Level     access.Level `json:"level"`
	Temporary bool         `json:"temporary"`
}

func (s *Service) viewOf(rule access.Rule) grantView {
	return grantView{rule.ID(), rule.Pattern, rule.Agent, s.hub.Names.Of(rule.Browser), rule.Level, rule.Task != ""}
}

type grantParams struct {
	common
	Pattern string       `json:"pattern"`
	Level   access.Level `json:"level,omitempty"`
	Agent   string       `json:"agent,omitempty"`
	Browser string       `json:"browser,omitempty"`
}

func (c *call) ruleFrom(p grantParams, defaultAgent string) (rule access.Rule, err error) {
	rule = access.Rule{Pattern: p.Pattern, Level: p.Level, Agent: cmp.Or(p.Agent, defaultAgent)}
	c.note(&c.site, shortened(p.Pattern))
	if names, _ := c.agents.Names(); rule.Agent != access.EveryAgent && !slices.Contains(names, rule.Agent) {
		return rule, access.NoSuchAgent(rule.Agent)
	}
	if p.Browser != "" {
		rule.Browser, err = c.hub.Names.ID(p.Browser)
	}
	return rule, err
}

func setGrant(c *call, p grantParams) (map[string]grantView, error) {
	// Unless an agent is named, the least is given and the most is taken.
	defaultAgent := access.DefaultAgent
	if p.Level == access.Deny {
		defaultAgent = access.EveryAgent
	}
	rule, err := c.ruleFrom(p, defaultAgent)
	if err == nil {
		rule, err = c.grants.Set(rule)
	}
	if err != nil {
		return nil, err
	}
	c.enforce()
	return map[string]grantView{"grant": c.viewOf(rule)}, nil
}

type removal struct {
	Removed int `json:"removed"`
}

func removeGrant(c *call, p byID) (removal, error) {
	defer c.enforce()
	removed, err := c.grants.Remove(func(rule access.Rule) bool { return rule.ID() == p.ID })
	return removal{removed}, err
}

func revokeGrants(c *call, p grantParams) (removal, error) {
	scope, err := c.ruleFrom(p, access.EveryAgent)
	if err != nil {
		return removal{}, err
	}
	defer c.enforce()
	removed, err := c.grants.Revoke(scope)
	return removal{removed}, err
}
