package analyze

import (
	"stagerun/app/analyze/geometry"
	"stagerun/internal/detmath"
	"stagerun/stage"
)

// targetOf is the boss, or else the enemy in the field that can be hurt and takes the least walking to get under.
// With none, its ID is 0.
func targetOf(run *stage.Run, from stage.Vec) (target stage.Enemy) {
	const detour = 4
	boss, limit, least := run.Boss(), new(run.Settings()).Field().Max, float32(0)
	for e := range run.Enemies() {
		if e.ID == uint32(boss.ID) && (e.Health > 0 || boss.Phase.Name == "") {
			return e
		}
		walk := geometry.Abs(e.X - from.X)
		if e.Y < from.Y {
			walk += float32(detour * limit.X)
		}
		if e.Health > 0 && !(stage.Vec{X: e.X, Y: e.Y}).Outside(limit) && (target.ID == 0 || walk < least) {
			target, least = e, walk
		}
	}
	return target
}

// otherKeys is the keys, besides a move, to hold: shoot while anything can be hurt, and at rest focus, as before or on a boss.
func otherKeys(run *stage.Run, move stage.Keys) (keys stage.Keys) {
	if move == 0 && (run.Player().Keys&stage.Focus != 0 || run.Boss().ID != 0) {
		keys = stage.Focus
	}
	for e := range run.Enemies() {
		if e.Health > 0 {
			return keys | stage.Shoot
		}
	}
	return keys
}

// firingPosition is somewhere else to shoot from, once the usual place has long done a target no harm:
// there may be a wall in between, or the target may be low on the field.
type firingPosition struct {
	target uint32
	health float64
	// since is the tick of the last harm, or change of position.
	since int
	// offset is from the target. While it is zero, the usual place holds.
	offset stage.Vec
}

func (f *firingPosition) review(run *stage.Run, random *detmath.Stream) {
	const patience, nearest, farthest, widest = 4 * stage.TicksPerSecond, 20, 200, 160
	switch target := targetOf(run, run.Player().Position()); {
	case target.Health <= 0:
		*f = firingPosition{}
	case target.ID != f.target || target.Health > f.health:
		*f = firingPosition{target: target.ID, health: target.Health, since: run.Tick()}
	case target.Health < f.health:
		f.health, f.since = target.Health, run.Tick()
	case run.Tick()-f.since >= patience:
		// Mostly straight below and close. A place to one side is often the way round a wall.
		aside, below := float32(random.Float64()), float32(random.Float64())
		f.since, f.offset = run.Tick(), stage.Vec{Y: -target.Radius - geometry.Mix(nearest, farthest, float32(below*below))}
		if random.Below(3) == 0 {
			f.offset.X = geometry.Mix(-widest, widest, aside)
		}
	}
}

// place is false while the usual place holds.
func (f *firingPosition) place(run *stage.Run) (stage.Vec, bool) {
	if f.offset != (stage.Vec{}) {
		for e := range run.Enemies() {
			if e.ID == f.target {
				return f.offset.Add(stage.Vec{X: e.X, Y: e.Y}), true
			}
		}
	}
	return stage.Vec{}, false
}
