package browser

import (
	"context"
	"encoding/json"

	"github.com/pillion-browser/pillion/protocol"
)

// A Gate decides which frames a call may work in. The extension consults it
// for each frame's origin at the moment of running, so a redirect or an iframe
// gains nothing.
type Gate interface {
	// Approved lists the origins that need no further question.
	Approved() []string
	Permit(b *Browser, frame FrameRequest) error
}

// A FrameRequest asks to work in one frame.
type FrameRequest struct {
	Origin string `json:"origin"`
	Top    bool   `json:"top"`
	// Purpose is "classify" for telling a block from a page, "read" for
	// looking into a child frame, "confirm" for accepting a dialog that was not
	// foreseen, and "work" for whatever else the call does.
	Purpose string `json:"purpose"`
}

type gateKey struct{}

// WithGate subjects every call made with the returned context to gate.
func WithGate(ctx context.Context, gate Gate) context.Context {
	return context.WithValue(ctx, gateKey{}, gate)
}

func gateOf(ctx context.Context) Gate {
	gate, _ := ctx.Value(gateKey{}).(Gate)
	return gate
}

// approvedBy returns the origins to send with a call. One with no gate is the user's own.
func approvedBy(gate Gate) []string {
	if gate == nil {
		return []string{"*"}
	}
	return gate.Approved()
}

func permit(_ context.Context, b *Browser, _ string, params json.RawMessage) (any, error) {
	var request struct {
		Call int64
		FrameRequest
	}
	if err := json.Unmarshal(params, &request); err != nil {
		return nil, err
	}
	b.mu.Lock()
	gate := b.pending[request.Call].gate
	b.mu.Unlock()
	if gate == nil {
		return nil, protocol.Errorf(protocol.Cancelled, "The call has ended.")
	}
	return nil, gate.Permit(b, request.FrameRequest)
}
