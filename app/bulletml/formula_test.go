package bulletml

import (
	"math"
	"strings"
	"testing"
)

func TestFormulasKeepTheirOrder(t *testing.T) {
	for text, want := range map[string]string{
		"1+2*$rank":      "1 + 2 * rank",
		"(1+2)*$rand":    "(1 + 2) * rand()",
		"1-(2-$1)":       "1 - (2 - b.p1)",
		"1+(2+$9)":       "1 + (2 + b.p9)",
		"((8/4))/2":      "8 / 4 / 2",
		"8/(4*2)":        "8 / (4 * 2)",
		"--$1":           "-(-b.p1)",
		"2--3":           "2 - -3",
		"-(1+2)*3":       "-(1 + 2) * 3",
		".5\r\n\t+ 010.": "0.5 + 10",
	} {
		if e, err := parseFormula(text); err != nil || e.String() != want {
			t.Errorf("%q gives %v, %v; want %s", text, e, err, want)
		}
	}
}

func TestBadFormulas(t *testing.T) {
	for text, want := range map[string]string{
		" ": "empty", "1+": "ends too early", "(1": "not closed", "1)": `not ")"`, "+1": `not "+"`, "1e3": `not "e"`,
		"5%2": `not "%"`, "1,5": `not ","`, "1 2": `not "2"`, "1.2.3": "not a number", "$10": "$1 to $9", "$0": "$1 to $9",
		"$Rank": `did you mean "$rank"`, "$rank/(1-1)": "divides by zero", "os.exit()": `not "os"`,
		strings.Repeat("(", 5000): "limit of 200",
	} {
		if _, err := parseFormula(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v; want %s", text, err, want)
		}
	}
}

var asBulletML = strings.NewReplacer("rand()", "$rand", "rank", "$rank", "b.p", "$")

// FuzzFormula checks that the Lua of a formula, which has the same grammar, reads back as the same arithmetic.
func FuzzFormula(f *testing.F) {
	for _, seed := range []string{"1+2*$rank", "-(-$1)/(3-$rand)", "((.5", "7-(2-1)/3*4"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		e, err := parseFormula(text)
		if err != nil {
			return
		}
		lua := e.String()
		if strings.Contains(lua, "--") {
			t.Fatalf("%q starts a comment", lua)
		}
		again, err := parseFormula(asBulletML.Replace(lua))
		if err != nil && strings.Contains(err.Error(), "limit") {
			return
		}
		if err != nil || again.String() != lua || again.size != e.size || again.value != e.value && !math.IsNaN(e.value) {
			t.Fatalf("%q gives %q, which reads back as %v, %v", text, lua, again, err)
		}
	})
}
