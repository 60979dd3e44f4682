package sandbox

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func readFile(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// Each case comes with what Lua 5.1 prints.
func TestCases(t *testing.T) {
	paths, _ := filepath.Glob("testdata/cases/*.lua")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, want := readFile(t, path), readFile(t, strings.TrimSuffix(path, ".lua")+".out")
			h := newHarness(t)
			if _, err := h.Call(h.load(source)); err != nil || h.out.String() != want {
				t.Errorf("at the top of a file: printed %q, %v; want %q", h.out.String(), err, want)
			}
			h.expectOutput("task(function(...) wait() "+source+"\nend)", strings.TrimSuffix(want, "\n"))
		})
	}
}
