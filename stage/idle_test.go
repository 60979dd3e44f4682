package stage_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"stagerun/stage"
)

// A copy that is carried over to other idle stretches is the run that they would have given, and its recording verifies.
func TestIdleStretches(t *testing.T) {
	// The laser lies on the player for many ticks, which counts as one hit while it is invincible.
	for name, shot := range map[string]string{
		"bullet": "bullet {}:fire(player.x, player.y + 40, 4, -90)",
		"laser":  "laser { warning = 5, life = 60 }:fire(player.x, player.y + 40, 0, -90)",
	} {
		t.Run(name, func(t *testing.T) { tryIdleStretches(t, "return function() while true do "+shot+" wait(90) end end") })
	}
}

func tryIdleStretches(t *testing.T, pattern string) {
	s := load(t, map[string]string{"stage.toml": "[[event]]\npattern = 'p.lua'", "p.lua": pattern})
	const end = 600
	play := func(run *stage.Run, until int) *stage.Run {
		for run.Tick() < until && !run.Done() {
			if err := run.Step(0); err != nil {
				t.Fatal(err)
			}
		}
		return run
	}
	random, carried, results := rand.New(rand.NewPCG(1, 2)), 0, map[stage.Hash]bool{}
	for range 600 {
		before := stage.Idle{}.From(0).Before(random.IntN(end))
		after := stage.Options{Idle: before.Before(random.IntN(end)).From(random.IntN(end))}
		var file bytes.Buffer
		fresh := start(t, s, after)
		// A recording that starts late leaves out the stretches that have made no difference.
		fresh.KeepHashes()
		if err := play(fresh, random.IntN(end)).Record(&file); err != nil {
			t.Fatal(err)
		}
		want := play(fresh, end).Result()
		results[want.Hash] = true
		if clone, ok := play(start(t, s, stage.Options{Idle: before}), 1+random.IntN(end)).CloneOnto(s, after); ok {
			if carried++; play(clone, end).Result() != want {
				t.Fatalf("from %v to %v: got %+v, want %+v", before, after.Idle, clone.Result(), want)
			}
		}
		if err := fresh.EndRecording(false); err != nil {
			t.Fatal(err)
		}
		replay, err := stage.ReadReplay(&file, "idle.replay")
		if err == nil {
			_, err = replay.Verify(stage.Options{}, nil)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if carried < 100 || carried > 540 || len(results) < 5 {
		t.Errorf("%d copies were carried over, with %d results", carried, len(results))
	}
	if _, err := s.Start(stage.Options{Idle: stage.Idle{{From: 5, Until: 9}, {From: 2, Until: 3}}}); err == nil {
		t.Error("stretches out of order were accepted")
	}
}
