package stage_test

import (
	"bytes"
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"stagerun/stage"
)

func TestStoredReplaysVerifyUnderEveryBroadPhase(t *testing.T) {
	paths, _ := filepath.Glob("testdata/replays/*.replay")
	if len(paths) == 0 {
		t.Fatal("no stored replays")
	}
	for _, path := range paths {
		replay, err := stage.OpenReplay(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, broadphase := range []string{"auto", "quadtree", "scan"} {
			if result, err := replay.Verify(stage.Options{Broadphase: broadphase}, nil); err != nil || result.Ticks == 0 {
				t.Errorf("%s under %s, after %d ticks: %v", path, broadphase, result.Ticks, err)
			}
		}
	}
}

// Restoring another speed than the stage's stands in for an engine whose default has changed since the recording.
func TestAReplayKeepsTheValuesThatItWasMadeWith(t *testing.T) {
	replay := record(ringStage("2"))
	replay.SetRecordedValue("player.focus_speed", 3)
	run, err := replay.Start()
	if err != nil {
		t.Fatal(err)
	}
	if err := play(run, replay.Inputs(), 10); err != nil || run.Player().X != -30 {
		t.Errorf("%v; the player is at %v", err, run.Player().X)
	}
}

// These were recorded under rules 1, and each met a fault that has since been repaired.
func TestRepairedReplaysNameTheRulesAndMigrate(t *testing.T) {
	paths, _ := filepath.Glob("testdata/repaired/*.replay")
	if len(paths) == 0 {
		t.Fatal("no repaired replays")
	}
	for _, path := range paths {
		old, err := stage.OpenReplay(path)
		if err != nil || old.Damage() != nil {
			t.Fatal(path, err)
		}
		var desync *stage.Desync
		if _, err := old.Verify(stage.Options{}, nil); !errors.As(err, &desync) || !desync.RulesChanged {
			t.Errorf("%s: %v", path, err)
		}
		own, _ := old.Stage()
		var migrated bytes.Buffer
		if _, err := old.Update(own, &migrated); err != nil {
			t.Fatal(path, err)
		}
		renewed, err := stage.ReadReplay(&migrated, path)
		if err == nil {
			_, err = renewed.Verify(stage.Options{}, nil)
		}
		if err != nil {
			t.Errorf("%s, migrated: %v", path, err)
		}
	}
}

func TestAFaultIsReportedInTheFileOfItsFormula(t *testing.T) {
	const pattern = `local b = bullet { values = { "v" }, steer = function(b) return 1 / b.v, 0 end }
		return function(args) b:fire(0, 0, 1, 0, args.v) end`
	s := load(t, map[string]string{
		"stage.toml": "[[event]]\npattern = 'a.lua'\nargs = { v = 1 }\n[[event]]\npattern = 'b.lua'\nargs = { v = 0 }", "a.lua": pattern, "b.lua": pattern,
	})
	if err := play(start(t, s, stage.Options{}), nil, 5); err == nil || !strings.HasPrefix(err.Error(), "b.lua:1: ") {
		t.Error(err)
	}
}

func TestVerifyTellsOfEachSecondOrEachTick(t *testing.T) {
	replay, err := stage.OpenReplay("testdata/replays/imported.replay")
	if err != nil {
		t.Fatal(err)
	}
	var seconds, ticks []int
	_, err = replay.Verify(stage.Options{}, func(tick int) { seconds = append(seconds, tick) })
	_, stepsErr := replay.VerifyInSteps(func(tick int) { ticks = append(ticks, tick) })
	if err != nil || stepsErr != nil || len(ticks) != 600 || len(seconds) != 10 || seconds[0] != stage.TicksPerSecond {
		t.Errorf("%v, %v: told of %d ticks, and of the seconds %v", err, stepsErr, len(ticks), seconds)
	}
}
