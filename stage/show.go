package stage

import "stagerun/sim/scene"

// endedPhase is one entry in the list of a run's phases, newest first. It never changes, so copies of the run share it.
type endedPhase struct {
	scene.PhaseResult
	before *endedPhase
}

// show works out the backgrounds, shakes and words of this tick from what has started and ended.
func (r *Run) show() scene.Show {
	looks, now, boss := &r.stage.looks, r.world.Tick, &r.world.Boss
	show := looks.whole
	show.Line, show.Shake = r.host.Show.Line, r.host.Show.Shake
	show.Spared = len(r.spared) > 0
	if len(looks.parts) == 0 {
		return show
	}
	if show.Background, show.Changed = r.backgroundAt(now); show.Changed > 0 {
		show.Previous, _ = r.backgroundAt(show.Changed - 1)
	}
	if boss.Phase.Name != "" {
		phase := looks.parts[boss.Phase.Name]
		show.Announced, show.Portrait = phase.announce, phase.portrait
		phase.addTo(&show, boss.Started, now)
	}
	if last := r.director.phases; last != nil && looks.parts[last.Name].announce {
		show.Phase = last.PhaseResult
	}
	for h := r.director.history; h != nil; h = h.before {
		if h.kind != started {
			continue
		}
		if now-h.number > looks.longest {
			break
		}
		// Practice of a phase leaves out the boss's entrance.
		if h.start.Phase < 0 {
			looks.parts[h.start.Event.Name].addTo(&show, h.number, now)
		}
	}
	return show
}

// addTo gives a show the part's line if that is newer, and its shake if that is stronger.
func (p partShow) addTo(show *scene.Show, started, now int) {
	if shake := (scene.Shake{Strength: p.shake, Started: started, Ticks: scene.ShakeTicks}); shake.At(now) > show.Shake.At(now) {
		show.Shake = shake
	}
	for _, line := range p.lines {
		if line.Started += started; line.Started <= now && (line.Started > show.Line.Started || show.Line.Ticks == 0) {
			show.Line = line
		}
	}
}

// backgroundAt is the background at a tick that has been reached, and the tick at which it came on.
func (r *Run) backgroundAt(tick int) (layers []scene.Layer, since int) {
	parts, boss := r.stage.looks.parts, &r.world.Boss
	if own := parts[boss.Phase.Name].background; own != nil && boss.Started <= tick {
		return own, boss.Started
	}
	for p := r.director.phases; p != nil; p = p.before {
		if own := parts[p.Name].background; own != nil && p.Started <= tick {
			if tick < p.Ended {
				return own, p.Started
			}
			since = p.Ended
			break
		}
	}
	for h := r.director.history; h != nil && r.stage.looks.changesBackground; h = h.before {
		if h.kind == started && h.number <= tick {
			if own := parts[h.start.Event.Name].background; own != nil {
				return own, max(since, h.number)
			}
		}
	}
	return r.firstBackground(), since
}

// firstBackground is the stage's. In practice it is that of the last event before this one in the file that has one.
func (r *Run) firstBackground() []scene.Layer {
	layers := r.stage.looks.whole.Background
	if start, ok := r.schedule.Practiced(); ok {
		for i := range r.timeline.Events {
			event := &r.timeline.Events[i]
			if own := r.stage.looks.parts[event.Name].background; own != nil && event.On(r.difficulty) {
				layers = own
			}
			if event.Name == start.Event.Name {
				break
			}
		}
	}
	return layers
}
