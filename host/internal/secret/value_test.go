package secret

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"
)

func TestValueNeverShows(t *testing.T) {
	value := New("marker")
	holder := struct{ Shown, hidden Value }{value, value}
	var out bytes.Buffer
	for _, verb := range []string{"%v", "%+v", "%#v", "%s", "%q", "%d"} {
		fmt.Fprintf(&out, verb+verb+verb, value, &value, holder)
	}
	if err := json.NewEncoder(&out).Encode(holder); err != nil {
		t.Fatal(err)
	}
	slog.New(slog.NewTextHandler(&out, nil)).Info("", "value", value, "holder", holder)
	if strings.Contains(out.String(), "marker") || value.Reveal() != "marker" {
		t.Errorf("wrote %s", &out)
	}
	var read Value
	if err := json.Unmarshal([]byte(`"marker"`), &read); err != nil || !read.Equal(value) || read.Equal(New("other")) {
		t.Errorf("read %q, %v", read.Reveal(), err)
	}
}

func TestOneTimeCode(t *testing.T) {
	const key = "GEZDGNBVGY3TQOJQGEZDGNBVGY3TQOJQ" // From RFC 6238.
	for seed, want := range map[string]string{
		key: "287082",
		"gezd gnbv gy3t qojq gezd gnbv gy3t qojq\n":      "287082",
		"otpauth://totp/a:b?secret=" + key + "&digits=8": "94287082",
		"otpauth://totp/a?period=60&secret=" + key:       "755224",
		"otpauth://hotp/a?secret=" + key:                 "",
		"otpauth://totp/marker":                          "",
		"otpauth://totp/%marker":                         "",
		"marker!":                                        "",
	} {
		code, err := OneTimeCode(New(seed), time.Unix(59, 0))
		if code.Reveal() != want || (err != nil) != (want == "") || strings.Contains(fmt.Sprint(err), "marker") {
			t.Errorf("%q gave %q, %v; want %q", seed, code.Reveal(), err, want)
		}
	}
}

func TestHandler(t *testing.T) {
	var r Redactor
	var out bytes.Buffer
	for _, next := range []slog.Handler{slog.NewJSONHandler(&out, nil), slog.NewTextHandler(&out, nil)} {
		log := slog.New(r.Handler(next)).With("early", "a marker<1").WithGroup("call")
		r.Add(New("marker<1"))
		log.Info("typed marker<1", "error", errors.New("bad marker%3C1"), "count", 3, "bytes", []byte("marker<1"),
			slog.Group("deep", "list", []string{"marker<1"}), "pointer", struct{ Field *string }{new("marker<1")})
	}
	if got := out.String(); strings.Contains(got, "marker") || strings.Count(got, Mark) != 12 ||
		!strings.Contains(got, `"count":3`) || !strings.Contains(got, "call.count=3") {
		t.Errorf("logged %s", got)
	}
}
