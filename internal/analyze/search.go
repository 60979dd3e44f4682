package analyze

import (
	"stagerun/internal/detmath"
	"stagerun/internal/input"
	"stagerun/stage"
)

// The search gives up after some tries or some work at one obstacle, or once all its tries together
// have used the work that it earns for getting further.
const (
	triesPerObstacle = 48
	workPerObstacle  = 1_500_000_000
	workPerTick      = 1_000_000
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
	ahead  []stage.Keys
	// hopeless is how far a plan got when no effort could take it to its horizon.
	hopeless int
}

// find gives the inputs of a way through, or else of the attempt that got furthest, which ends in its hit.
func (t *trial) find() (furthest []stage.Keys, err error) {
	s := &search{trial: t, tactic: usual, random: detmath.NewStream(0, "search", 0)}
	if err := s.backUp(0); err != nil {
		return nil, err
	}
	var obstacle, tries int
	var spent, spentBefore int64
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
		work := s.planner.beam.work
		if spent = work; obstacle == 0 || hit > obstacle+obstacleTicks {
			obstacle, tries, spentBefore = hit, 0, work
		}
		if tries == triesPerObstacle || spent-spentBefore > workPerObstacle ||
			spent > t.patience*(workPerObstacle+workPerTick*int64(hit)) {
			return furthest, nil
		}
		settings := s.run.World().Settings
		next, back := retry(tries, obstacle, s.past, &settings, &s.random)
		s.overrun()
		if err := s.backUp(max(min(hit, obstacle)-back, 0)); err != nil {
			return nil, err
		}
		s.tactic = next
		tries++
	}
}

func (s *search) isHit() bool { return s.run.World().Player.Hits > 0 }

// play goes on to the end, or to the first hit.
func (s *search) play() error {
	for !s.isHit() && !s.length.isOver(s.run, s.marked) {
		if s.run.Tick() >= s.tactic.until {
			s.tactic = usual
		}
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
	s.planner.beam.work += scriptWork + stepWork(s.run.World())
	return s.run.Step(keys)
}

// think renews the plan, with more effort while the best so far is hit or comes too close.
func (s *search) think() {
	const tight = 3
	w := s.run.World()
	ticks := max(min(s.tactic.horizon, s.length.last(w)-w.Tick), 1)
	var best plan
	for level, e := range efforts[:s.tactic.efforts] {
		if p := s.planner.plan(w, &s.tactic, s.ahead, ticks, e); level == 0 || p.beats(&best) {
			best = p
		}
		lasts := len(best.moves) == ticks
		if lasts && (level > 0 || best.gap >= tight) || !lasts && level > 0 && w.Tick+len(best.moves) == s.hopeless {
			break
		}
	}
	if s.ahead = best.moves; len(best.moves) < ticks {
		s.hopeless = w.Tick + len(best.moves)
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
	s.marked, s.past, s.hopeless = 0, &memory{}, 0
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
