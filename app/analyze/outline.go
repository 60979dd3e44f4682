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
	// seen is, for each origin, the last tick at which one of its hazards was in the field.
	seen  []int
	hitBy *stage.Source
}

func newOutline(run *stage.Run, title string) *outline {
	o := &outline{run: run, sections: []Section{{Kind: WholeStage, Name: title, starts: 1}}, latest: map[string]int{}}
	run.OnMark = o.mark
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
		o.sections[i].To, o.sections[i].ended = mark.Tick, mark.Tick
		o.sections[i].ends++
	case stage.PlayerHit:
		if o.hitBy == nil {
			o.hitBy = &mark.Source
		}
	}
}

// see notes whose hazards were in or near the field in the last step.
func (o *outline) see(hazards []sim.Hazard) {
	tick := o.run.Tick()
	for i := range hazards {
		origin := hazards[i].Origin
		if int(origin) >= len(o.seen) {
			o.seen = append(o.seen, make([]int, int(origin)+1-len(o.seen))...)
		}
		if o.seen[origin] != tick {
			s := o.sectionOf(origin)
			o.seen[origin], s.To, s.threatens, o.sections[0].threatens = tick, tick, true, true
		}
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
			s.To, s.ended = tick, tick
		}
		s.Cleared, s.SafeSpots = cleared || s.To < tick, []Spot{}
	}
	return o.sections
}
