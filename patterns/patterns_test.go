package patterns_test

import (
	"bytes"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"stagerun/patterns"
	"stagerun/replay/input"
	"stagerun/stage"
)

const second = 60

func read(t *testing.T, file string) []byte {
	t.Helper()
	source, err := patterns.Files.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return source
}

// play runs a stage for at most some ticks, and gives the marks of the phases' ends.
func play(t *testing.T, name string, options stage.Options, inputs []stage.Keys, ticks int) (stage.Result, []stage.Mark) {
	t.Helper()
	loaded, err := stage.Check(name)
	if err != nil {
		t.Fatal(err)
	}
	run, err := loaded.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	var phases []stage.Mark
	run.OnMark = func(mark stage.Mark) {
		if mark.Kind == stage.PhaseEnded {
			phases = append(phases, mark)
		}
	}
	for run.Tick() < ticks && !run.Done() {
		if err := run.Step(input.At(inputs, run.Tick())); err != nil {
			t.Fatal(err)
		}
	}
	return run.Result(), phases
}

func eachPattern(t *testing.T, test func(t *testing.T, entry patterns.Entry)) {
	t.Helper()
	count := 0
	for _, entry := range patterns.List() {
		if path.Ext(entry.File) == ".lua" {
			count++
			t.Run(entry.Name, func(t *testing.T) { test(t, entry) })
		}
	}
	if count < 16 {
		t.Errorf("there are %d patterns, want at least 16", count)
	}
}

func TestPatternsAreShortAndStandAlone(t *testing.T) {
	eachPattern(t, func(t *testing.T, entry patterns.Entry) {
		source := read(t, entry.File)
		if lines := bytes.Count(source, []byte("\n")); lines >= 50 {
			t.Errorf("%d lines, want under 50", lines)
		}
		if bytes.Contains(source, []byte("require")) {
			t.Error("it requires another file, so it cannot be copied out alone")
		}
	})
}

func TestPatternsFireMoreOnEachDifficulty(t *testing.T) {
	eachPattern(t, func(t *testing.T, entry patterns.Entry) {
		var easier int64
		for _, difficulty := range []string{"easy", "normal", "hard", "lunatic"} {
			result, _ := play(t, patterns.Prefix+entry.Name, stage.Options{Difficulty: difficulty, Invincible: true}, nil, 15*second)
			if result.Spawned <= easier {
				t.Errorf("%d bullets on %s, want more than %d", result.Spawned, difficulty, easier)
			}
			easier = result.Spawned
		}
	})
}

func TestPatternsLeaveNothingBehindWhenCutOff(t *testing.T) {
	eachPattern(t, func(t *testing.T, entry patterns.Entry) {
		file := filepath.Join(t.TempDir(), "stage.toml")
		event := "[[event]]\nduration = '15s'\npattern = '" + patterns.Prefix + entry.File + "'"
		if err := os.WriteFile(file, []byte(event), 0o666); err != nil {
			t.Fatal(err)
		}
		if result, _ := play(t, file, stage.Options{Invincible: true}, nil, 3600); result.Outcome != "cleared" {
			t.Errorf("the field is not clear at tick %d", result.Ticks)
		}
	})
}

func TestGalleryShowsEverything(t *testing.T) {
	gallery, err := os.ReadFile("../docs/gallery.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range patterns.List() {
		if !strings.HasSuffix(entry.Summary, ".") {
			t.Errorf("%s does not start with a comment of one sentence", entry.File)
		}
		for _, want := range []string{"(../patterns/" + entry.File + ")", entry.Summary} {
			if !bytes.Contains(gallery, []byte(want)) {
				t.Errorf("the gallery lacks %q", want)
			}
		}
		if _, err := os.Stat("../docs/images/" + entry.Name + ".png"); err != nil {
			t.Error(err)
		}
	}
}

func TestStoredInputsCaptureTheShowcase(t *testing.T) {
	inputs, err := input.Parse(patterns.ShowcaseInputs, read(t, patterns.ShowcaseInputs))
	if err != nil {
		t.Fatal(err)
	}
	result, phases := play(t, patterns.Prefix+patterns.Showcase, stage.Options{}, inputs, len(inputs))
	if result.Outcome != "cleared" || result.Hits != 0 || len(phases) != 7 {
		t.Errorf("%s with %d hits after %d phases, want cleared with none after 7; docs/images/regenerate.sh makes new inputs",
			result.Outcome, result.Hits, len(phases))
	}
	for _, phase := range phases {
		if !phase.Captured {
			t.Errorf("%q is not captured", phase.Name)
		}
	}
}

func TestStagesEndWithNoKeysHeld(t *testing.T) {
	for _, name := range []string{patterns.Showcase, "voyage"} {
		if result, _ := play(t, patterns.Prefix+name, stage.Options{Invincible: true}, nil, 10*60*second); result.Outcome != "cleared" {
			t.Errorf("%s: %s at tick %d, want cleared", name, result.Outcome, result.Ticks)
		}
	}
}

func TestStoredInputsClearTheVoyage(t *testing.T) {
	for _, difficulty := range []string{"easy", "normal", "hard", "lunatic"} {
		file := "testdata/voyage-" + difficulty + ".inputs"
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		inputs, err := input.Parse(file, text)
		if err != nil {
			t.Fatal(err)
		}
		result, phases := play(t, patterns.Prefix+"voyage", stage.Options{Difficulty: difficulty}, inputs, len(inputs))
		if result.Outcome != "cleared" || result.Hits != 0 || len(phases) != 10 {
			t.Errorf("%s: %s with %d hits after %d phases, want cleared with none after 10; docs/images/regenerate.sh makes new inputs",
				difficulty, result.Outcome, result.Hits, len(phases))
		}
	}
}
