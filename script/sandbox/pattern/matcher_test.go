package pattern

import (
	"strings"
	"testing"
)

// The sandbox's tests compare matches with Lua 5.1. These cover what Lua has no counterpart for.

func TestSearchGivesUpWithItsBudget(t *testing.T) {
	budget := 1000
	m := Matcher{Subject: strings.Repeat("a", 50), Pattern: strings.Repeat("a*", 50) + "b", Budget: &budget}
	if found, err := m.Find(0); found || err != nil || budget >= 0 || budget < -10 {
		t.Errorf("got %v, %v, with a budget of %d left", found, err, budget)
	}
}

func TestDepthIsBounded(t *testing.T) {
	budget := 1000
	m := Matcher{Subject: strings.Repeat("a", 300), Pattern: strings.Repeat("a?", 300), Budget: &budget}
	if _, err := m.Find(0); err == nil || err.Error() != "pattern too complex" {
		t.Errorf("got %v", err)
	}
}

func FuzzFind(f *testing.F) {
	for _, pattern := range []string{"b c", "^(%a+)%s*()(.-)$", "%b()", "%f[%w][^]a-c%d]?(.)%1"} {
		f.Add("ab c(d)xyy", pattern)
	}
	f.Fuzz(func(t *testing.T, subject, pattern string) {
		budget := 100_000
		m := Matcher{Subject: subject, Pattern: pattern, Budget: &budget}
		if found, _ := m.Find(0); found {
			for _, c := range append(m.Captures, Capture{m.Start, m.End}) {
				if c.Start < m.Start || c.End > m.End || m.End > len(subject) || c.End < c.Start && c.End != Position {
					t.Errorf("capture %v of the match from %d to %d", c, m.Start, m.End)
				}
			}
		}
		found, want := m.FindPlain(0), strings.Index(subject, pattern)
		if budget >= 0 && (found != (want >= 0) || found && m.Start != want) {
			t.Errorf("a plain search gave %v at %d, want %d", found, m.Start, want)
		}
	})
}
