package analyze

import (
	"stagerun/sim/scene"
	"stagerun/stage"
)

// sectionLog lists the sections of a run as it goes. The runs of a repeated event are one section, but not those of a phase.
type sectionLog struct {
	run      *stage.Run
	sections []Section
	// latest finds a section by its name, which events and phases do not share.
	latest map[string]int
	// seen is, for each origin, the last tick at which one of its hazards was in the field.
	seen  []int
	hitBy *stage.Source
}

func newSectionLog(run *stage.Run, title string) *sectionLog {
	l := &sectionLog{run: run, sections: []Section{{Kind: WholeStage, Name: title, starts: 1}}, latest: map[string]int{}}
	run.OnMark = l.mark
	return l
}

func (l *sectionLog) mark(mark stage.Mark) {
	i, known := l.latest[mark.Name]
	switch mark.Kind {
	case stage.EventStarted, stage.PhaseStarted:
		section := Section{Kind: Event, Name: mark.Name, From: mark.Tick}
		if mark.Kind == stage.PhaseStarted {
			section.Kind = Phase
			for e := range l.run.Enemies() {
				if e.ID == uint32(l.run.Boss().ID) {
					l.sections[l.latest[e.Source.Event]].Kind = Boss
				}
			}
		}
		if !known || section.Kind == Phase {
			i, l.sections = len(l.sections), append(l.sections, section)
			l.latest[mark.Name] = i
		}
		l.sections[i].starts++
	case stage.EventEnded, stage.PhaseEnded:
		l.sections[i].To, l.sections[i].ended = mark.Tick, mark.Tick
		l.sections[i].ends++
	case stage.PlayerHit:
		if l.hitBy == nil {
			l.hitBy = &mark.Source
		}
	}
}

// see notes whose hazards were in or near the field in the last step.
func (l *sectionLog) see(hazards []scene.Hazard) {
	tick := l.run.Tick()
	for i := range hazards {
		origin := hazards[i].Origin
		if int(origin) >= len(l.seen) {
			l.seen = append(l.seen, make([]int, int(origin)+1-len(l.seen))...)
		}
		if l.seen[origin] != tick {
			s := &l.sections[l.latest[l.run.Source(origin).Event]]
			l.seen[origin], s.To, s.hasHazards, l.sections[0].hasHazards = tick, tick, true, true
		}
	}
}

// close ends the sections that are still under way when the run stops at a tick.
func (l *sectionLog) close(tick int, cleared bool) []Section {
	for i := range l.sections {
		s := &l.sections[i]
		if s.ends < s.starts {
			s.To, s.ended = tick, tick
		}
		s.Cleared, s.SafeSpots = cleared || s.To < tick, []Spot{}
	}
	return l.sections
}
