package analyze

import (
	"slices"

	"stagerun/app/analyze/geometry"
	"stagerun/stage"
)

// Danger is, for each place, the ticks of a way in which a player there would have been hit.
type Danger struct {
	Settings stage.Settings
	heat     geometry.HeatGrid
	// Peak is a high number of ticks, well above the usual, which leaves out the few points where bullets are born.
	Peak float32

	// Path and Bullets are the player's place and the bullets alive, at each tick.
	Path    []stage.Vec
	Bullets []int
}

// MapDanger plays a way again. Where there is too much to look at every tick, one tick stands for several.
func MapDanger(s *stage.Stage, way *Way) (*Danger, error) {
	const mostTests = 120_000_000
	run, err := s.Start(way.Options)
	if err != nil {
		return nil, err
	}
	d := &Danger{Settings: run.Settings(), Path: []stage.Vec{run.Player().Position()}, Bullets: []int{0}}
	d.heat = geometry.NewHeatGrid(geometry.NewGrid(&d.Settings))
	hazards := stage.Hazards{Within: d.Settings.Field().Grown(d.Settings.HitRadius)}
	credit, looked := 0, 0
	for _, keys := range way.Inputs {
		if err := run.StepSeeing(keys, &hazards); err != nil {
			return nil, err
		}
		d.Path, d.Bullets = append(d.Path, run.Player().Position()), append(d.Bullets, run.Census().Bullets)
		if credit += mostTests / len(way.Inputs); credit > 0 {
			credit -= d.heat.Add(&hazards, run.Tick(), run.Tick()-looked)
			looked = run.Tick()
		}
	}
	touched := slices.DeleteFunc(slices.Clone(d.heat.Ticks), func(ticks float32) bool { return ticks == 0 })
	if slices.Sort(touched); len(touched) > 0 {
		d.Peak = max(touched[len(touched)*98/100], float32(2.2*touched[len(touched)/2]))
	}
	return d, nil
}

// Level is the danger at a place, from 0 to 1.
func (d *Danger) Level(at stage.Vec) float32 {
	if d.Peak == 0 {
		return 0
	}
	// One pass of one bullet must stand out from none.
	const faintest = 0.1
	ticks := d.heat.At(at)
	return max(min(ticks/d.Peak, 1), float32(min(ticks, 1)*faintest))
}
