package analyze

import (
	"bytes"
	"flag"
	"io"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"stagerun/stage"
)

var clears = flag.Int("clears", 0, "repair this many clears of the whole showcase after each balance edit, and log what was kept")

// balanceEdits is small edits to the showcase. Each has the event or phase in which a quick test meets it.
var balanceEdits = []struct{ from, file, before, after string }{
	{"lanterns", "stagerun/lanterns.lua", "speed = 1.4", "speed = 1.55"},
	{"galleon", "stagerun/galleon.lua", "health = 360", "health = 400"},
	{"First Frost", "showcase.toml", "health = 850", "health = 780"},
	{"Six-Sided Winter", "stagerun/snowflake.lua", "wait(50)", "wait(42)"},
	{"festival", "showcase.toml", `delay = "1s"`, `delay = "1.5s"`},
	{"Winding Petals", "stagerun/spiral.lua", "max_speed = 2.2", "max_speed = 2.4"},
	{"Pruning Shears", "stagerun/pincer.lua", "difficulty(35, 21, 17, 15)", "difficulty(35, 19, 17, 15)"},
	{"Midnight Orrery", "stagerun/orrery.lua", "turn = 1.2", "turn = 1.35"},
	{"The Last Rose", "stagerun/rose.lua", "difficulty(60, 90, 120, 150)", "difficulty(60, 100, 120, 150)"},
	{"The Last Rose", "showcase.toml", "health = 1800", "health = 2000"},
}

func recordInputs(t testing.TB, s *stage.Stage, options stage.Options, inputs []stage.Keys) *stage.Replay {
	t.Helper()
	var file bytes.Buffer
	run, err := s.Start(options)
	if err == nil {
		err = run.Record(&file)
	}
	for i := 0; err == nil && i < len(inputs); i++ {
		err = run.Step(inputs[i])
	}
	if err != nil || run.EndRecording(false) != nil {
		t.Fatal("not recorded: ", err)
	}
	recorded, err := stage.ReadReplay(&file, "test.replay")
	if err != nil {
		t.Fatal(err)
	}
	return recorded
}

// recordWay records a way through some ticks of a stage, or with 0 through all of it.
func recordWay(t testing.TB, s *stage.Stage, options stage.Options, ticks int) *stage.Replay {
	t.Helper()
	run, err := s.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	length, _ := measureLength(run, ticks)
	inputs, err := (&search{length: length, budget: usualBudget, progress: func(int) {}}).find(run)
	recorded := recordInputs(t, s, options, inputs)
	if err != nil || recorded.Info().End.Hits > 0 {
		t.Fatal("no way found: ", err)
	}
	return recorded
}

func objections(t testing.TB, recorded *stage.Replay, s *stage.Stage, inputs []stage.Keys) []string {
	t.Helper()
	revision, err := recorded.ReviseWith(s, inputs, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	return revision.Objections
}

func edited(t testing.TB, recorded *stage.Replay, file, before, after string) *stage.Stage {
	t.Helper()
	files := fstest.MapFS{}
	for name, data := range recorded.Sources() {
		files[name] = &fstest.MapFile{Data: data}
	}
	text := string(files[file].Data)
	if !strings.Contains(text, before) {
		t.Fatalf("%s has no %q", file, before)
	}
	files[file].Data = []byte(strings.Replace(text, before, after, 1))
	// The edited copy of a bundled pattern needs a path of its own.
	entry := recorded.Info().Entry
	for name, file := range recorded.Sources() {
		if own, isBundled := strings.CutPrefix(name, "stagerun/"); isBundled && len(file) > 0 {
			files[own] = files[name]
		}
	}
	files[entry].Data = bytes.ReplaceAll(files[entry].Data, []byte(`"stagerun/`), []byte(`"`))
	s, err := stage.LoadFS(files, entry)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestShowcaseIsRepairedAfterBalanceEdits(t *testing.T) {
	showcase, err := stage.Load("showcase")
	if err != nil {
		t.Fatal(err)
	}
	var whole []*stage.Replay
	for seed := range uint64(*clears) {
		whole = append(whole, recordWay(t, showcase, stage.Options{Seed: &seed}, 0))
	}
	broken, repaired, kept, given := 0, 0, 0, 0
	for _, edit := range balanceEdits {
		set := whole
		if set == nil {
			set = append(set, recordWay(t, showcase, stage.Options{From: edit.from}, 10*stage.TicksPerSecond))
		}
		for seed, recorded := range set {
			s := edited(t, recorded, edit.file, edit.before, edit.after)
			if len(objections(t, recorded, s, recorded.Inputs())) == 0 {
				t.Logf("%s, seed %d: the inputs still work", edit.after, seed)
				continue
			}
			started := time.Now()
			found, err := Repair(recorded, s, func(int) {})
			if err != nil {
				t.Fatal(err)
			}
			left := objections(t, recorded, s, found.Inputs)
			t.Logf("%s, seed %d: kept %d of %d in %.1f s %s %v", edit.after, seed, found.Ticks, found.Of, time.Since(started).Seconds(), found.Obstacle, left)
			if broken++; len(left) == 0 {
				repaired, kept, given = repaired+1, kept+found.Ticks, given+found.Of
			}
		}
	}
	t.Logf("%d of %d broken runs were repaired, with %d%% of their inputs kept", repaired, broken, 100*kept/max(given, 1))
	if broken < 3 || 100*repaired < 95*broken || 2*kept < given {
		t.Error("too few were broken or repaired, or too little was kept")
	}
}
