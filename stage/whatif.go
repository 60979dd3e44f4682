package stage

// StepSeeing is Step, and also fills hazards with what could have hit or blocked a player anywhere Within them.
// That includes what was gone by the end of the step.
func (r *Run) StepSeeing(keys Keys, hazards *Hazards) error {
	hazards.All, r.world.Hazards = hazards.All[:0], hazards
	defer func() { r.world.Hazards = nil }()
	return r.Step(keys)
}

// StepCounting is StepSeeing, or Step if hazards is nil, and also says how much work the step was, scripts included.
// A unit takes a few nanoseconds. The count is the same on every machine, so a search can limit itself by it.
func (r *Run) StepCounting(keys Keys, hazards *Hazards) (work int64, err error) {
	w, before := r.world, r.world.Census()
	if hazards == nil {
		err = r.Step(keys)
	} else {
		err = r.StepSeeing(keys, hazards)
	}
	c := w.Census()
	things := c.Lasers + c.Enemies + c.Items + len(w.Contacts) + int(c.Spawned-before.Spawned)
	return int64(500 + c.Pooled + w.Spent() + 8*(r.host.Instructions()+w.StepsRun) + 20*things), err
}

// CloneAt is Clone with the player put at a point of the field, and invincible. No keys could lead to that run:
// it is for asking what would happen there.
func (r *Run) CloneAt(player Vec) *Run {
	clone := r.Clone()
	clone.world.Settings.Invincible, clone.options.Invincible = true, true
	clone.world.PlacePlayer(player.Clamp(clone.world.Settings.Field().Max))
	return clone
}
