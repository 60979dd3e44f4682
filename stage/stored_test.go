package stage_test

import (
	"path/filepath"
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
	replay.File().Settings.Stage["player.focus_speed"] = 3
	run, err := replay.Start()
	if err != nil {
		t.Fatal(err)
	}
	if err := play(run, replay.Inputs(), 10); err != nil || run.Player().X != -30 {
		t.Errorf("%v; the player is at %v", err, run.Player().X)
	}
}
