package bullets

import (
	"math"
	"math/bits"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
)

// stepAdjust works out every new value before it sets any, so that no key of a step sees another.
// r is the cohort's first runner. If the step is a fault for any of several, it changes nothing and is false.
func (s *Store) stepAdjust(c *cohort, r *runner, step *Action) bool {
	bullets, ease := c.bullets, base.Ease{Ticks: s.ticks(c.bullets[0], r, step), Curve: step.Curve}
	for fields := step.changed; fields != 0; fields &= fields - 1 {
		p := lowestField(fields)
		to := s.asked[p][:len(bullets)]
		if !s.resolve(c, r, p, &step.Changes[p], to) {
			return false
		}
		if p == base.Angle && step.Changes[p].Base != Own && ease.Ticks > 0 {
			for j, from := range s.properties(bullets, p) {
				to[j] = from + detmath.ShortestTurn(from, to[j])
			}
		}
	}
	var settings []base.Setting
	if len(step.Settings) > 0 {
		settings = s.settingsOf(bullets[0], r, step)
	}
	if bullets[0].own != nil && step.changed != 0 {
		bullets[0] = s.takeOver(bullets[0])
	}
	s.setAsked(bullets, step.changed, ease)
	// These come last, as a new angle would end a glide that began with it.
	if len(settings) > 0 {
		bullets[0] = s.apply(bullets[0], settings, ease)
	}
	return true
}

// setAsked gives some fields the values that have been worked out for them.
func (s *Store) setAsked(bullets []bullet, fields uint8, ease base.Ease) {
	s.ctx.StepsRun += len(bullets) * bits.OnesCount8(fields)
	if len(bullets) > 1 && ease.Ticks == 0 && fields&^(1<<base.Speed) == 1<<base.Angle {
		s.setAskedCourses(bullets, fields&(1<<base.Speed) != 0)
		return
	}
	for ; fields != 0; fields &= fields - 1 {
		p := lowestField(fields)
		s.changeEach(bullets, p, s.asked[p][:], ease)
	}
}

func (s *Store) setAskedCourses(bullets []bullet, withSpeeds bool) {
	cs := s.cohorts
	courses := Courses{Angle: s.asked[base.Angle][:len(bullets)], Directions: &cs.directions}
	if withSpeeds {
		courses.Speed = s.asked[base.Speed][:len(bullets)]
	}
	detmath.DirectionColumn(courses.Angle, cs.directions.X[:], cs.directions.Y[:])
	for j, b := range bullets {
		cs.poses.IDs[j], cs.poses.places[j] = b.record().id, locationOf(b.block, b.i)
	}
	s.SetCourses(&cs.poses, &courses, 0, len(bullets))
}

// resolve works out the value that a step asks of a property, for each of a cohort.
// One that is out of range is a fault for a runner alone. For several, the result is false.
func (s *Store) resolve(c *cohort, r *runner, p base.Field, change *Change, to []float64) bool {
	bullets := c.bullets[:len(to)]
	if len(to) == 1 {
		to[0] = s.amount(bullets[0], r, &change.Amount)
	} else if !s.cohorts.amounts(&change.Amount, to) {
		return false
	}
	switch {
	case change.Base == Own || change.Base == Unchanged:
		for j, value := range s.properties(bullets, p) {
			to[j] += value
		}
	case change.Base == Aimed:
		for j, b := range bullets {
			to[j] += s.aim(b)
		}
	case change.Base == Last && r.hasLast[p]:
		to[0] += r.last[p]
	case change.Base == Last && p == base.Angle:
		to[0] = s.aim(bullets[0])
	case change.Base == Last:
		to[0] = 1
	}
	for j := 0; p != base.Angle && j < len(to); j++ {
		if math.Abs(to[j]) > base.MaxMagnitude {
			if len(to) > 1 {
				return false
			}
			s.ctx.Fail(bullets[0].record().origin, change.Formula, "a step gave a speed beyond the limit of %.0f", base.MaxMagnitude)
			to[0] = 0
		}
	}
	return true
}

// resolveOne is resolve for a runner alone.
func (s *Store) resolveOne(c *cohort, r *runner, p base.Field, step *Action) float64 {
	var to [1]float64
	s.resolve(c, r, p, &step.Changes[p], to[:])
	return to[0]
}

// lowestField is the first of some fields of motion, which are given as bits.
func lowestField(fields uint8) base.Field {
	return base.Field(bits.TrailingZeros8(fields)) % motionFields
}

// settingsOf gives none on a fault. The list lasts until the next call.
func (s *Store) settingsOf(b bullet, r *runner, step *Action) []base.Setting {
	const stepsPerSetting = 4
	s.settings = s.settings[:0]
	for _, setting := range step.Settings {
		value := setting.Number
		s.ctx.StepsRun += stepsPerSetting
		if setting.Formula != nil {
			value = s.run(b, r, setting.Formula, setting.Field.IsLook())
			if !setting.Field.IsLook() && !s.allows(setting, value, b.record().origin) {
				return nil
			}
		}
		s.settings = append(s.settings, base.Setting{Field: setting.Field, Value: value})
	}
	return s.settings
}
