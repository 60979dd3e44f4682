package stage

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"stagerun/internal/diag"
)

// WaitingFor says, in words for the stage's author, what keeps a run from ending,
// and whether that also keeps another event from starting.
func (r *Run) WaitingFor() (reason string, blocks bool) {
	d := &r.director
	running := slices.Collect(maps.Values(d.playing))
	for _, f := range d.fights {
		running = append(running, f.playing)
	}
	slices.SortFunc(running, func(a, b *playing) int {
		return cmp.Or(cmp.Compare(a.Event.Line, b.Event.Line), cmp.Compare(a.Repeat, b.Repeat))
	})
	for _, p := range running {
		if follower := r.schedule.Follower(p.Start); follower != nil {
			return fmt.Sprintf(`%s, so "%s" has not started`, r.describe(p), diag.Plain(follower.Name)), true
		}
	}
	if len(running) > 0 {
		return r.describe(running[0]), false
	}
	counts := func(made Source) bool { return made.Event != r.timeline.PlayerPattern.Name }
	for b := range r.Bullets() {
		if counts(b.Source) {
			return "a bullet " + b.Source.Describe() + " is still in the field", false
		}
	}
	for l := range r.Lasers() {
		if counts(l.Source) {
			return "a laser " + l.Source.Describe() + " is still in the field", false
		}
	}
	for e := range r.Enemies() {
		if counts(e.Source) {
			return "an enemy " + e.Source.Describe() + " is still in the field", false
		}
	}
	return "its timeline, a task or some steps are still running", false
}

func (r *Run) describe(p *playing) string {
	event := `event "` + diag.Plain(p.Event.Name) + `" `
	switch {
	case p.Event.Boss != nil:
		return event + "is waiting for its boss to be beaten"
	case p.script.Busy():
		return event + "has a task that is still running"
	}
	for e := range r.Enemies() {
		if e.Source.Event == p.Event.Name {
			return event + "is waiting for an enemy from " + e.Source.String()
		}
	}
	return event + "is waiting for its enemies"
}
