package service

import (
	"context"
	"encoding/json"

	"github.com/pillion-browser/pillion/host/internal/browser"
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

// leaseRefs gives the extension numbers for the elements that a survey has found.
func (s *Service) leaseRefs(params json.RawMessage) (any, error) {
	var lease struct {
		First int `json:"first"`
		Count int `json:"count"`
	}
	err := json.Unmarshal(params, &lease)
	if err == nil {
		lease.Count = min(max(lease.Count, 1), maxNewRefs)
		lease.First = s.refs.Take(lease.Count)
	}
	return lease, err
}
