package analyze

import (
	"math/big"

	"stagerun/stage"
)

// follower is where a run has got to on a route. It is copied with the run. The zero value follows nothing.
type follower struct {
	route *route
	// shift is the route's tick less the run's, at the last landmark.
	shift int
	// next is the landmark to come. Those that have come are the bits of passed, which is replaced and never changed.
	next   int
	passed *big.Int

	// phase is the landmark at which the phase under way began, if the route has it, and phaseStart its tick in this run.
	phase      *landmark
	phaseStart int
	captures   int
	// loss is the hit, the bomb or the end of a phase that has cost this run one of the route's captures, if any has.
	loss    stage.Mark
	lastHit stage.Mark
	// spareHits is how many hits the run may have had by now.
	spareHits int

	// parted is true once a key has differed from the route's at the same tick, and partedAt is that tick.
	parted   bool
	partedAt int
	// kept counts the steps of the route whose keys were held, and reached is the tick of the route after the last of them.
	kept, reached int
}

func (f *follower) see(mark stage.Mark) {
	if f.route == nil || f.hasLost() {
		return
	}
	if mark.Kind == stage.PlayerHit {
		f.lastHit = mark
	}
	if mark.Captured {
		f.captures++
	}
	isEnd := mark.Kind == stage.PhaseEnded
	if f.wantsCapture() && (mark.Kind == stage.PlayerHit || mark.Kind == stage.BombDropped || isEnd && !mark.Captured) {
		f.loss = mark
		return
	}
	if isEnd {
		f.phase = nil
	}
	i, found := f.route.byName[nameOf(mark)]
	if !found {
		return
	}
	if mark.Kind == stage.PhaseStarted {
		f.phase, f.phaseStart = &f.route.landmarks[i], mark.Tick
	}
	// An event that ends out of turn ran beside others, and says nothing of how far they have come.
	if f.passed = new(big.Int).SetBit(f.passed, i, 1); mark.Kind != stage.EventEnded || i == f.next {
		f.shift, f.next = f.route.landmarks[i].tick-mark.Tick, i
		for f.passed.Bit(f.next) == 1 {
			f.next++
		}
	}
}

func (f *follower) hasLost() bool { return f.loss.Kind != "" }

func (f *follower) wantsCapture() bool { return f.phase != nil && f.phase.captured }

func (f *follower) isOutOfPatience(tick int) bool {
	return f.phase != nil && tick-f.phaseStart >= f.phase.patience
}

// match is the tick of the route that stands for a tick of the run. It is false where the route has nothing to offer:
// after its end, and while the run waits for a landmark that the route has left behind.
func (f *follower) match(tick int) (int, bool) {
	if f.route == nil || f.isOutOfPatience(tick) {
		return 0, false
	}
	at := tick + f.shift
	return at, at >= 0 && at < len(f.route.keys) && (f.next == len(f.route.landmarks) || at <= f.route.landmarks[f.next].tick)
}

// hold counts the keys of the step that leaves a tick.
func (f *follower) hold(tick int, keys stage.Keys) {
	if f.route == nil {
		return
	}
	// A hit that the route had may come this much sooner.
	const early = 60
	f.spareHits = max(f.spareHits, f.route.hitsBy(tick+max(f.shift, 0)+early))
	if !f.parted && tick < len(f.route.keys) && keys == f.route.keys[tick] {
		f.kept, f.reached = f.kept+1, tick+1+min(f.shift, 0)
		return
	}
	if !f.parted {
		f.parted, f.partedAt = true, tick
	}
	if at, ok := f.match(tick); ok && at >= f.reached && keys == f.route.keys[at] {
		f.kept, f.reached = min(f.kept+1, len(f.route.keys)), at+1
	}
}

// place is where the route would have the player.
func (f *follower) place(run *stage.Run) (stage.Vec, bool) {
	if at, ok := f.match(run.Tick()); ok {
		return f.route.places[at], true
	}
	// With nothing to shoot, the place to wait is where the route goes on.
	if f.route != nil && f.next < len(f.route.landmarks) && targetOf(run, run.Player().Position()).Health == 0 {
		return f.route.places[min(f.route.landmarks[f.next].tick, len(f.route.places)-1)], true
	}
	return stage.Vec{}, false
}

// withMove is the recorded keys at a tick of the route, with another move. No bomb may spoil a capture.
func (f *follower) withMove(at int, move stage.Keys) stage.Keys {
	keys := f.route.keys[at]
	if f.wantsCapture() {
		keys &^= stage.Bomb
	}
	if move == moveOf(keys) {
		return keys
	}
	return keys&^steering | move
}

// keys is the route's own until the run has parted from it. After that it is those of the matching tick,
// with whatever move brings the player back to the recorded place.
func (f *follower) keys(run *stage.Run) (stage.Keys, bool) {
	if tick := run.Tick(); f.route != nil && !f.parted && tick < len(f.route.keys) && !f.isOutOfPatience(tick) {
		return f.route.keys[tick], true
	}
	at, ok := f.match(run.Tick())
	if !ok {
		return 0, false
	}
	// A move replaces the recorded one only if it gains this much, as whole steps seldom reach a place exactly.
	const gain = 0.25
	settings := run.Settings()
	after := func(from stage.Vec, move stage.Keys) stage.Vec {
		return from.Add(settings.Pace(move)).Clamp(settings.Field().Max)
	}
	best, player := moveOf(f.route.keys[at]), run.Player().Position()
	goal := after(f.route.places[at], best)
	least := after(player, best).Sub(goal).Length() - gain
	for _, move := range moves {
		if distance := after(player, move).Sub(goal).Length(); distance < least {
			best, least = move, distance
		}
	}
	return f.withMove(at, best), true
}

// isFinished is true once a run has done all that a route did which stopped short of the end of the stage.
func (f *follower) isFinished(tick int) bool {
	return f.route != nil && !f.route.clears && tick >= len(f.route.keys) && f.captures >= f.route.captures
}
