package analyze

import (
	"slices"

	"stagerun/internal/detmath"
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
	// scriptWork stands for the Lua of one tick.
	scriptWork = 500
)

// search looks for a way through one seed of a stage. It plans on copies of the world and plays the first part of
// each plan on a real run. After a hit it backs up, which takes a new run from tick 0, as Lua cannot be copied.
type search struct {
	*trial
	planner planner
	random  detmath.Stream

	run    *stage.Run
	inputs []stage.Keys
	past   *memory
	// marked is the tick at which an event or phase last started or ended.
	marked int

	tactic tactic
	siege  siege
	ahead  []stage.Keys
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

// find gives the inputs of a way through, or else of the attempt that got furthest, which ends in its hit.
func (t *trial) find() (furthest []stage.Keys, err error) {
	s := &search{trial: t, tactic: usual, retries: slices.Clone(retries), random: detmath.NewStream(0, "search", 0)}
	if err := s.backUp(0); err != nil {
		return nil, err
	}
	for {
		if err := s.play(); err != nil {
			return nil, err
		}
		if !s.isHit() {
			return s.inputs, nil
		}
		hit := len(s.inputs)
		if hit > len(furthest) {
			furthest = append(furthest[:0], s.inputs...)
		}
		if s.obstacle.tries == 0 || hit > s.obstacle.tick+obstacleTicks {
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
	return s.spent-s.obstacle.spentBefore > s.budget || s.spent > s.budget+s.budget/ticksPerBudget*int64(s.obstacle.tick)
}

// retry backs up for the next try at the obstacle.
func (s *search) retry() error {
	const aftermath = 120
	hit, o := len(s.inputs), &s.obstacle
	next := s.retries[o.tries%len(s.retries)]
	if next.roams || o.tries >= len(s.retries) {
		next.vary(&s.run.World().Settings, &s.random)
	}
	o.tries++
	s.overrun()
	next.past, next.until = s.past, o.tick+aftermath
	s.tactic = next
	return s.backUp(max(min(hit, o.tick)-next.back, 0))
}

func (s *search) isHit() bool { return s.run.World().Player.Hits > 0 }

// play goes on to the end, or to the first hit.
func (s *search) play() error {
	for !s.isHit() && !s.length.isOver(s.run, s.marked) {
		if s.run.Tick() >= s.tactic.until {
			s.tactic = usual
		}
		s.siege.review(s.run.World(), &s.random)
		s.tactic.siege = s.siege
		s.think()
		for range s.tactic.interval {
			if err := s.step(s.nextKeys()); err != nil {
				return err
			}
			if s.isHit() || s.length.isOver(s.run, s.marked) || len(s.ahead) == 0 {
				break
			}
		}
		s.progress(s.run.Tick())
	}
	return nil
}

func (s *search) nextKeys() stage.Keys {
	move := input.At(s.ahead, 0)
	s.ahead = s.ahead[min(1, len(s.ahead)):]
	return s.tactic.keys(s.run.World(), move)
}

func (s *search) step(keys stage.Keys) error {
	s.past.listen(s.run.World())
	s.inputs = append(s.inputs, keys)
	s.spend(scriptWork + stepWork(s.run.World()))
	if err := s.run.Step(keys); err != nil {
		return err
	}
	return checkCrowd(s.run.World())
}

// think renews the plan, with more effort while the best so far is hit or comes too close.
func (s *search) think() {
	const tight = 3
	w := s.run.World()
	ticks := max(min(s.tactic.horizon, s.length.last(w)-w.Tick), 1)
	best := s.planner.plan(w, &s.tactic, s.ahead, ticks, glance)
	improve := func(e effort) {
		if p := s.planner.plan(w, &s.tactic, s.ahead, ticks, e); p.beats(&best) {
			best = p
		}
	}
	// An effort that has failed to get past a tick is not made again for the same one.
	isWorthMore := func() bool { return len(best.moves) < ticks && w.Tick+len(best.moves) != s.hopeless }
	if isWorthMore() || len(best.moves) == ticks && best.gap < tight {
		improve(look)
	}
	if s.tactic.last != nil && isWorthMore() && w.Tick+len(best.moves) < s.tactic.until {
		improve(*s.tactic.last)
	}
	if s.ahead = best.moves; len(best.moves) < ticks {
		s.hopeless = w.Tick + len(best.moves)
	}
	s.spend(s.planner.beam.work)
	s.planner.beam.work = 0
}

// spend counts the work of retries. The first pass over the stage is free: it grows only with the stage.
func (s *search) spend(work int64) {
	if s.run.Tick() < s.tactic.until {
		s.spent += work
	}
}

// overrun plays on past a hit, to learn what the scripts do next. An error there is not one on the way.
func (s *search) overrun() {
	const ticks = 300
	for range ticks {
		if s.run.Done() || s.step(s.nextKeys()) != nil {
			return
		}
	}
}

// backUp replaces the run with a new one that has played the inputs up to a tick.
func (s *search) backUp(tick int) (err error) {
	if s.run, err = s.start(true); err != nil {
		return err
	}
	s.marked, s.past, s.hopeless, s.siege.since = 0, &memory{}, 0, tick
	watchTimeline(s.run, &s.marked)
	played := s.inputs[:tick]
	s.inputs, s.ahead = s.inputs[:0], nil
	for _, keys := range played {
		if err := s.step(keys); err != nil {
			return err
		}
	}
	return nil
}
