package timeline

import (
	"fmt"
	"slices"

	"stagerun/internal/diag"
)

// Start is one run of an event.
type Start struct {
	Event *Event
	// Repeat counts the event's runs from 0.
	Repeat int
	// Phase is the index in Boss.Phases at which practice begins, or -1 to play the event from its beginning.
	Phase int

	index int
}

// Schedule says which events start when, during one run of a stage. It does not change the stage.
type Schedule struct {
	events     []Event
	difficulty Difficulty
	duration   int
	waiting    queue
	// followers lists, for each event, those that come after it.
	followers [][]int
	// ended counts each event's finished runs.
	ended []int
	// unfinished counts the events that have runs still to end.
	unfinished int
	// practiced is where practice began. Its Event is nil in a full run.
	practiced Start
}

// NewSchedule starts a run of a stage that parsed without error.
//
// If from names an event or a phase, the run is practice: it starts there, and the events chained after it follow.
// If that start has a fixed time, the run is the rest of the stage with the clock moved back by that time.
// Otherwise its place on the clock is unknown, so events with fixed times are left out and the duration stays whole.
func NewSchedule(stage *Stage, difficulty Difficulty, from string) (*Schedule, error) {
	if difficulty < Easy || difficulty > Lunatic {
		return nil, fmt.Errorf("there is no %v", difficulty)
	}
	s := &Schedule{
		events:     stage.Events,
		difficulty: difficulty,
		duration:   stage.Duration,
		followers:  make([][]int, len(stage.Events)),
		ended:      make([]int, len(stage.Events)),
		// An event waits for one run at a time, so the queue never grows.
		waiting: make(queue, 0, len(stage.Events)),
	}
	for i := range s.events {
		if after := s.events[i].after; after != fixedTime {
			s.followers[after] = append(s.followers[after], i)
		}
	}
	if from == "" {
		s.beginAtTick(0)
	} else if err := s.beginPractice(stage, from); err != nil {
		return nil, fmt.Errorf("--from: %w", err)
	}
	return s, nil
}

func (s *Schedule) beginPractice(stage *Stage, from string) error {
	at, part, err := stage.find(from)
	if err != nil {
		return err
	}
	event := &s.events[at.event]
	s.practiced = Start{Event: event, Phase: at.phase, index: at.event}
	switch {
	case !part.On(s.difficulty) || !event.On(s.difficulty):
		return fmt.Errorf("%q is not played on %v", part.Name, s.difficulty)
	case at.phase != wholeEvent || event.after != fixedTime:
		s.beginChain(run{place: at})
	case s.duration > 0 && event.offset >= s.duration:
		return fmt.Errorf("%q starts at tick %d, but the stage ends at tick %d", part.Name, event.offset, s.duration)
	default:
		s.beginAtTick(event.offset)
	}
	return nil
}

func (s *Stage) find(name string) (place, *Part, error) {
	var known []string
	folded := fold(name)
	for at, part := range s.parts {
		if fold(part.Name) == folded {
			return at, part, nil
		}
		known = append(known, part.Name)
	}
	return place{}, nil, fmt.Errorf("no event or phase is named %.200q%s", name, diag.Suggest(name, known))
}

// beginAtTick schedules the stage from a tick on, which becomes tick 0.
func (s *Schedule) beginAtTick(origin int) {
	if s.duration > 0 {
		s.duration -= origin
	}
	for i := range s.events {
		if event := &s.events[i]; event.after == fixedTime && event.offset >= origin {
			s.beginChain(run{place: place{i, wholeEvent}, due: event.offset - origin})
		}
	}
}

// beginChain queues an event's first run, and counts it and all that will follow from it.
func (s *Schedule) beginChain(first run) {
	s.waiting.add(first)
	for chain := []int{first.event}; len(chain) > 0; chain = chain[1:] {
		if s.events[chain[0]].On(s.difficulty) {
			s.unfinished++
		}
		chain = append(chain, s.followers[chain[0]]...)
	}
}

// Duration is the tick at which this run of the stage ends, or 0 if it has no fixed end.
func (s *Schedule) Duration() int {
	return s.duration
}

// Due takes the next run that starts at or before a tick: the earliest, and among equals the first in the file.
func (s *Schedule) Due(tick int) (Start, bool) {
	for s.MayBeDue(tick) {
		next := s.waiting.take()
		event := &s.events[next.event]
		if !event.On(s.difficulty) {
			s.release(next.event, next.due)
			continue
		}
		if event.every > 0 {
			s.repeat(next.event, next.repeat+1, next.due+event.every)
		}
		return Start{Event: event, Repeat: next.repeat, Phase: next.phase, index: next.event}, true
	}
	return Start{}, false
}

// Follower is an event that cannot start until a run has ended, or nil.
func (s *Schedule) Follower(start Start) *Event {
	for _, follower := range s.followers[start.index] {
		if event := &s.events[follower]; event.On(s.difficulty) {
			return event
		}
	}
	return nil
}

// MayBeDue is false if Due has nothing to give.
func (s *Schedule) MayBeDue(tick int) bool { return len(s.waiting) > 0 && s.waiting[0].due <= tick }

// Pending reports whether a run has a start time that has not come yet.
func (s *Schedule) Pending() bool { return len(s.waiting) > 0 }

// Ended reports, once for each Start and in order of time, the tick at which it ended.
// What follows it with no delay is due at that same tick.
func (s *Schedule) Ended(start Start, tick int) {
	s.ended[start.index]++
	if s.ended[start.index] == start.Event.runs {
		s.unfinished--
		s.release(start.index, tick)
	} else if start.Event.every == 0 {
		s.repeat(start.index, start.Repeat+1, tick)
	}
}

// Done reports whether every run has ended. Events that this difficulty leaves out are not waited for.
func (s *Schedule) Done() bool {
	return s.unfinished == 0
}

func (s *Schedule) repeat(event, repeat, due int) {
	if repeat < s.events[event].runs {
		s.waiting.add(run{place: place{event, wholeEvent}, repeat: repeat, due: due})
	}
}

// release queues the followers of an event that has ended.
func (s *Schedule) release(event, tick int) {
	for _, follower := range s.followers[event] {
		s.repeat(follower, 0, tick+s.events[follower].offset)
	}
}

// Clone is an independent copy.
func (s *Schedule) Clone() *Schedule {
	clone := *s
	clone.waiting, clone.ended = slices.Clone(s.waiting), slices.Clone(s.ended)
	return &clone
}
