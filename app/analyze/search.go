package analyze

import (
	"math/big"
	"slices"

	"stagerun/internal/detmath"
	"stagerun/replay"
	"stagerun/replay/input"
	"stagerun/stage"
)

// The search gives up after some tries or a budget of work at one obstacle, or once all its retries together
// have used a budget, and another for each ticksPerBudget that it has come.
const (
	triesPerObstacle = 48
	usualBudget      = 2_000_000_000
	ticksPerBudget   = 600
	// Hits that are this close in time are one obstacle.
	obstacleTicks = 30
	// A copy of the run is kept every keyframeTicks. The last few reach further back than any tactic.
	keyframeTicks, mostKeyframes, keyframeBytes = 240, 10, 256 << 20
)

// search looks for a way on from some tick of a run. It plans on copies of the run, and plays the first part of each plan.
// After a hit it backs up to an earlier copy.
type search struct {
	length length
	// route, if set, is followed wherever that works. The search then starts at tick 0.
	route *route
	// budget is the work that may be spent on one obstacle.
	budget int64
	// progress is told how far the search has got.
	progress func(tick int)

	// first and firstHits are the tick and the hits at the start. The inputs count from there.
	first, firstHits int
	run              *meteredRun
	inputs           []stage.Keys
	keyframes        []*meteredRun
	// origin is the start, for going back further than the keyframes.
	origin *meteredRun
	// ending is where on the route the inputs that find gave have come to.
	ending follower

	planner planner
	random  detmath.Stream
	tactic  tactic
	firing  firingPosition
	ahead   []stage.Keys
	// hopeless is how far a plan got when no effort could take it to its horizon.
	hopeless int

	retries  []tactic
	obstacle obstacle
	spent    int64
}

// obstacle is the furthest place at which the search has been hit.
type obstacle struct {
	tick, tries int
	spentBefore int64
}

// find gives the inputs of a way through, or else of the attempt that got furthest, which ends in its hit. It only reads start.
func (s *search) find(start *stage.Run) (furthest []stage.Keys, err error) {
	s.tactic, s.retries, s.random = usual, slices.Clone(retries), detmath.NewStream(0, "search", 0)
	s.first, s.firstHits = start.Tick(), start.Result().Hits
	s.origin = &meteredRun{Run: start, lastMark: s.first, follower: follower{route: s.route, passed: new(big.Int)}}
	s.keyframes = []*meteredRun{s.origin}
	if err := s.backUp(s.first); err != nil {
		return nil, err
	}
	for {
		if err := s.play(); err != nil {
			return nil, err
		}
		if !s.hasFailed(s.run) {
			s.ending = s.run.follower
			return s.inputs, nil
		}
		if len(s.inputs) > len(furthest) {
			furthest, s.ending = append(furthest[:0], s.inputs...), s.run.follower
		}
		if s.run.follower.loss.Kind == stage.PhaseEnded {
			if more, err := s.hurry(); !more {
				return furthest, err
			}
			continue
		}
		if hit := s.run.Tick(); s.obstacle.tries == 0 || hit > s.obstacle.tick+obstacleTicks {
			s.meet(hit)
		}
		if s.obstacle.tries == triesPerObstacle || s.isSpent() {
			return furthest, nil
		}
		if err := s.retry(); err != nil {
			return nil, err
		}
	}
}

// meet turns to a new obstacle. What got past the last one is tried first, as patterns repeat themselves.
func (s *search) meet(tick int) {
	if tries := s.obstacle.tries; tries > 0 {
		i := (tries - 1) % len(s.retries)
		winner := s.retries[i]
		s.retries = slices.Insert(slices.Delete(s.retries, i, i+1), 0, winner)
	}
	s.obstacle = obstacle{tick: tick, spentBefore: s.spent}
}

func (s *search) isSpent() bool {
	return s.spent-s.obstacle.spentBefore > s.budget || s.spent > s.budget+s.budget/ticksPerBudget*int64(s.obstacle.tick-s.first)
}

// retry backs up for the next try at the obstacle.
func (s *search) retry() error {
	const aftermath = 120
	o := &s.obstacle
	next := s.retries[o.tries%len(s.retries)]
	if next.relocates || o.tries >= len(s.retries) {
		next.vary(s.run.Settings(), &s.random)
	}
	o.tries++
	next.until = o.tick + aftermath
	s.tactic = next
	return s.backUp(min(s.run.Tick(), o.tick) - next.back)
}

