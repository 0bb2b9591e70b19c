package service

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/protocol"
)

const (
	maxQuestionBytes = 4000
	maxOptions       = 10
)

func askMethods() []*method {
	return []*method{
		declare("user.ask", "Puts a question in front of the user, under the agent's name, and returns the answer.", askUser).
			needs(access.Read).lasting(time.Minute),
	}
}

type askParams struct {
	common
	Question string   `json:"question" jsonschema:"Never ask for a password here."`
	Options  []string `json:"options,omitempty" jsonschema:"Answers to choose from; without them the user types one."`
	Tab      int      `json:"tab,omitempty" jsonschema:"A tab that the user should look at."`
}

type userAnswer struct {
	Answer string `json:"answer"`
}

func askUser(c *call, p askParams) (userAnswer, error) {
	if strings.TrimSpace(p.Question) == "" {
		return userAnswer{}, protocol.Errorf(protocol.InvalidArgument, "The question is empty.")
	}
	if len(p.Question)+len(strings.Join(p.Options, "")) > maxQuestionBytes || len(p.Options) > maxOptions {
		return userAnswer{}, protocol.Errorf(protocol.LimitExceeded, "A question takes up to %d bytes and %d options.", maxQuestionBytes, maxOptions).
			WithHint("Ask a shorter one.")
	}
	if err := c.hub.RequireBrowser(); err != nil {
		return userAnswer{}, err
	}
	question := access.Question{Kind: "agent", Agent: c.caller.name(), Text: p.Question, Options: p.Options}
	if len(p.Options) == 0 {
		question.Input = "text"
	}
	if p.Tab != 0 {
		tab, _, err := c.target(onTab{Tab: p.Tab})
		if err != nil {
			return userAnswer{}, err
		}
		question.Tab, question.Browser = tab.Number, tab.Browser.ID
	}
	pending, err := c.questions.Put(fmt.Sprintf("agent|%q|%q|%q", c.owner, p.Question, p.Options), question)
	if err != nil {
		return userAnswer{}, err
	}
	waiting, cancel := c.waitForUser()
	defer cancel()
	answer, err := pending.Wait(waiting)
	switch {
	case errors.Is(err, access.ErrDismissed):
		err = protocol.Errorf(protocol.UserDeclined, "The user closed the question without answering.").WithHint("Do not ask it again.")
	case errors.Is(err, context.DeadlineExceeded):
		err = protocol.Errorf(protocol.UserNeeded, "The user has not answered yet.").
			WithHint("The question stays open; make the same call again to go on waiting.")
	}
	return userAnswer{answer}, err
}
