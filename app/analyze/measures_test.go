package analyze

import (
	"slices"
	"testing"

	"stagerun/internal/detmath"
	"stagerun/sim"
	"stagerun/stage"
)

func TestMeasuresOfAKnownWay(t *testing.T) {
	// A bullet passes 15 to the right of the start, and then a wall closes off all that is above the player.
	s := pattern(t, "", `bullet {}:fire(15, -100, 4, 270) wait(59) laser { warning = 0, grow = 0, life = 31 }:fire(-300, -150, 0, 0)`)
	inputs := make([]stage.Keys, 120)
	inputs[100], inputs[110] = stage.Left, stage.Shoot|stage.Focus
	seed := uint64(0)
	way, err := (&trial{stage: s, options: stage.Options{Seed: &seed}}).survey(inputs[:90])
	if err != nil {
		t.Fatal(err)
	}
	if way.Clearance != 10 || way.ClosestTick != 19 || way.KeyChanges != 0 || way.PeakBullets != 1 {
		t.Errorf("%+v at tick %d", way.Measures, way.ClosestTick)
	}
	// The laser leaves the bottom 69 units of the 168 that are in reach, where the reach is widest.
	if room := way.Room; len(room) != 3 || room[0] < 0.9 || room[2] < 0.4 || room[2] > 0.6 {
		t.Errorf("room %v", room)
	}
	way, err = (&trial{stage: pattern(t, "", "wait(500)"), options: stage.Options{Seed: &seed}}).survey(inputs)
	if want := (Measures{Clearance: FarClearance, KeyChanges: 1, LeastRoom: 1, MeanRoom: 1}); err != nil || way.Measures != want {
		t.Errorf("%+v, %v", way.Measures, err)
	}
}

// A frame must see a hit in just the steps in which the engine does, for every sort of hazard.
func TestFrameAgreesWithTheEngine(t *testing.T) {
	for name, fire := range map[string]string{
		"bullets":  `bullet { radius = random(1, 60), life = 9, delay = 2, turn = 3, accel_y = 1 }:ring(x, y, random(0, 30), a, 3)`,
		"straight": `laser { warning = 3, grow = 4, life = 12, turn = 7, length = 200 }:fire(x, y, 2, a)`,
		"loose":    `laser { form = "loose", life = 25, edge = "bounce" }:ring(x, y, 12, a, 3)`,
		"curvy":    `laser { form = "curvy", life = 25, turn = 9 }:ring(x, y, 8, a, 3)`,
		"enemies":  `enemy { polygon = { { -50, 0 }, { 50, 0 }, { 0, -9 } }, life = 20 }:spawn(x, y, 15, a)`,
	} {
		s := pattern(t, "[field]\nwidth = 200\nheight = 200\n[player]\nlives = 1000000\ninvulnerable = 0\ndeathbomb = 0",
			"while true do local x, y, a = random(-99, 99), random(-99, 99), random(0, 360) "+fire+" wait(5) end")
		run, err := s.Start(stage.Options{})
		if err != nil {
			t.Fatal(err)
		}
		w, random := run.World(), detmath.NewStream(1, name, 0)
		var f frame
		for range 3000 {
			before, shadow, within := w.Player, newShadow(run), around(w.Player.Position, 8)
			if err := shadow.step(moves[random.Below(uint64(len(moves)))], &f, within); err != nil {
				t.Fatal(err)
			}
			f.index(within, w.Settings.HitRadius)
			gap, _ := f.gap(before.Position, w.Player.Position, 4)
			if hit := w.Player.Hits > before.Hits; hit != (gap == 0) && before.Invulnerable == 0 {
				t.Fatalf("%s, tick %d: hit %v, but the gap is %v", name, w.Tick, hit, gap)
			}
		}
		if w.Player.Hits < 20 {
			t.Errorf("%s: only %d hits", name, w.Player.Hits)
		}
	}
}

func TestPlanEndsWhereThePlayerWould(t *testing.T) {
	run, err := pattern(t, "", `enemy { wall = true, radius = 30 }:spawn(-60, -170) wait(999)`).Start(stage.Options{})
	if err != nil || run.Step(0) != nil {
		t.Fatal(err)
	}
	var p planner
	for _, post := range []sim.Vec{{X: -130, Y: -170}, {X: 300, Y: 300}} {
		for _, keys := range p.plan(run.World(), &tactic{roams: true, post: post}, nil, 120, look).moves {
			_ = run.Step(keys)
		}
		if at := run.World().Player.Position; at != p.beam.ends[0].at || abs(at.X-clamp(post.X, -192, 192)) > 40 {
			t.Errorf("for %v the plan ends at %v, and the player at %v", post, p.beam.ends[0].at, at)
		}
	}
}

func TestSeries(t *testing.T) {
	values := []float32{5, 3, 8, 1, 9, 2, 7, 4, 6, 0, 11}
	s := newSeries(values)
	for from := range values {
		sum := float32(0)
		for to := from + 1; to <= len(values); to++ {
			if sum += values[to-1]; s.least(from, to) != slices.Min(values[from:to]) || s.mean(from, to) != sum/float32(to-from) {
				t.Errorf("%d to %d: least %v, mean %v", from, to, s.least(from, to), s.mean(from, to))
			}
		}
	}
}
