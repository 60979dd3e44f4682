package stage

import (
	"bytes"
	"reflect"
	"slices"

	"stagerun/timeline"
)

type happeningKind uint8

const (
	started happeningKind = iota
	ended
	reachedPhase
)

// happening is one entry in the history of a run's timeline. It never changes, so copies of the run share it.
type happening struct {
	before *happening
	start  timeline.Start
	kind   happeningKind
	// number is the tick of a start or an end, or how many of the boss's phases have been reached.
	number int
}

func (d *director) remember(kind happeningKind, start timeline.Start, number int) {
	d.history = &happening{d.history, start, kind, number}
}

// CloneOnto is Clone for an edited stage, or other options: it gives the run that they would have come to with the same keys.
// It is false if something that the run has used so far has changed. An earlier copy may still serve, and one of tick 0 always does.
func (r *Run) CloneOnto(edited *Stage, options Options) (*Run, bool) {
	fresh, err := edited.Start(options)
	if err != nil {
		return nil, false
	}
	if r.Tick() == 0 {
		fresh.hashes = r.hashes
		if r.host.KeepsCalls() {
			fresh.KeepCalls()
		}
		return fresh, true
	}
	starts, ok := r.playHistoryOn(fresh)
	if !ok || r.Done() || !r.beganLike(fresh) || !r.soundsLike(fresh) || !r.lastsLike(fresh) {
		return nil, false
	}
	clone := r.Clone()
	clone.stage, clone.options, clone.resolved = edited, fresh.options, fresh.resolved
	clone.host.Reconfigure(clone.hostConfig())
	d := &clone.director
	d.history = fresh.director.history
	for _, p := range d.playing {
		p.Start = starts[runName{p.Event.Name, p.Repeat}]
	}
	for _, f := range d.fights {
		if f.Start = starts[runName{f.Event.Name, f.Repeat}]; f.entered && !d.takeEditedPhases(f) {
			return nil, false
		}
	}
	return clone, true
}

// takeEditedPhases is false if the fight would have been over by now.
func (d *director) takeEditedPhases(f *fight) bool {
	left := &d.world.Boss.Phase.Left
	if f.inPhase {
		f.listPhases(f.reached-1, d.difficulty)
		*left = len(f.phases) - 1
	} else if f.listPhases(max(f.reached, f.Phase), d.difficulty); f.reached > 0 {
		*left = len(f.phases)
	}
	return len(f.phases) > 0
}

func (r *Run) beganLike(fresh *Run) bool {
	own, other := r.stage, fresh.stage
	return r.world.Settings == fresh.world.Settings && r.seed == fresh.seed && r.difficulty == fresh.difficulty &&
		r.practice == fresh.practice && reflect.DeepEqual(r.director.entrance, fresh.director.entrance) &&
		r.options.Idle.SameBefore(fresh.options.Idle, r.lastTouch) &&
		r.options.Health == fresh.options.Health && r.world.KeepsMoves == fresh.world.KeepsMoves && reflect.DeepEqual(r.timeline.Shared, fresh.timeline.Shared) &&
		own.entry == other.entry && slices.Equal(own.spriteNames(), other.spriteNames()) &&
		r.timeline.PlayerPattern.Same(fresh.timeline.PlayerPattern) && own.sameCode(other, r.timeline.PlayerPattern.Pattern, map[string]bool{})
}

// lastsLike is false if a run with a schedule that has been brought up to date might have ended already.
func (r *Run) lastsLike(fresh *Run) bool {
	if fresh.Duration() > 0 {
		return fresh.Duration() > r.Tick()
	}
	return !fresh.schedule.Done() || r.Duration() == 0 && r.schedule.Done()
}

// runName names one run of an event.
type runName struct {
	event  string
	repeat int
}

// playHistoryOn brings the schedule of a new run up to this one's tick, and gives its starts.
// It is false unless the same events started at the same ticks, and all that they have used is the same.
func (r *Run) playHistoryOn(fresh *Run) (starts map[runName]timeline.Start, ok bool) {
	var history []*happening
	for h := r.director.history; h != nil; h = h.before {
		history = append(history, h)
	}
	starts, checked := map[runName]timeline.Start{}, map[string]bool{}
	isDue := func(tick int) bool {
		_, due := fresh.schedule.Due(tick)
		return due
	}
	for _, h := range slices.Backward(history) {
		old, name := h.start.Event, runName{h.start.Event.Name, h.start.Repeat}
		start := starts[name]
		switch h.kind {
		case started:
			if ok = !isDue(h.number - 1); ok {
				start, ok = fresh.schedule.Due(h.number)
			}
			ok = ok && start.Repeat == h.start.Repeat && start.Phase == h.start.Phase && old.StartsTheSame(start.Event) &&
				r.stage.sameCode(fresh.stage, old.Pattern, checked)
			starts[name] = start
		case reachedPhase:
			phases := start.Event.Boss.Phases
			ok = timeline.SamePhases(old.Boss.Phases[:h.number], phases[:min(h.number, len(phases))]) &&
				r.stage.sameCode(fresh.stage, phases[h.number-1].Pattern, checked)
		case ended:
			ok = !isDue(h.number-1) && (old.Boss == nil || timeline.SamePhases(old.Boss.Phases, start.Event.Boss.Phases))
			fresh.schedule.Ended(start, h.number)
		}
		if !ok {
			return nil, false
		}
		fresh.director.remember(h.kind, start, h.number)
	}
	return starts, !isDue(r.Tick() - 1)
}

// sameCode reports whether a file, and all that it can require, is the same in another stage.
func (s *Stage) sameCode(other *Stage, file string, checked map[string]bool) bool {
	if file == "" || checked[file] {
		return true
	}
	checked[file] = true
	chunk := s.chunks[file]
	if other.chunks[file] == nil || !bytes.Equal(s.files[file], other.files[file]) {
		return false
	}
	for _, reference := range chunk.Requires {
		own, theirs := s.resolve(chunk, reference.Name), other.resolve(chunk, reference.Name)
		if own != theirs && (own == nil || theirs == nil || own.Path != theirs.Path || !s.sameCode(other, own.Path, checked)) {
			return false
		}
	}
	return true
}
