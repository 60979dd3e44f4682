package analyze

import (
	"slices"

	"stagerun/stage"
)

// follow plays the route's keys for as long as a trial shows that to be safe. It is false if the planner must take over now.
func (s *search) follow() (bool, error) {
	// The planner takes over warningTicks before a failure, and does not hand back for less than leastTicks.
	const trialTicks, warningTicks, leastTicks = 240, 30, 12
	if _, ok := s.run.follower.keys(s.run.Run); !ok {
		return false, nil
	}
	trial := s.run.clone()
	trial.watchTimeline()
	var safe []stage.Keys
	for !s.length.isOver(trial) {
		keys, ok := trial.follower.keys(trial.Run)
		if !ok {
			break
		}
		// A script's error is left for the real step to meet.
		if safe = append(safe, keys); trial.step(keys, nil) != nil {
			break
		}
		if s.hasFailed(trial) || len(safe) == trialTicks {
			safe = safe[:max(len(safe)-warningTicks, 0)]
			if len(safe) < leastTicks && len(s.ahead) > 0 {
				return false, nil
			}
			break
		}
	}
	for _, keys := range safe {
		s.ahead = nil
		if err := s.step(keys); err != nil {
			return false, err
		}
	}
	s.firing.since += len(safe)
	s.progress(s.run.Tick())
	return len(safe) > 0, nil
}

// hurry goes back into a phase that has run out of time, to leave the route sooner and shoot from the best place.
// It is false if the whole phase has been played so.
func (s *search) hurry() (bool, error) {
	const shortest = 2 * stage.TicksPerSecond
	f := &s.run.follower
	if f.phase.patience == 0 {
		return false, nil
	}
	if f.phase.patience = min(f.phase.patience, s.run.Tick()-f.phaseStart) / 2; f.phase.patience < shortest {
		f.phase.patience = 0
	}
	tick := f.phaseStart + f.phase.patience
	if tick < s.keyframes[0].Tick() {
		s.keyframes = slices.Insert(s.keyframes, 0, s.origin)
	}
	s.tactic, s.obstacle = usual, obstacle{}
	err := s.backUp(tick)
	return err == nil, err
}
