package diag

import "testing"

func TestWording(t *testing.T) {
	known := []string{"accel", "life", "up", "turn"}
	for _, c := range [][2]string{
		{Suggest("acel", known), ` (did you mean "accel"?)`},
		{Suggest("LFIE", known), ` (did you mean "life"?)`},
		{Suggest("jump", known), ""},
		{Suggest("velocity", known), ""},
		{Plain("é\x1b[2J\n\u202e\xff"), `é\x1b[2J\n\u202e\xff`},
		{PlainLines("a\tb\n\r"), "a\tb\n\\r"},
		{Clock(3750), "1:02.50"},
		{Clock(59), "0:00.98"},
		{(&Error{Path: "a.lua", Line: 3, Message: "no", Notes: []string{"here"}}).Error(), "a.lua:3: no\n  here"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
