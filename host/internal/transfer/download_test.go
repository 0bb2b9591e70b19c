package transfer

import "testing"

func TestNameFromTheHeader(t *testing.T) {
	for header, want := range map[string]string{
		`attachment; filename="a; b.csv"`:                            "a; b.csv",
		`attachment; filename=my report (1).csv`:                     "my report (1).csv",
		`attachment;filename=报告.csv`:                                 "报告.csv",
		`attachment; filename=x.csv; filename*=UTF-8''%C3%A9(1).csv`: "é(1).csv",
		`inline`: "plain.csv",
	} {
		if got := (Download{URL: "https://example.com/plain.csv", Disposition: header}).Name(); got != want {
			t.Errorf("%s: got %q, want %q", header, got, want)
		}
	}
}
