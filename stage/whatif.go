package stage

// StepSeeing is Step, and also fills hazards with what could have hit or blocked a player anywhere Within them.
// That includes what was gone by the end of the step.
func (r *Run) StepSeeing(keys Keys, hazards *Hazards) error {
	hazards.All, r.world.Hazards = hazards.All[:0], hazards
	defer func() { r.world.Hazards = nil }()
	return r.Step(keys)
}

// CloneAt is Clone with the player put at a point of the field, and invincible. No keys could lead to that run:
// it is for asking what would happen there.
func (r *Run) CloneAt(player Vec) *Run {
	clone := r.Clone()
	clone.world.Settings.Invincible, clone.options.Invincible = true, true
	clone.world.PlacePlayer(player.Clamp(clone.world.Settings.Field().Max))
	return clone
}
