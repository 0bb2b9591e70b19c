package service

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/export"
	"github.com/pillion-browser/pillion/protocol"
)

// answerExtension serves the extension's own windows, in which the user acts. A click there is consent enough.
func (s *Service) answerExtension(ctx context.Context, from *browser.Browser, method string, params json.RawMessage) (any, error) {
	if method == "refs.lease" {
		return s.leaseRefs(params)
	}
	session := &Session{Service: s, caller: Owner, lifetime: ctx, window: from, notify: func(string, json.RawMessage) {}}
	result, malformed := session.Call(ctx, method, params)
	if malformed != nil {
		return nil, protocol.Errorf(protocol.InvalidArgument, "%s", malformed.Message)
	}
	return result, nil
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
