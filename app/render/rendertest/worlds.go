// Package rendertest makes worlds for the tests and benchmarks of drawing.
package rendertest

import (
	"image"

	"stagerun/collision"
	"stagerun/replay/input"
	"stagerun/app/render"
	"stagerun/sim"
)

// Colors is a rainbow.
var Colors = []sim.Color{
	{R: 255, G: 70, B: 100}, {R: 255, G: 150, B: 50}, {R: 255, G: 220, B: 70}, {R: 80, G: 230, B: 130},
	{R: 70, G: 210, B: 255}, {R: 90, G: 120, B: 255}, {R: 190, G: 100, B: 255}, {R: 255, G: 110, B: 200},
}

// Empty is a world with only the player in it.
func Empty() *sim.World {
	return sim.New(sim.Settings{
		Width: 384, Height: 448, Margin: 64, Start: sim.Vec{Y: -176}, Speed: 4, FocusSpeed: 2, HitRadius: 2, GrazeRadius: 16,
		CollectLine: 128, Lives: 3, Bombs: 2, Power: 60, Invincible: true,
	})
}

// Script is a director that acts once in each step.
type Script func(w *sim.World)

// Direct calls the script.
func (s Script) Direct(w *sim.World, moment sim.Moment) error {
	if moment == sim.Act && s != nil {
		s(w)
	}
	return nil
}

// Run steps a world with the same keys held.
func Run(w *sim.World, ticks int, keys input.Keys, script Script) *sim.World {
	for range ticks {
		if err := w.Step(keys, script); err != nil {
			panic(err)
		}
	}
	return w
}

// Kind is a plain bullet that is drawn with a radius. Edits may change it before it is sealed.
func Kind(shape sim.Shape, color sim.Color, radius float32, edits ...func(*sim.Kind)) *sim.Kind {
	kind := sim.DefaultKind()
	kind.Radius, kind.Look = float64(radius/1.5), sim.Look{Color: color, Shape: shape, Size: sim.SizeOf(radius)}
	for _, edit := range edits {
		edit(&kind)
	}
	return kind.Seal()
}

// Ring fires bullets evenly round a circle.
func Ring(w *sim.World, kind *sim.Kind, at sim.Vec, speed, angle float64, count int) {
	formation := sim.Single
	formation.Ring = count
	w.Fire(&sim.Volley{Kind: kind, Position: at, Speed: speed, Angle: angle, Formation: &formation})
}

// Enemy spawns a round enemy that stands still.
func Enemy(w *sim.World, shape sim.Shape, color sim.Color, radius float32, at sim.Vec) sim.ID {
	kind := &sim.EnemyKind{
		Hull: collision.NewCircle(radius), Look: sim.Look{Color: color, Shape: shape, Size: sim.SizeOf(radius)},
		Health: 30, Score: 12340, Drops: [sim.ItemKinds]int{2, 3, 1, 1},
	}
	return w.Spawn(kind, sim.Pose{Position: at}, 0).First
}

// Fight is a boss fight with something of everything.
func Fight() Script {
	boss := sim.Vec{Y: 110}
	turning := func(turn float64) func(*sim.Kind) { return func(k *sim.Kind) { k.Turn = turn } }
	petal, rice := Kind(sim.Petal, Colors[7], 4.5, turning(0.25)), Kind(sim.Rice, Colors[4], 4, turning(-0.25))
	star, bubble := Kind(sim.Star, Colors[2], 6), Kind(sim.Bubble, Colors[5], 16)
	curvy := Kind(sim.Ball, Colors[3], 4.5, turning(0.9), func(k *sim.Kind) { k.Beam, k.Life = &sim.Beam{Form: sim.Curvy, Trail: 45}, 140 })
	straight := Kind(sim.Ball, Colors[6], 7, func(k *sim.Kind) {
		k.Beam, k.Life = &sim.Beam{Length: 520, Warning: 60, Grow: 10}, 130
	})
	return func(w *sim.World) {
		tick := float64(w.Tick)
		switch w.Tick {
		case 0:
			w.BeginFight(Enemy(w, sim.Moth, Colors[6], 26, boss), "Lunar Moth")
			w.BeginPhase(sim.Phase{Name: "Petals on a Night Wind", Left: 2, Health: 1500, Ticks: 2400})
			Enemy(w, sim.Drone, Colors[1], 12, sim.Vec{X: -140, Y: 150})
			Enemy(w, sim.Wisp, Colors[4], 12, sim.Vec{X: 140, Y: 150})
		case 170:
			Enemy(w, sim.Drone, Colors[0], 12, sim.Vec{Y: -20})
		}
		if w.Tick%24 == 0 {
			Ring(w, petal, boss, 1.5, tick*0.3, 24)
			Ring(w, rice, boss, 1.9, -tick*0.3, 24)
		}
		switch w.Tick % 120 {
		case 0:
			Ring(w, straight, sim.Vec{X: 140, Y: 150}, 0, 250, 1)
			Ring(w, bubble, boss, 1.2, tick, 7)
		case 50:
			Ring(w, curvy, boss, 2.6, tick, 5)
		case 80:
			Ring(w, straight, sim.Vec{X: -140, Y: 150}, 0, 290, 1)
			Ring(w, star, boss, 1.1, tick, 18)
		}
	}
}

// Crowd is a world with a number of slow bullets of the default size, all in the field.
func Crowd(count int) *sim.World {
	const perRing, ticks = 50, 20
	shapes := []sim.Shape{sim.Ball, sim.Rice, sim.Arrow, sim.Petal, sim.Crystal}
	w := Run(Empty(), 1, 0, func(w *sim.World) {
		for i := range count / perRing {
			kind := Kind(shapes[i%len(shapes)], Colors[i%len(Colors)], 4.5, func(k *sim.Kind) { k.Drag = 0.3 })
			Ring(w, kind, sim.Vec{}, 80*float64((i+1)*perRing)/float64(count), float64(7*i), perRing)
		}
	})
	return Run(w, ticks, 0, nil)
}

// Scene shows a world with the panel.
func Scene(w *sim.World, size image.Point) *render.Scene {
	layout := render.Design{Panel: true}.Fit(&w.Settings, render.Whole(size))
	return &render.Scene{World: w, Layout: layout, Title: "Night Garden", Difficulty: "Normal"}
}
