package service

import "testing"

func TestEveryMethodOnAPageDeclaresItsLevel(t *testing.T) {
	for _, m := range allMethods() {
		onPage := m.schema().Properties["expected_domain"] != nil
		if onPage && m.level == "" && m.name != "batch" {
			t.Errorf("%s declares no level", m.name)
		}
	}
}
