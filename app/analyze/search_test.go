package analyze

import (
	"errors"
	"testing"

	"stagerun/app/analyze/geometry"
	"stagerun/stage"
)

func play(t *testing.T, run *stage.Run, inputs []stage.Keys) {
	t.Helper()
	for _, keys := range inputs {
		if err := run.Step(keys); err != nil {
			t.Fatal(err)
		}
	}
}

func planFor(t *testing.T, p *planner, run *stage.Run, goal stage.Vec, ticks int) plan {
	t.Helper()
	found, err := p.plan(request{run: &meteredRun{Run: run}, tactic: &tactic{relocates: true, goal: goal}, ticks: ticks}, wide)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestPlanEndsWhereThePlayerWould(t *testing.T) {
	run := start(t, pattern(t, "", `enemy { wall = true, radius = 30 }:spawn(-60, -170) wait(999)`))
	var p planner
	for _, goal := range []stage.Vec{{X: -130, Y: -170}, {X: 192, Y: 300}} {
		play(t, run, planFor(t, &p, run, goal, 120).moves)
		if at := run.Player().Position(); at != p.beam.ends[0].at || geometry.Abs(at.X-goal.X) > 40 {
			t.Errorf("for %v the plan ends at %v, and the player at %v", goal, p.beam.ends[0].at, at)
		}
	}
}

func TestPlanSeesWhereThePlayerIsPushed(t *testing.T) {
	// In three ticks the wall takes the player through the laser, which is far out of walking distance.
	run := start(t, pattern(t, "", `
		laser { warning = 0, grow = 0, length = 900 }:fire(60, -300, 0, 90)
		enemy { wall = true, capsule = { { 0, -300 }, { 0, 300 } }, radius = 4 }:spawn(-30, 0, 40, 0) wait(99)`))
	if found := planFor(t, &planner{}, run, stage.Vec{}, 4); !found.blocked {
		t.Errorf("%+v", found)
	}
}

func TestHeavyTickNowAndThenIsAnalyzed(t *testing.T) {
	cleared(t, pattern(t, "duration = 30", `for _ = 1, 2e6 do end wait(99)`), Options{})
}

func TestTooMuchIsRefused(t *testing.T) {
	for name, body := range map[string]string{
		"Lua alone": `while true do for _ = 1, 5e6 do end wait() end`,
		"a crowd":   `bullet {}:ring(0, 100, 0, 0, 500001)`,
	} {
		if _, err := Stage(pattern(t, "", body), Options{Seeds: 1}); !errors.Is(err, errTooMuch) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
