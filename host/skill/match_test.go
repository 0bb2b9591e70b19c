package skill_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/pillion-browser/pillion/host/skill"
)

func names(skills []skill.Skill) string {
	var all []string
	for _, s := range skills {
		all = append(all, s.Name)
	}
	return strings.Join(all, " ")
}

func TestMatchText(t *testing.T) {
	for _, c := range []struct {
		keyword, text string
		want          bool
	}{
		{"password", "My PASSWORDS", true},
		{"log in", "the catalog index", false},
		{"log in", "catalog index, then (Log\n in)", true},
		{"hub", "github", false},
		{"cole", "école", false},
		{"école", "E\u0301COLE", true},
		{"straße", "STRASSE", true},
		{"热榜", "导出知乎热榜数据", true},
		{"热榜", "top10热榜", true},
		{"excel", "导出为Ｅｘｃｅｌ表格", true},
		{"github", "サーバーGitHub", true},
		{"ข่าว", "อ่านข่าววันนี้", true},
		{"c++", "modern C++", true},
		{".net", "ASP.NET", true},
		{"a.c", "abc", false},
		{" ", "any text", false},
		{"longer", "long", false},
	} {
		m := skill.NewMatcher([]skill.Skill{{AutoInject: skill.AutoInject{Keywords: []string{c.keyword}}}})
		if got := m.MatchText(c.text); (len(got) == 1) != c.want {
			t.Errorf("%q in %q: want %v", c.keyword, c.text, c.want)
		}
	}
}

func TestHints(t *testing.T) {
	on := func(name string, patterns ...string) skill.Skill {
		return skill.Skill{Name: name, AutoInject: skill.AutoInject{URL: patterns}}
	}
	broken := on("broken", "*")
	broken.Error = &skill.Problem{}
	m := skill.NewMatcher([]skill.Skill{on("a", "a.test", "*.a.test"), on("b", "b.test/sale/*"), broken, on("c", "c.test")})

	got := m.Hints([]string{"https://b.test/sale/50%#100%", "https://a.test", "https://www.a.test/x", "about:blank", "://", ""})
	if len(got) != 2 || got[0].Name != "a" || got[1].Name != "b" {
		t.Errorf("got %+v", got)
	}
	if m.Hints(nil) == nil || m.MatchURL("") == nil || m.MatchText("") == nil {
		t.Error("an empty result is nil, which JSON would show as null")
	}
}

func BenchmarkHints(b *testing.B) {
	skills, pages := make([]skill.Skill, 2000), make([]string, 300)
	for i := range skills {
		skills[i].AutoInject.URL = []string{fmt.Sprintf("site%d.test", i), fmt.Sprintf("*.app%d.test/a/**", i)}
	}
	for i := range pages {
		pages[i] = fmt.Sprintf("https://www.site%d.test/a/b?c=d", i*100)
	}
	m := skill.NewMatcher(skills)
	for b.Loop() {
		m.Hints(pages)
	}
}
