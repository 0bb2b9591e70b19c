package service

import (
	"encoding/json"
	"fmt"

	"github.com/pillion-browser/pillion/protocol"
)

const maxBatchSteps = 1000

type batchParams struct {
	onTab
	Steps []step `json:"steps" jsonschema:"Calls to make in order. They inherit tab and expected_domain."`
}

type step struct {
	Method string         `json:"method"`
	Params map[string]any `json:"params,omitempty"`
}

type batchResult struct {
	Results []json.RawMessage `json:"results"`
}

func runBatch(c *call, p batchParams) (batchResult, error) {
	if len(p.Steps) > maxBatchSteps {
		return batchResult{}, protocol.Errorf(protocol.LimitExceeded, "A batch takes at most %d steps.", maxBatchSteps).
			WithHint("Send several batches.")
	}
	// All are checked first, so that a mistyped last step does not leave a form half filled.
	requests := make([]request, len(p.Steps))
	for i, s := range p.Steps {
		var err error
		if requests[i], err = c.prepareStep(s, p.onTab); err != nil {
			return batchResult{}, protocol.Errorf(protocol.InvalidArgument, "Step %d: %v", i+1, err).WithHint("No step was run.")
		}
	}
	result := batchResult{Results: []json.RawMessage{}}
	size := 0
	for i, r := range requests {
		if size > protocol.MaxMessageBytes/2 {
			return result, protocol.Errorf(protocol.LimitExceeded, "The results up to step %d are over %d MiB.", i, protocol.MaxMessageBytes>>21).
				WithHint("The other steps were not run. Send them in another batch.")
		}
		inner, fields, failure := c.execute(c.ctx, r)
		if inner.addressed.URL != "" {
			c.addressed = inner.addressed
		}
		c.listsAllPages = c.listsAllPages || inner.listsAllPages
		result.Results = append(result.Results, joinObjects(inner.ownParts(fields, failure)))
		size += len(result.Results[i])
		if failure != nil {
			located := *failure
			located.Message = fmt.Sprintf("Step %d (%s): %s", i+1, r.method.name, failure.Message)
			return result, &located
		}
	}
	return result, nil
}

func (c *call) prepareStep(s step, batch onTab) (request, error) {
	if s.Method == "batch" {
		return request{}, fmt.Errorf("a batch cannot hold another")
	}
	params := map[string]any{}
	if m := c.find(s.Method); m != nil {
		for name, value := range map[string]any{
			"tab": batch.Tab, "expected_domain": batch.ExpectedDomain,
			"workspace": batch.Workspace, "reason": batch.Reason, "timeout_ms": batch.TimeoutMS,
		} {
			if m.schema().Properties[name] != nil {
				params[name] = value
			}
		}
	}
	for name, value := range s.Params {
		params[name] = value
	}
	raw, err := protocol.Marshal(params)
	if err != nil {
		return request{}, err
	}
	r, malformed := c.prepare(s.Method, raw)
	if malformed != nil {
		return r, malformed
	}
	return r, nil
}
