package report

import (
	"fmt"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// mostListedHits is the most hits that a timeline lists one by one.
const mostListedHits = 100

// timeline is the marks of a run. If there are many hits, those of each source are summed up at the first of them.
type timeline struct {
	entries []*entry
	hits    int
	// sums is nil until there are many hits. latest is the sum that was last added to.
	sums   map[stage.Source]*entry
	latest *entry
	// callsOf gives the call stack of an origin.
	callsOf func(stage.Origin) stage.Calls
}

type entry struct {
	stage.Mark
	// Calls is the call stack of a hit's source. A sum has none, as its hits may have several.
	Calls stage.Calls `json:"calls,omitempty"`
	// Count and LastTick are set in a sum of hits.
	Count    int `json:"count,omitempty"`
	LastTick int `json:"last_tick,omitempty"`
}

func (t *timeline) add(mark stage.Mark) {
	if mark.Kind == stage.PlayerHit && t.sums == nil {
		if t.hits++; t.hits > mostListedHits {
			t.startSumming()
		}
	}
	if mark.Kind != stage.PlayerHit || t.sums == nil {
		t.entries = append(t.entries, &entry{Mark: mark, Calls: t.callsOf(mark.Origin)})
		return
	}
	if t.latest == nil || t.latest.Source != mark.Source {
		if t.latest = t.sums[mark.Source]; t.latest == nil {
			t.latest = &entry{Mark: mark}
			t.entries, t.sums[mark.Source] = append(t.entries, t.latest), t.latest
		}
	}
	t.latest.Count++
	t.latest.LastTick = mark.Tick
}

func (t *timeline) startSumming() {
	listed := t.entries
	t.entries, t.sums = nil, map[stage.Source]*entry{}
	for _, entry := range listed {
		t.add(entry.Mark)
	}
}

func (e *entry) describe() string {
	if e.Count > 1 {
		return fmt.Sprintf("%d hits up to %s%s", e.Count, diag.Moment(e.LastTick), madeBy(e.Source))
	}
	name := `"` + diag.Plain(e.Name) + `"`
	if e.Repeat > 0 {
		name += fmt.Sprintf(" (run %d)", e.Repeat+1)
	}
	switch e.Kind {
	case stage.EventStarted:
		return "event " + name + " starts"
	case stage.EventEnded:
		return "event " + name + " ends"
	case stage.PhaseStarted:
		return "phase " + name + " starts"
	case stage.PhaseEnded:
		if e.Captured {
			return "phase " + name + " is captured"
		}
		return "phase " + name + " ends"
	}
	return string(e.Kind) + madeThrough(e.Source, e.Calls)
}
