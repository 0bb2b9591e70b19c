package service

import (
	"encoding/json"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/collect"
)

func scriptMethods() []*method {
	return []*method{
		declare("page.eval", "Evaluates a script in the page's own world and returns its value.", evaluate).needs(access.Script),
		declare("batch", "Makes several calls in order, up to the first failure, with one result a step.", runBatch),
	}
}

type evalParams struct {
	onTab
	Script string `json:"script" jsonschema:"A JavaScript expression; a promise is awaited."`
}

type evalResult struct {
	Value json.RawMessage `json:"value"`
}

func evaluate(c *call, p evalParams) (evalResult, error) {
	tab, guard, err := c.target(p.onTab)
	if err != nil {
		return evalResult{}, err
	}
	value, err := collect.Evaluate(c.ctx, tab, guard, p.Script)
	return evalResult{value}, err
}
