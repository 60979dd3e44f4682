package timeline

import "slices"

// Practiced is the event, and maybe the phase, at which practice began. It is false in a full run.
func (s *Schedule) Practiced() (Start, bool) { return s.practiced, s.practiced.Event != nil }

// Part is the phase that the start is at, or else its event.
func (s Start) Part() *Part {
	if s.Phase == wholeEvent {
		return &s.Event.Part
	}
	return &s.Event.Boss.Phases[s.Phase].Part
}

// SkipsPhases reports whether a full run plays a phase of the same boss before this start.
func (s Start) SkipsPhases(difficulty Difficulty) bool {
	return s.Phase > 0 && slices.ContainsFunc(s.Event.Boss.Phases[:s.Phase], func(p Phase) bool { return p.On(difficulty) })
}

// At is the time that the file gives the event. It is false for one that comes after another.
func (e *Event) At() (tick int, fixed bool) {
	if e.after != fixedTime {
		return 0, false
	}
	return e.offset, true
}

// IsOpening reports whether a full run plays nothing before a start, but for its boss's entrance.
func (s *Stage) IsOpening(start Start, difficulty Difficulty) bool {
	full, err := NewSchedule(s, difficulty, "")
	if err != nil || start.SkipsPhases(difficulty) {
		return false
	}
	for opened := false; !opened && full.Pending(); {
		tick := full.waiting[0].due
		for next, due := full.Due(tick); due; next, due = full.Due(tick) {
			if opened = true; next.index == start.index {
				return true
			}
		}
	}
	return false
}

// NeedsAWin reports whether a full run gets to a start only by beating a phase that has no timeout.
func (s *Stage) NeedsAWin(start Start, difficulty Difficulty) bool {
	endless := func(p Phase) bool { return p.On(difficulty) && p.Duration == 0 }
	if start.Phase > 0 && slices.ContainsFunc(start.Event.Boss.Phases[:start.Phase], endless) {
		return true
	}
	for i := start.Event.after; i != fixedTime; i = s.Events[i].after {
		if e := &s.Events[i]; e.Boss != nil && e.Duration == 0 && e.On(difficulty) && slices.ContainsFunc(e.Boss.Phases, endless) {
			return true
		}
	}
	return false
}

// Alone is the stage with just one run of one of its events, at tick 0.
func (s *Stage) Alone(event *Event) *Stage {
	alone, only := *s, *event
	only.after, only.offset, only.runs = fixedTime, 0, 1
	alone.Events, alone.Duration = []Event{only}, 0
	return &alone
}

// PracticeWithout finds an event or phase whose practice leaves out an event that may still be in force there.
// It gives nil if there is none.
func (s *Stage) PracticeWithout(index int) *Part {
	event := &s.Events[index]
	leadsHere, root := map[int]bool{}, event
	for ; root.after != fixedTime; root = &s.Events[root.after] {
		leadsHere[root.after] = true
	}
	isCut := event.Duration > 0 && event.runs == 1
	for i := range s.Events {
		other := &s.Events[i]
		switch at, fixed := other.At(); {
		case i == index || leadsHere[i]:
		case isCut && (s.follows(other, index) || fixed && root == event && at >= event.offset+event.Duration):
		case other.Boss != nil && len(other.Boss.Phases) > 0:
			return &other.Boss.Phases[0].Part
		case !fixed || at > root.offset:
			return &other.Part
		}
	}
	return nil
}

// follows reports whether an event is chained after another, however far down.
func (s *Stage) follows(event *Event, index int) bool {
	for event.after != fixedTime && event.after != index {
		event = &s.Events[event.after]
	}
	return event.after == index
}
