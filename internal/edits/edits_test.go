package edits

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

func between(name, old, now string) *Set {
	return Between(Version{name, map[string][]byte{name: []byte(old)}}, Version{name, map[string][]byte{name: []byte(now)}})
}

func TestHunks(t *testing.T) {
	for _, c := range []struct{ name, old, now, want string }{
		{"a.lua", "f(1)\ng(2)\n", "\ufefff(1)\r\ng(2)\r\n", "1 layout"},
		{"a.lua", "f(1)\ng(2)\n", "\ufefff(1)\r\n-- new\r\ng(3)\r\n", "3 changed; 2 comment"},
		{"a.lua", "f('--', 1)\n", "--[==[\n]] f(2)\n]==]\nf('--', 1)\n", "1 comment"},
		{"a.lua", "if a then f(1) end\n", "if a then\n  f(2)\nend\n", "2 changed"},
		{"a.lua", "local a = 1\nf(a)\ng(a)\n", "local b = 1\nf(b + 1)\ng(b)\n", "1 changed; 2 changed"},
		{"a.lua", "f(1)\ng(2)\nh(3)\n", "f(1)\n-- why\n-- g(2)\nh(3)\n", "3 removed; 2 comment"},
		{"a.lua", "a()\nb()\nc()\n", "c()\na()\nb()\n", "1 moved"},
		{"a.lua", "t = {\n  a = 1\n}\n", "t = {\n  a = 1,\n  b = 2\n}\n", "3 changed"},
		{"a.toml", "[[event]]\nname = 'a#'\n", "[[event]]\nname = 'b'\nat = 1\n[[event]]\nname = 'a#'\n", "1 added"},
		{"a.png", "a", "b", "1 file changed"},
	} {
		s := between(c.name, c.old, c.now)
		var got []string
		for edit := range s.Len() {
			h := s.Hunks([]int{edit})[0]
			got = append(got, fmt.Sprint(h.Line, " ", h.Kind))
		}
		if strings.Join(got, "; ") != c.want {
			t.Errorf("%q to %q: got %q, want %q", c.old, c.now, got, c.want)
		}
	}
}

// The merged pieces must give each version's tokens, whatever the bytes.
func FuzzMerge(f *testing.F) {
	f.Add("local a = 1\nf(a)\nfunction g(x)\n h(x)\nend", "function g(y)\n h(y, b)\nend\nlocal b = 1 --[[ c", true)
	f.Add("[a]\nb = '''x\n'''\nc = [1,\n2]", "c = [1]\n[[a]] # d\nb = \"", false)
	f.Add("", "\xff\r", true)
	f.Fuzz(func(t *testing.T, old, now string, isLua bool) {
		m := merger{Set: &Set{}, old: scan([]byte(old), isLua), now: scan([]byte(now), isLua)}
		pieces := m.merge()
		for side, c := range []*code{m.old, m.now} {
			var want strings.Builder
			for _, s := range c.statements {
				for _, token := range s.tokens {
					want.WriteString(token.text + " ")
				}
				want.WriteString("\n ")
			}
			if got := string(render(pieces, slices.Repeat([]bool{side == 1}, m.Len()))); got != want.String() {
				t.Errorf("side %d: got %q, want %q", side, got, want.String())
			}
		}
	})
}

func TestShrinkDropsEditsThatOnlyNeedEachOther(t *testing.T) {
	got := Shrink([]int{0, 1, 2, 3, 4, 5, 6, 7, 8}, func(part []int) bool {
		has := func(edit int) bool { return slices.Contains(part, edit) }
		return has(2) && has(6) && has(0) == has(8) && has(3) == has(7)
	})
	if !slices.Equal(got, []int{2, 6}) {
		t.Error(got)
	}
}
