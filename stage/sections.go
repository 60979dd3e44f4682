package stage

import "stagerun/timeline"

// Section is an event or a phase at which practice can start.
type Section struct {
	// Name is what Options.From takes.
	Name string
	// Boss is the title of the boss that is fought in it, if that has one.
	Boss    string
	IsPhase bool
}

// Sections lists where practice can start on a difficulty, in the order of the stage file. It is empty for an unknown difficulty.
func (s *Stage) Sections(difficulty string) (sections []Section) {
	settled, err := (&Options{Difficulty: difficulty}).resolve(s.timeline)
	if err != nil {
		return nil
	}
	for i := range s.timeline.Events {
		event := &s.timeline.Events[i]
		if !event.On(settled.difficulty) {
			continue
		}
		var boss timeline.Boss
		if event.Boss != nil {
			boss = *event.Boss
		}
		if at, fixed := event.At(); !fixed || s.timeline.Duration == 0 || at < s.timeline.Duration {
			sections = append(sections, Section{Name: event.Name, Boss: boss.Title})
		}
		for j := range boss.Phases {
			if phase := &boss.Phases[j]; phase.On(settled.difficulty) {
				sections = append(sections, Section{Name: phase.Name, Boss: boss.Title, IsPhase: true})
			}
		}
	}
	return sections
}