// hasFailed is true of a run that has been hit, or with a route, of one that has become worse than that.
func (s *search) hasFailed(run *meteredRun) bool {
	result, f := run.Result(), &run.follower
	return result.Hits > s.firstHits+f.spareHits || f.hasLost() || result.Outcome == replay.GameOver && (f.route == nil || !f.route.gameOver)
}

// play goes on to the end, or to the first failure.
func (s *search) play() error {
	for !s.hasFailed(s.run) && !s.length.isOver(s.run) {
		if s.run.Tick() >= s.tactic.until {
			// A forecast costs as much as the real steps, so a heavy run makes fewer.
			const heavyStep = 100_000
			if s.tactic = usual; s.run.lastWork > heavyStep {
				s.tactic.interval *= 3
			}
			if followed, err := s.follow(); err != nil {
				return err
			} else if followed {
				continue
			}
		}
		s.firing.review(s.run.Run, &s.random)
		s.tactic.firing = s.firing
		planned, err := s.replan()
		if err != nil {
			return err
		}
		for range s.tactic.interval {
			move := input.At(s.ahead, 0)
			s.ahead = s.ahead[min(1, len(s.ahead)):]
			if err := s.step(s.tactic.keys(s.run, move)); err != nil {
				return err
			}
			// A push that depends on the player's place was forecast for another path, so the rest of the plan is wrong.
			if s.hasFailed(s.run) || s.length.isOver(s.run) || len(s.ahead) == 0 || planned.hasStrayed(s.run.Player().Position(), len(s.ahead)) {
				break
			}
		}
		s.progress(s.run.Tick())
	}
	return nil
}

func (s *search) step(keys stage.Keys) error {
	if s.run.Tick() >= s.keyframes[len(s.keyframes)-1].Tick()+keyframeTicks {
		latest := s.run.clone()
		room := min(max(keyframeBytes/(latest.Bytes()+1), 2), mostKeyframes)
		s.keyframes = append(slices.Delete(s.keyframes, 0, max(len(s.keyframes)+1-room, 0)), latest)
	}
	s.inputs = append(s.inputs, keys)
	return s.run.step(keys, nil)
}

// replan makes more effort while the best plan so far is blocked or comes too close.
func (s *search) replan() (plan, error) {
	const tight = 3
	now := s.run.Tick()
	r := request{run: s.run, tactic: &s.tactic, guide: s.ahead, ticks: min(s.tactic.horizon, s.length.ticks-now)}
	for len(r.guide) < r.ticks {
		at, ok := s.run.follower.match(now + len(r.guide))
		if !ok {
			break
		}
		r.guide = append(r.guide, moveOf(s.route.keys[at]))
	}
	best, err := s.planner.plan(r, quick)
	improve := func(e effort) {
		var p plan
		if p, err = s.planner.plan(r, e); p.beats(&best) {
			best = p
		}
	}
	// An effort that has failed to get past a tick is not made again for the same one.
	isWorthMore := func() bool { return best.blocked && now+len(best.moves) != s.hopeless }
	if err == nil && (isWorthMore() || !best.blocked && best.gap < tight) {
		improve(wide)
	}
	if err == nil && s.tactic.last != nil && isWorthMore() && now+len(best.moves) < s.tactic.until {
		improve(*s.tactic.last)
	}
	if s.ahead = best.moves; best.blocked {
		s.hopeless = now + len(best.moves)
	}
	// Only retries are counted: the first pass grows only with the stage.
	if now < s.tactic.until {
		s.spent += s.planner.beam.work + s.run.work
	}
	s.planner.beam.work, s.run.work = 0, 0
	return best, err
}

// backUp goes back to a tick, or as near to it as the keyframes reach.
func (s *search) backUp(tick int) error {
	tick = max(tick, s.keyframes[0].Tick())
	s.keyframes = slices.DeleteFunc(s.keyframes, func(k *meteredRun) bool { return k.Tick() > tick })
	s.run = s.keyframes[len(s.keyframes)-1].clone()
	s.run.watchTimeline()
	s.inputs, s.ahead, s.hopeless, s.firing.since = s.inputs[:tick-s.first], nil, -1, tick
	for _, keys := range s.inputs[s.run.Tick()-s.first:] {
		if err := s.run.step(keys, nil); err != nil {
			return err
		}
	}
	return nil
}
