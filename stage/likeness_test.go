package stage

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"stagerun/patterns"
	"stagerun/timeline"
)

// The bundled patterns share an author and a style, so they are hard to tell apart.
func TestPatternsResembleOnlyTheirOwnEdits(t *testing.T) {
	load := func(source string) *Stage {
		return &Stage{timeline: timeline.Single("main.lua"), files: map[string][]byte{"main.lua": []byte(source)}}
	}
	names, _ := fs.Glob(patterns.Files, "*.lua")
	sources := map[string]string{}
	for _, name := range names {
		source, _ := fs.ReadFile(patterns.Files, name)
		sources[name] = string(source)
	}
	if len(sources) < 20 {
		t.Fatalf("only %d patterns", len(sources))
	}
	for name, source := range sources {
		for edit, edited := range map[string]string{
			"many of its numbers": regexp.MustCompile(`\b[1-2]\d*`).ReplaceAllString(source, "${0}7"),
			"its line ends":       strings.ReplaceAll(source, "\n", " -- note\r\n"),
			"much more code":      source + sources["rose.lua"] + sources["loom.lua"],
		} {
			if load(edited).likenessTo(load(source)) != surelySame {
				t.Errorf("%s is another stage after an edit to %s", name, edit)
			}
		}
		for otherName, other := range sources {
			if name != otherName && load(other).likenessTo(load(source)) != otherStage {
				t.Errorf("%s passes for %s", otherName, name)
			}
		}
	}
}

func TestSameStage(t *testing.T) {
	event := func(name, pattern string) string {
		return "[[event]]\nname = '" + name + "'\npattern = '" + patterns.Prefix + pattern + ".lua'\n"
	}
	load := func(text string) *Stage {
		// Windows reports a file in OneDrive as irregular.
		s, err := LoadFS(fstest.MapFS{"stage.toml": {Data: []byte(text), Mode: fs.ModeIrregular}}, "stage.toml")
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	events := event("opening", "spiral") + event("rain", "downpour")
	first := load("title = 'One'\n" + events)
	for text, want := range map[string]likeness{
		"title = 'one'\n" + events:                                              surelySame,
		"title = 'One'\n" + events + "args = { rate = 3 }\n":                    probablySame,
		"title = 'Two'\n" + events + "args = { rate = 3 }\n":                    otherStage,
		"title = 'Two'\n" + events + event("more", "loom"):                      probablySame,
		"title = 'One'\n" + event("a", "spiral") + event("b", "downpour"):       probablySame,
		"title = 'One'\n" + event("opening", "spiral") + event("rain", "frost"): probablySame,
		"title = 'One'\n" + event("opening", "loom") + event("rain", "frost"):   otherStage,
		"title = 'Two'\n" + event("opening", "loom") + event("rain", "frost"):   otherStage,
		"title = 'Two'\n" + event("a", "spiral") + event("b", "frost"):          otherStage,
		"title = 'One'\n" + event("a", "loom") + event("b", "frost"):            otherStage,
	} {
		if got := load(text).likenessTo(first); got != want {
			t.Errorf("got %v for\n%s", got, text)
		}
	}
}
