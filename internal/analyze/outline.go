package analyze

import (
	"stagerun/sim"
	"stagerun/stage"
)

// outline lists the sections of a run as it goes. The runs of a repeated event are one section, but not those of a phase.
type outline struct {
	run      *stage.Run
	sections []Section
	// latest finds a section by its name, which events and phases do not share.
	latest map[string]int
	hitBy  *stage.Source
}

func newOutline(run *stage.Run, title string) *outline {
	o := &outline{run: run, sections: []Section{{Kind: WholeStage, Name: title, starts: 1}}, latest: map[string]int{}}
	run.OnMark, run.World().OnFire = o.mark, o.fire
	return o
}

func (o *outline) mark(mark stage.Mark) {
	i, known := o.latest[mark.Name]
	switch mark.Kind {
	case stage.EventStarted, stage.PhaseStarted:
		section := Section{Kind: Event, Name: mark.Name, From: mark.Tick}
		if mark.Kind == stage.PhaseStarted {
			section.Kind = Phase
			if boss := o.run.World().Enemy(o.run.World().Boss.ID); boss != nil {
				o.sectionOf(boss.Origin).Kind = Boss
			}
		}
		if !known || section.Kind == Phase {
			i, o.sections = len(o.sections), append(o.sections, section)
			o.latest[mark.Name] = i
		}
		o.sections[i].starts++
	case stage.EventEnded, stage.PhaseEnded:
		o.sections[i].To = mark.Tick
		o.sections[i].ends++
	case stage.PlayerHit:
		if o.hitBy == nil {
			o.hitBy = &mark.Source
		}
	}
}

func (o *outline) fire(firing sim.Firing) {
	if kind := firing.Kind; kind.Class() == sim.Bullets && !kind.Harmless && !kind.Emitter {
		o.sections[0].fired, o.sectionOf(firing.Origin).fired = true, true
	}
}

func (o *outline) sectionOf(origin sim.Origin) *Section {
	return &o.sections[o.latest[o.run.Source(origin).Event]]
}

// close ends the sections that are still under way when the run stops at a tick.
func (o *outline) close(tick int, cleared bool) []Section {
	for i := range o.sections {
		s := &o.sections[i]
		if s.ends < s.starts {
			s.To = tick
		}
		s.Cleared, s.SafeSpots = cleared || s.To < tick, []Spot{}
	}
	return o.sections
}
