package stage_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"stagerun/stage"
)

func TestSectionsAreThoseThatPracticeTakes(t *testing.T) {
	s, err := stage.LoadFS(fstest.MapFS{
		"p.lua": {Data: []byte("return function() wait(5) end")},
		"stage.toml": {Data: []byte(`duration = 100
event = [
  { name = "first", pattern = "p.lua" },
  { name = "hard only", after = "first", pattern = "p.lua", difficulties = ["hard"] },
  { name = "too late", at = 100, pattern = "p.lua" },
  { name = "fight", at = 99, difficulties = ["easy", "hard"], boss = { title = "Moth" }, phase = [
    { name = "one", pattern = "p.lua", duration = 5 },
    { name = "two", pattern = "p.lua", duration = 5, difficulties = ["hard"] },
  ] },
]`)},
	}, "stage.toml")
	if err != nil {
		t.Fatal(err)
	}
	for _, difficulty := range []string{"", "easy", "hard", "unknown"} {
		var listed, taken []string
		for _, section := range s.Sections(difficulty) {
			listed = append(listed, section.Name)
		}
		for _, name := range []string{"first", "hard only", "too late", "fight", "one", "two"} {
			if _, err := s.Start(stage.Options{Difficulty: difficulty, From: name}); err == nil {
				taken = append(taken, name)
			}
		}
		if !slices.Equal(listed, taken) {
			t.Errorf("on %q it lists %q, and practice takes %q", difficulty, listed, taken)
		}
	}
	want := []stage.Section{{Name: "first"}, {Name: "fight", Boss: "Moth"}, {Name: "one", Boss: "Moth", IsPhase: true}}
	if got := s.Sections("easy"); !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
}
