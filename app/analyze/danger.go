package analyze

import (
	"math"
	"slices"

	"stagerun/sim"
	"stagerun/stage"
)

// Danger is, for each point of a chart, the ticks of a way in which a player there would have been hit.
type Danger struct {
	chart
	Settings sim.Settings
	ticks    []float32
	// counted is the tick at which each point was last found in danger, so that a crowd counts once.
	counted []int
	// Peak is a high number of ticks, well above the usual, which leaves out the few points where bullets are born.
	Peak float32

	// Path and Bullets are the player's place and the bullets alive, at each tick.
	Path    []sim.Vec
	Bullets []int
}

// MapDanger plays a way again. Where there is too much to look at every tick, one tick stands for several.
func MapDanger(s *stage.Stage, way *Way) (*Danger, error) {
	const mostTests = 120_000_000
	run, err := s.Start(way.Options)
	if err != nil {
		return nil, err
	}
	w, shadow := run.World(), newShadow(run)
	d := &Danger{chart: newChart(&w.Settings), Settings: w.Settings, Path: []sim.Vec{w.Player.Position}, Bullets: []int{0}}
	d.ticks, d.counted = make([]float32, d.size()), make([]int, d.size())
	var f frame
	credit, looked := 0, 0
	for _, keys := range way.Inputs {
		if err := shadow.step(keys, &f, w.Settings.Field()); err != nil {
			return nil, err
		}
		d.Path, d.Bullets = append(d.Path, w.Player.Position), append(d.Bullets, w.Census().Bullets)
		if credit += mostTests / len(way.Inputs); credit > 0 {
			credit -= d.add(f.hazards, w.Tick, w.Tick-looked)
			looked = w.Tick
		}
	}
	touched := slices.DeleteFunc(slices.Clone(d.ticks), func(ticks float32) bool { return ticks == 0 })
	if slices.Sort(touched); len(touched) > 0 {
		d.Peak = max(touched[len(touched)*98/100], float32(2.2*touched[len(touched)/2]))
	}
	return d, nil
}

func (d *Danger) add(hazards []sim.Hazard, now, ticks int) (tests int) {
	for i := range hazards {
		s := d.cover(hazards[i].Box, d.Settings.HitRadius)
		tests += 1 + (s.top-s.bottom)*(s.right-s.left)
		for row := s.bottom; row < s.top; row++ {
			for column := s.left; column < s.right; column++ {
				if at, j := d.point(column, row), row*d.columns+column; d.counted[j] < now && hazards[i].Gap(at, at, d.Settings.HitRadius) <= 0 {
					d.ticks[j], d.counted[j] = d.ticks[j]+float32(ticks), now
				}
			}
		}
	}
	return tests
}

// Level is the danger at a place, from 0 to 1.
func (d *Danger) Level(at sim.Vec) float32 {
	if d.Peak == 0 {
		return 0
	}
	x := clamp((at.X-d.corner.X)/d.pitch.X, 0, float32(d.columns)-1.001)
	y := clamp((at.Y-d.corner.Y)/d.pitch.Y, 0, float32(d.rows)-1.001)
	i := int(y)*d.columns + int(x)
	across, up := x-float32(math.Floor(float64(x))), y-float32(math.Floor(float64(y)))
	along := func(i int) float32 { return mix(d.ticks[i], d.ticks[i+1], across) }
	ticks := mix(along(i), along(i+d.columns), up)
	// One pass of one bullet must stand out from none.
	const faintest = 0.1
	return max(min(ticks/d.Peak, 1), float32(min(ticks, 1)*faintest))
}
