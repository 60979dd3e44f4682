package bulletml

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"stagerun/internal/diag"
	"stagerun/stage"
)

func cases(t testing.TB, name string) []txtar.File {
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

// Each case is a file, named by the start of the message that it gets.
func TestMessages(t *testing.T) {
	for _, c := range cases(t, "messages.txtar") {
		converted, err := convert("x", c.Data)
		if err == nil {
			err = converted.Warnings.Err()
		}
		if problems := diag.All(err); len(problems) != 1 || !strings.HasPrefix(problems[0].Error(), "x:"+c.Name) {
			t.Errorf("got %v\nwant x:%s", err, c.Name)
		}
	}
}

func TestLimits(t *testing.T) {
	var chain string
	for i := range 100 {
		chain += fmt.Sprintf("<action label='a%d'><wait>1</wait><actionRef label='a%d'/></action>", i, i+1)
	}
	for want, insides := range map[string]string{
		"limit of 5000 elements":      top(strings.Repeat("<vanish/>", maxElements)),
		"nested 100 deep":             strings.Repeat("<action>", 1000),
		"nested past the limit of 90": chain + "<action label='a100'/>",
		"limit of 64":                 strings.Repeat(top(""), 65),
	} {
		if _, err := convert("x", []byte("<bulletml>"+insides+"</bulletml>")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestHowAFileWasSavedMakesNoDifference(t *testing.T) {
	clean := "<bulletml>\n<!-- 表の弾 -->\n" + top("<fire><direction type='aim'>\n1\n</direction><bulletRef label='表'/></fire>") + "<bullet label='表'/>\n</bulletml>\n"
	encoded := func(name string, e encoding.Encoding) string {
		text, err := e.NewEncoder().String(`<?xml version="1.0" encoding="` + name + `"?>` + clean)
		if err != nil {
			t.Fatal(err)
		}
		return text
	}
	want, err := convert("x", []byte(clean))
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"byte order mark":           "\ufeff" + `<?xml version="1.0"?>` + clean,
		"CRLF":                      strings.ReplaceAll(clean, "\n", "\r\n"),
		"Shift_JIS":                 encoded("Shift_JIS", japanese.ShiftJIS),
		"EUC-JP":                    encoded("euc-jp", japanese.EUCJP),
		"UTF-16":                    encoded("UTF-16", unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)),
		"Shift_JIS only in comment": strings.Replace(clean, "表の弾", "\x95\x5c\x82\xcc", 1),
		"namespace":                 strings.Replace(clean, "<bulletml>", `<bulletml xmlns="urn:bulletml" type="vertical">`, 1),
		"DOCTYPE":                   `<!DOCTYPE bulletml SYSTEM "no/such.dtd" [<!ENTITY e "x">]>` + clean,
		"letter case of a type":     strings.Replace(clean, "'aim'", "' Aim'", 1),
	} {
		got, err := convert("x", []byte(text))
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", name, err, diff)
		}
	}
}

func TestAFileNameStaysText(t *testing.T) {
	converted, err := convert("a\"\nerror('ran')\\\xff.xml", []byte("<bulletml>"+top(shot("1"))+"</bulletml>"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := load(converted); err != nil || bytes.Contains(converted.Files["pattern.lua"], []byte("\nerror")) {
		t.Errorf("%v\n%s", err, converted.Files["pattern.lua"])
	}
}

// A pattern may ask for too much, or for a number that is not finite.
var excessive = regexp.MustCompile("limit|infinite|NaN")

// FuzzConvert checks that a file gets a message with its place, or else a stage that loads and starts.
func FuzzConvert(f *testing.F) {
	for _, c := range cases(f, "messages.txtar") {
		f.Add(c.Data)
	}
	for _, c := range cases(f, "patterns.txtar") {
		f.Add(c.Data)
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		converted, err := convert("x", source)
		if err != nil {
			if len(diag.All(err)) == 0 {
				t.Fatalf("%v has no place", err)
			}
			return
		}
		s, err := load(converted)
		if err != nil {
			t.Fatal(err)
		}
		run, err := s.Start(stage.Options{})
		if err == nil {
			err = run.Step(0)
		}
		if err != nil && !excessive.MatchString(err.Error()) {
			t.Fatalf("%v\n%s", err, converted.Files["pattern.lua"])
		}
	})
}
