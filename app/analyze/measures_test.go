package analyze

import (
	"cmp"
	"slices"
	"testing"

	"stagerun/app/analyze/geometry"
	"stagerun/internal/detmath"
	"stagerun/stage"
)

func TestMeasuresOfAKnownWay(t *testing.T) {
	// A bullet passes 15 to the right of the start, and then a wall closes off all that is above the player.
	s := pattern(t, "", `bullet {}:fire(15, -100, 4, 270) wait(59) laser { warning = 0, grow = 0, life = 31 }:fire(-300, -150, 0, 0)`)
	inputs := make([]stage.Keys, 120)
	inputs[100], inputs[110] = stage.Left, stage.Shoot|stage.Focus
	way, err := measureWay(start(t, s), "", inputs[:90], length{})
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
	way, err = measureWay(start(t, pattern(t, "", "wait(500)")), "", inputs, length{})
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
		"changes":  `bullet { radius = 0, length = 30, life = 12, harmless = true }:ring(x, y, 3, a, 3):change({ radius = 30, harmless = false }, 8)`,
		"paths":    `laser { warning = 2, life = 9, path = function(b) return 150 * b.along, 30 * sin(b.age * 9 + 300 * b.along) end }:fire(x, y, 0, a)`,
		"control": `bullet { radius = 15, life = 9 }:ring(x, y, 8, a, 3) on_graze(function() player:teleport(y, x) end) wait()
			player:teleport(-x, y) wait() player:push(x / 3, y / 3) player:scale_speed(-2, 2) wait(3) player:freeze(1)`,
		"time":    `bullet { radius = 25, life = 9 }:ring(x, y, 8, a, 3) enemy { wall = true, radius = 40, life = 8 }:spawn(y, x, 5, a) wait(2) stop_time(3)`,
		"enemies": `enemy { polygon = { { -50, 0 }, { 50, 0 }, { 0, -9 } }, life = 20 }:spawn(x, y, 15, a)`,
	} {
		s := pattern(t, "[field]\nwidth = 200\nheight = 200\n[player]\nlives = 1000000\ninvulnerable = 0\ndeathbomb = 0",
			"while true do local x, y, a = random(-99, 99), random(-99, 99), random(0, 360) "+fire+" wait(5) end")
		run, random := meteredRun{Run: start(t, s)}, detmath.NewStream(1, name, 0)
		var f geometry.Frame
		reach := cmp.Or(map[string]float32{"control": 200, "time": 200}[name], 8)
		for range 3000 {
			before, hits, move := run.Player(), run.Result().Hits, moves[random.Below(uint64(len(moves)))]
			from := before.Position()
			if err := run.see(move, &f.Hazards, stage.Rect{Min: from, Max: from}.Grown(reach)); err != nil {
				t.Fatal(err)
			}
			f.Index()
			path, end := f.Path(from, move)
			if at := run.Player().Position(); at != end {
				t.Fatalf("%s, tick %d: the player is at %v, not %v", name, run.Tick(), at, end)
			}
			gap, _ := f.Gap(path.From, path.To, 4)
			if hit := run.Result().Hits > hits; hit != (gap == 0) && before.Invulnerable == 0 {
				t.Fatalf("%s, tick %d: hit %v, but the gap is %v", name, run.Tick(), hit, gap)
			}
		}
		if hits := run.Result().Hits; hits < 20 {
			t.Errorf("%s: only %d hits", name, hits)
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
