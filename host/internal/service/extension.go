package service

import (
	"context"
	"encoding/json"
	"strings"

	"github.com/pillion-browser/pillion/host/internal/artifact"
	"github.com/pillion-browser/pillion/host/internal/browser"
	"github.com/pillion-browser/pillion/host/internal/export"
	"github.com/pillion-browser/pillion/protocol"
)

// answerExtension serves the extension's own windows, in which the user acts.
func (s *Service) answerExtension(_ context.Context, _ *browser.Browser, method string, params json.RawMessage) (any, error) {
	if method != "report.render" {
		return nil, protocol.Errorf(protocol.NotFound, "The service has no %q.", method).WithHint("Reload the extension.")
	}
	var wanted struct{ ID string }
	if err := json.Unmarshal(params, &wanted); err != nil {
		return nil, err
	}
	stored, err := s.artifacts.Get(artifact.User, wanted.ID)
	if err != nil {
		return nil, err
	}
	var html strings.Builder
	err = export.Write(&html, stored, export.HTML)
	return map[string]string{"title": export.Title(stored), "html": html.String()}, err
}
