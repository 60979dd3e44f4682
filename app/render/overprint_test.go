package render_test

import (
	"image"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/patterns"
	"stagerun/replay/input"
	"stagerun/sim/scene"
	"stagerun/stage"
)

var frameSizes = []image.Point{{480, 400}, {1280, 800}, {520, 1000}, {1170, 2532}, {320, 240}}

// checkLabels draws at a size, and wants no text on other text or outside the frame.
func checkLabels(t *testing.T, list *render.List, d *render.Drawing, size image.Point) bool {
	t.Helper()
	d.Layout = render.Design{Panel: true, Footer: 40}.Fit(&d.Scene.Settings, render.Whole(size))
	list.Reset(size)
	list.Draw(d)
	faults := rendertest.Overprints(list)
	for _, label := range list.Labels() {
		// An announcement slides in from outside the field.
		if ink := rendertest.Ink(label); !ink.In(image.Rectangle{Max: size}) && !d.Scene.Show.Announced {
			faults = append(faults, label.Text+" leaves the frame")
		}
	}
	if len(faults) > 0 {
		t.Errorf("tick %d at %v:\n%s", d.Scene.Tick, size, strings.Join(faults, "\n"))
	}
	return len(faults) == 0
}

func TestNoLabelOverprintsInTheBundledStages(t *testing.T) {
	lists := make([]render.List, len(frameSizes))
	for _, entry := range patterns.List() {
		t.Run(entry.Name, func(t *testing.T) {
			s, err := stage.Load(entry.Name)
			if err != nil {
				t.Fatal(err)
			}
			run, err := s.Start(stage.Options{Invincible: true})
			if err != nil {
				t.Fatal(err)
			}
			d, turn := &render.Drawing{Title: s.Title(), Difficulty: "Normal"}, 0
			check := func(shown *scene.Scene) {
				turn++
				d.Scene, d.Overlays = shown, render.Overlays(turn%4*2)
				if i := turn % len(frameSizes); !checkLabels(t, &lists[i], d, frameSizes[i]) {
					t.FailNow()
				}
			}
			// A pattern has no words of its own, so its start is enough.
			for isStage := strings.HasSuffix(entry.File, ".toml"); !run.Done() && (isStage || run.Tick() < 200); {
				if rendertest.Step(run, 1, input.Shoot).Tick()%47 == 0 {
					check(run.Scene(d.Scene))
				}
			}
			if run.Done() {
				epilogue := run.Epilogue()
				for tick := 1; tick < stage.EndingTicks; tick += 3 {
					check(epilogue.Scene(tick, d.Scene))
				}
			}
		})
	}
}

func oneOf[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// crowdedDrawing has a random choice of every kind of text at once, at its extremes.
func crowdedDrawing(run *stage.Run, random *rand.Rand) *render.Drawing {
	words := func() string {
		text := oneOf(random, "Moth", "Wg jQ (Å) ", "W", "月の蛾、夜風に舞う花びら", "فراشة القمر ", "one\ntwo ")
		return strings.Repeat(text, oneOf(random, 1, 3, 25))
	}
	count := func() int { return oneOf(random, 0, 3, 7, 99, 1_234_567) }
	s := run.Scene(nil)
	age := func() int { return s.Tick - oneOf(random, 0, 6, 40, 104, 1000) }
	score := func() int64 { return oneOf[int64](random, 0, 12_340, math.MaxInt64) }
	size := oneOf(random, [2]float32{384, 448}, [2]float32{384, 448}, [2]float32{16, 9000}, [2]float32{800, 450}, [2]float32{5000, 300})
	s.Settings.Width, s.Settings.Height = size[0], size[1]
	player := &s.Player
	player.Score, player.Lives, player.Bombs, player.Grazes, player.Hits, player.Power = score(), min(count(), 999), min(count(), 999), count(), count(), scene.MaxPower
	s.Census.Bullets, s.Census.Lasers, s.Counters.Queries, s.Counters.Candidates = count(), count(), count(), count()
	s.Boss.Title, s.Boss.Started = words(), age()
	s.Boss.Phase = scene.Phase{Name: words(), Left: count(), Health: 1500, Ticks: oneOf(random, 0, 3000, 6_000_000), Bonus: score()}
	s.Show.Announced = random.IntN(2) == 0
	s.Show.Phase = scene.PhaseResult{Name: words(), Ended: age(), Captured: random.IntN(2) == 0, Bonus: score()}
	s.Show.Line = scene.Line{Speaker: oneOf(random, "", words()), Text: words(), Portrait: oneOf(random, 0, scene.FirstSprite), Started: age(), Ticks: 180}
	if random.IntN(3) == 0 {
		s.Show.Ending = &scene.Ending{Tick: s.Tick - scene.SparkTicks - random.IntN(20)}
		for range oneOf(random, 0, 1, 20) {
			s.Show.Ending.Phases = append(s.Show.Ending.Phases, scene.PhaseResult{Name: words(), Captured: true, Bonus: score() / 32})
		}
	}
	return &render.Drawing{
		Scene: s, Title: words(), Difficulty: "Lunatic", Overlays: render.Overlays(random.IntN(8)), Camera: render.Camera{Zoom: oneOf[float32](random, 1, 3)},
		Mouse: &render.Point{X: 200, Y: 200}, FrameRate: 60, Timing: stage.Timing{Scripts: time.Duration(count()) * time.Microsecond},
	}
}

func TestNoLabelOverprintsAtTheExtremes(t *testing.T) {
	run, lists := rendertest.Step(rendertest.Fight(), 1100, 0), make([]render.List, len(frameSizes))
	for seed := range 600 {
		i := seed % len(frameSizes)
		if !checkLabels(t, &lists[i], crowdedDrawing(run, rand.New(rand.NewPCG(uint64(seed), 0))), frameSizes[i]) {
			t.Fatalf("seed %d", seed)
		}
	}
}
