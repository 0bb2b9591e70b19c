package service

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/pillion-browser/pillion/host/internal/access"
	"github.com/pillion-browser/pillion/host/internal/home"
	"github.com/pillion-browser/pillion/protocol"
)

// storesReadOnUse are the files of format 1 that nothing holds open.
var storesReadOnUse = []string{
	"vault.json", "sign-ins.json", "install.json", "managers.json", "console-history.json", "verified/*.json", "failures/*.json",
}

// openProblems says what is wrong with the stores that the service holds open.
func (s *Service) openProblems() []string {
	return messages(s.agents.Damage(), s.grants.Damage(), s.stop.Damage(), s.hub.Damage(), s.refs.Problem(), s.audit.Problem())
}

// problems adds the stores that are read when they are needed.
func (s *Service) problems() []string {
	problems := s.openProblems()
	for _, pattern := range storesReadOnUse {
		names, _ := fs.Glob(os.DirFS(string(s.home)), pattern)
		for _, name := range names {
			problems = append(problems, messages(home.ReadStore(s.home.Path(name), 1, &struct{}{}))...)
		}
	}
	return problems
}

func messages(errs ...error) (texts []string) {
	for _, err := range errs {
		if err != nil {
			texts = append(texts, err.Error())
		}
	}
	return texts
}

type homeReport struct {
	Problems []string `json:"problems"`
}

// checkHome also reads the stores that are too large to check at every start.
func checkHome(c *call, _ common) (homeReport, error) {
	_, ofSchedules := c.schedules.List()
	_, ofArtifacts := c.artifacts.List(c.caller.agent)
	unreadable, ofAudit := access.ReadAudit(c.home, func(access.Entry) {})
	if unreadable > 0 {
		ofAudit = cmp.Or(ofAudit, fmt.Errorf("%d lines of %s cannot be read, and are passed over", unreadable, c.home.Path("logs", "audit.log")))
	}
	return homeReport{slices.Concat(messages(c.tryDisk()), c.problems(), ofSchedules, messages(ofArtifacts...), messages(ofAudit))}, nil
}

func (s *Service) tryDisk() error {
	trial := home.Unfinished(string(s.home))
	defer os.Remove(trial)
	if err := home.WriteBytes(trial, make([]byte, 64<<10)); err != nil {
		return protocol.Errorf(protocol.StorageFailed, "Nothing can be saved or logged: %v.", err).
			WithHint("Free some disk space; `pillion artifacts rm` works meanwhile.")
	}
	return nil
}
