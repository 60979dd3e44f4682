package bullets

import (
	"math"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/formula"
)

// adjuster runs an Adjust for a cohort, in columns.
type adjuster struct {
	s *Store
	*cohort
	// from and to are the values of a field before the step and after it. from holds the fields that have a bit in known.
	from, to   [motionFields][formula.Batch]float64
	known      uint8
	aims       [formula.Batch]float64
	poses      Poses
	directions Directions
}

// adjust is stepAdjust for all. If that could be a fault for any, it changes nothing and is false.
func (c *adjuster) adjust(step *Action) bool {
	s, ease := c.s, base.Ease{Ticks: step.ticks, Curve: step.Curve}
	c.known = 0
	for fields := step.changed; fields != 0; fields &= fields - 1 {
		if p := lowestField(fields); !c.resolve(p, &step.Changes[p], ease) {
			return false
		}
	}
	if ease.Ticks == 0 && step.changed&^(1<<base.Speed) == 1<<base.Angle {
		c.setCourses(step.changed&(1<<base.Speed) != 0)
		return true
	}
	for fields := step.changed; fields != 0; fields &= fields - 1 {
		p := lowestField(fields)
		to := c.to[p][:c.count]
		if ease.Ticks == 0 {
			for j, value := range to {
				s.change(c.bullets[j], p, value, ease)
			}
			continue
		}
		for j, from := range c.present(p)[:len(to)] {
			ramp := s.easings.find(c.bullets[j].record(), p)
			if ramp == nil {
				ramp = s.newRamp(c.bullets[j], p)
			}
			ramp.Begin(from, to[j], s.ctx.Moves, ease)
		}
	}
	return true
}

func (c *adjuster) setCourses(withSpeeds bool) {
	courses := Courses{Angle: c.to[base.Angle][:c.count], Directions: &c.directions}
	if withSpeeds {
		courses.Speed = c.to[base.Speed][:c.count]
	}
	detmath.DirectionColumn(courses.Angle, c.directions.X[:], c.directions.Y[:])
	for j, r := range c.runners[:c.count] {
		c.poses.IDs[j], c.poses.places[j] = r.id, locationOf(c.bullets[j].block, c.bullets[j].i)
	}
	c.s.SetCourses(&c.poses, &courses, 0, c.count)
}

// resolve works out what a step asks of a field, and is false if any value is out of range.
func (c *adjuster) resolve(p base.Field, change *Change, ease base.Ease) bool {
	to := c.to[p][:c.count]
	if change.Formula == nil {
		formula.Fill(to, change.Number)
	} else {
		// Whole vectors are quicker, even with numbers that are left over from before.
		c.s.machine.Run(change.Formula, (len(to)+3)&^3, c)
		if copy(to, c.s.machine.Result(0)); !allWithin(to, math.MaxFloat32) {
			return false
		}
	}
	switch change.Base {
	case Own:
		addColumn(to, c.present(p))
	case Aimed:
		c.Load(formula.Aim, c.aims[:len(to)])
		addColumn(to, c.aims[:])
	}
	if p == base.Angle && change.Base != Own && ease.Ticks > 0 {
		for j, from := range c.present(p)[:len(to)] {
			to[j] = from + detmath.ShortestTurn(from, to[j])
		}
	}
	return p == base.Angle || allWithin(to, base.MaxMagnitude)
}

func allWithin(values []float64, limit float64) bool {
	return formula.Within(values, -limit, limit) == len(values)
}

func addColumn(to, more []float64) {
	for j, value := range more[:len(to)] {
		to[j] += value
	}
}

// present is the values of a field before the step.
func (c *adjuster) present(p base.Field) []float64 {
	s, column := c.s, c.from[p][:c.count]
	if c.known&(1<<p) != 0 {
		return column
	}
	if c.known |= 1 << p; p == base.Angle {
		for j := range column {
			column[j] = s.angleOf(c.bullets[j])
		}
		return column
	}
	for j := range column {
		column[j] = s.property(c.bullets[j], p)
	}
	return column
}

// Load implements formula.Source. The inputs that steps read most have loops of their own.
func (c *adjuster) Load(input formula.Input, column []float64) {
	column = column[:c.count]
	s, bullets := c.s, c.bullets[:len(column)]
	values := len(bullets[0].pool.rule.Values)
	switch slot := int(input) - int(formula.FirstValue); {
	case input == formula.Angle:
		copy(column, c.present(base.Angle))
	case input == formula.StartAngle:
		for j, b := range bullets {
			column[j] = b.row(b.i)[startAngleSlot]
		}
	case input == formula.Aim:
		for j, b := range bullets {
			column[j] = s.aim(b)
		}
	case slot >= 0 && slot < values:
		for j := range column {
			column[j] = c.runners[j].valuesInForce(values)[slot]
		}
	default:
		inputs := [...]formula.Input{input}
		for j, b := range bullets {
			s.readInputs(b, nil, inputs[:], column[j:], false)
		}
	}
}
