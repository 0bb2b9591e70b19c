// Package bench measures Pillion beside its peers and at scale. e2e/bench.sh runs it.
package bench

import (
	"flag"
	"os"
	"regexp"
	"testing"

	"github.com/pillion-browser/pillion/e2e/internal/rig"
)

var (
	rounds   = flag.Int("rounds", 41, "how many times each piece of work is timed")
	onlyRows = flag.String("rows", "", "measure only the rows whose names match")
)

func wantedRow(name string) bool { return regexp.MustCompile(*onlyRows).MatchString(name) }

type P = rig.P

func TestMain(m *testing.M) {
	flag.Parse()
	if flag.Lookup("test.bench").Value.String() != "" {
		os.Exit(rig.Main(m))
	}
}
