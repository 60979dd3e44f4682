package analyze

import (
	"fmt"

	"stagerun/collision"
	"stagerun/internal/diag"
	"stagerun/sim"
	"stagerun/stage"
)

// forecast is a copy of a world that runs with no Lua, and shows the hazards of each step.
type forecast struct {
	world *sim.World
	// script stands in for Lua. If it is nil, only what is in flight flies on.
	script sim.Director

	frame  *frame
	within collision.Rect
	// crowded is set once the world holds too much to analyze.
	crowded error
}

// mostHazards bounds memory, as a plan holds every hazard of several ticks at once.
const mostHazards = 500_000

func checkCrowd(w *sim.World) error {
	census := w.Census()
	hazards := census.Pooled
	if hazards+(sim.MaxTrail+1)*census.Lasers > mostHazards {
		for laser := range w.Lasers() {
			hazards += len(laser.Points)
		}
	}
	if hazards > mostHazards {
		return fmt.Errorf("too much to analyze at %s: the limit is %d bullets, shots and points of lasers at once", diag.Moment(w.Tick), mostHazards)
	}
	return nil
}

// step makes one step, and fills a frame with what could touch a player inside a rectangle.
// It is false if the copy has met a limit of the engine, and can go no further.
func (f *forecast) step(keys stage.Keys, into *frame, within collision.Rect) bool {
	f.frame, f.within = into, grown(within, f.world.Settings.HitRadius+1)
	into.walls.copy(&into.walls.before, f.world, f.within)
	into.hazards = into.hazards[:0]
	return f.world.Step(keys, f) == nil
}

// Direct implements sim.Director.
func (f *forecast) Direct(w *sim.World, moment sim.Moment) error {
	if moment == sim.React {
		if f.crowded = checkCrowd(w); f.crowded != nil {
			return f.crowded
		}
		f.frame.hazards = w.AppendHazards(f.frame.hazards, f.within)
		f.frame.walls.copy(&f.frame.walls.after, w, f.within)
	}
	if f.script == nil {
		return nil
	}
	return f.script.Direct(w, moment)
}

// shadow follows a real run step for step, to see what the run's own world has dropped by the end of a step:
// a bullet's last move can still hit.
type shadow struct {
	forecast
	run     *stage.Run
	journal sim.Journal
}

func newShadow(run *stage.Run) *shadow {
	s := &shadow{run: run}
	s.world, s.script, run.World().Journal = run.World().Clone(), &s.journal, &s.journal
	// A bullet that hits must stay to be seen.
	s.world.Settings.Invincible = true
	return s
}

func (s *shadow) step(keys stage.Keys, into *frame, within collision.Rect) error {
	s.journal = sim.Journal{}
	if err := s.run.Step(keys); err != nil {
		return err
	}
	s.forecast.step(keys, into, within)
	return s.crowded
}

// A memory holds the last few eras, which is further than the search backs up.
const (
	eraTicks = 256
	eras     = 10
	// eraCommands bounds the memory that an era takes. The rest of a busier one is forgotten.
	eraCommands = 200_000
)

// memory is what the scripts of a real run did lately. It foretells another run of the stage, except for what is aimed.
type memory [eras]struct {
	era     int
	journal *sim.Journal
}

// listen must be called before each step of the run that is remembered.
func (m *memory) listen(w *sim.World) {
	era := w.Tick / eraTicks
	slot := &m[era%eras]
	if slot.journal == nil || slot.era != era {
		slot.era, slot.journal = era, &sim.Journal{}
	}
	if w.Journal = slot.journal; slot.journal.Len() > eraCommands {
		w.Journal = nil
	}
}

// Direct implements sim.Director.
func (m *memory) Direct(w *sim.World, moment sim.Moment) error {
	era := w.Tick / eraTicks
	if slot := m[era%eras]; slot.journal != nil && slot.era == era {
		return slot.journal.Direct(w, moment)
	}
	return nil
}
