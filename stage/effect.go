package stage

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
)

// StreamShift is an event whose random numbers are no longer the same ones.
type StreamShift struct {
	Event string `json:"event"`
	// Draws is how many more numbers the second run has drawn, or below 0 fewer. It is 0 if the stream has another seed.
	Draws int `json:"draws"`
}

// shiftedStream prefers the stream of one event. The streams were alike until this step, as each draw is hashed.
func shiftedStream(before, after *side, event string) *StreamShift {
	const mostDraws = 1 << 24
	a, b := before.host.Draws(), after.host.Draws()
	if b[event] != 0 && !before.stage.hasPart(event) && slices.ContainsFunc(slices.Collect(maps.Keys(a)), func(name string) bool { return !after.stage.hasPart(name) }) {
		// The event has a new name, which seeds its stream.
		return &StreamShift{Event: event}
	}
	for _, name := range slices.Concat([]string{event}, slices.Sorted(maps.Keys(a)), slices.Sorted(maps.Keys(b))) {
		// A stream that only one run drew from stands in the other where it began the step.
		from, to := cmp.Or(a[name], after.host.DrawnFrom(name)), cmp.Or(b[name], before.host.DrawnFrom(name))
		if from == to || !before.stage.hasPart(name) || !after.stage.hasPart(name) {
			continue
		}
		shift := &StreamShift{Event: name}
		if draws := detmath.DrawsBetween(from, to); draws > -mostDraws && draws < mostDraws {
			shift.Draws = int(draws)
		}
		return shift
	}
	return nil
}

func (s *Stage) hasPart(name string) bool {
	for part := range s.parts() {
		if part.Name == name {
			return true
		}
	}
	return false
}

// onlyReordered reports whether two runs have the same bullets under other IDs.
func onlyReordered(before, after *side) bool {
	if len(before.fired) == 0 {
		return false
	}
	differs := false
	for _, class := range []base.Class{base.Bullets, base.Shots} {
		a, orderedA := before.bulletHashes(class)
		b, orderedB := after.bulletHashes(class)
		if a != b {
			return false
		}
		differs = differs || orderedA != orderedB
	}
	return differs
}

func (s *side) bulletHashes(class base.Class) (unordered, ordered uint64) {
	kinds := map[*bullets.Kind]uint64{nil: 0}
	for b := range s.world.Store(class).All {
		kind := s.newKind(class, b.ID)
		hash, known := kinds[kind]
		if !known {
			for _, trait := range kind.Traits() {
				hash = detmath.Mix(hash, math.Float64bits(trait.Value))
			}
			kinds[kind] = hash
		}
		pose, _ := s.world.Store(class).Pose(b.ID)
		hash = detmath.Mix(hash, base.Pack(pose.Position.X, pose.Position.Y))
		hash = detmath.Mix(hash, base.Pack(float32(pose.Speed), float32(detmath.WrapDeg(pose.Angle))))
		unordered, ordered = unordered+hash, detmath.Mix(ordered, hash)
	}
	return unordered, ordered
}

// String says what happened, of the second run.
func (s StreamShift) String() string {
	what := "has another seed"
	switch {
	case s.Draws > 0:
		what = fmt.Sprintf("has shifted: it drew %d more in this step", s.Draws)
	case s.Draws < 0:
		what = fmt.Sprintf("has shifted: it drew %d fewer in this step", -s.Draws)
	}
	return fmt.Sprintf("the random stream of event %q %s, so its later numbers differ", s.Event, what)
}
