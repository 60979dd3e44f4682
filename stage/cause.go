package stage

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"slices"
	"sync"

	"stagerun/internal/edits"
)

// Explanation says which edits made a run differ from its recording. It is found by trying them.
type Explanation struct {
	// Cause is the smallest set of edits that gives the first difference. It is empty if no edit does.
	Cause []Edit `json:"cause,omitempty"`
	// Later is the edits that make a difference after that, and Harmless those that make none to this run.
	Later    []Edit `json:"later,omitempty"`
	Harmless []Edit `json:"harmless,omitempty"`
	// CutShort is true if the search reached its limit. Then Cause may hold too much, and the other lists too little.
	CutShort bool `json:"cut_short,omitempty"`
	// Trials is the number of runs that the search began.
	Trials int `json:"trials,omitempty"`
}

// Edit is a changed place in today's files.
type Edit struct {
	// File is from the stage's folder, and Path from the working folder.
	File string `json:"file"`
	Line int    `json:"line"`
	Path string `json:"path"`
	// Change is "changed", "added", "removed", "moved", "comment" or "layout",
	// or else "file added", "file removed", "file renamed" or "file changed".
	Change string `json:"change"`
	// Before and After are whole lines.
	Before string `json:"before,omitempty"`
	After  string `json:"after,omitempty"`
	// Tick is, in Later, the first at which it was seen to matter.
	Tick int `json:"tick,omitempty"`
}

// Explainer finds why replays differ on today's files. What it learns from one replay shortens the search for the next.
// It can be shared between goroutines.
type Explainer struct {
	today     *Stage
	leastWork int64
	mutex     sync.Mutex
	histories []*history
}

// NewExplainer takes today's stage.
func NewExplainer(today *Stage) *Explainer {
	return &Explainer{today: today, leastWork: leastSearchWork}
}

// history is the edits since the files that some replays were recorded with.
type history struct {
	recorded *Stage
	edits    func() *edits.Set
	// searching is held during a search, so that other replays wait for its result. It guards causes.
	searching sync.Mutex
	causes    [][]int
}

// Against is Replay.Against, and also fills in the comparison's Explanation. All its lines are those of today's files.
func (e *Explainer) Against(r *Replay) (*Comparison, error) {
	var before, after stateLog
	c, err := r.against(e.today, &before, &after)
	if c == nil || c.Difference == nil || err != nil {
		return c, err
	}
	recorded, _ := r.Stage() // It has just been run.
	h := e.historyOf(recorded)
	x := experiment{Explainer: e, replay: r, history: h, edits: h.edits()}
	c.Explanation = x.explain(before, after)
	if d := c.Difference; d.onlyBefore {
		placeToday(x.edits, &d.Source, d.Calls)
	}
	if hit := c.Before.Hit; hit != nil {
		placeToday(x.edits, &hit.Source, *cmp.Or(c.Before.HitCalls, new(Calls)))
	}
	return c, nil
}

// placeToday renumbers lines of the recorded files, as the author has only today's to look at.
func placeToday(since *edits.Set, source *Source, calls Calls) {
	source.File, source.Line = since.Place(source.File, source.Line)
	for i := range calls {
		calls[i].File, calls[i].Line = since.Place(calls[i].File, calls[i].Line)
	}
}

func (e *Explainer) historyOf(recorded *Stage) *history {
	const mostKept = 16
	e.mutex.Lock()
	defer e.mutex.Unlock()
	for _, h := range e.histories {
		if h.recorded.entry == recorded.entry && maps.EqualFunc(h.recorded.files, recorded.files, bytes.Equal) {
			return h
		}
	}
	h := &history{recorded: recorded, edits: sync.OnceValue(func() *edits.Set {
		return edits.Between(edits.Version{Entry: recorded.entry, Files: recorded.files}, edits.Version{Entry: e.today.entry, Files: e.today.files})
	})}
	e.histories = append(e.histories[max(len(e.histories)+1-mostKept, 0):], h)
	return h
}

// explain adds edits to the recorded files, as few at a time as will do, until they give all of today's run.
func (x *experiment) explain(recorded, today stateLog) (found Explanation) {
	rest := make([]int, x.edits.Len())
	for i := range rest {
		rest[i] = i
	}
	var made []int
	for tick := recorded.firstUnlike(today); tick > 0 && len(rest) > 0 && !x.exhausted(); tick = x.play(made).firstUnlike(today) {
		cause := x.search(made, rest, today, tick)
		if len(cause) == 0 {
			return Explanation{Trials: x.trials}
		}
		if made == nil {
			found.Cause = x.describe(cause, 0)
		} else if !x.exhausted() {
			found.Later = append(found.Later, x.describe(cause, tick)...)
		}
		made, rest = slices.Concat(made, cause), without(rest, cause)
	}
	// If today's run ends sooner, it has not met the edits to the rest of the stage. The recorded run has.
	for len(today) < len(recorded) && len(rest) > 0 && !x.exhausted() {
		alone := x.play(rest)
		tick := alone.firstUnlike(recorded)
		if tick == 0 || alone.run == nil {
			break
		}
		cause := x.search(nil, rest, alone.log, tick)
		if len(cause) == 0 || x.exhausted() {
			break
		}
		found.Later, rest = append(found.Later, x.describe(cause, tick)...), without(rest, cause)
	}
	slices.SortStableFunc(found.Later, func(a, b Edit) int { return a.Tick - b.Tick })
	if found.Trials, found.CutShort = x.trials, x.exhausted(); !found.CutShort {
		matters := slices.Concat(found.Cause, found.Later)
		found.Harmless = slices.DeleteFunc(x.describe(rest, 0), func(e Edit) bool { return slices.ContainsFunc(matters, e.SamePlace) })
	}
	return found
}

// search finds the fewest of the rest that, with those already made, give a run's states up to a tick.
func (x *experiment) search(made, rest []int, want stateLog, tick int) []int {
	enough := func(more []int) bool {
		return !x.exhausted() && x.gives(slices.Concat(made, more), made, want, tick)
	}
	h := x.history
	h.searching.Lock()
	known := h.causes
	h.searching.Unlock()
	tryKnown := func(causes [][]int) []int {
		for _, cause := range causes {
			// This run is kept, as the next search would begin with it.
			if len(without(cause, rest)) == 0 && !x.exhausted() && x.play(slices.Concat(made, cause)).follows(want, tick) {
				return edits.Shrink(cause, enough)
			}
		}
		return nil
	}
	if cause := tryKnown(known); cause != nil {
		return cause
	}
	h.searching.Lock()
	defer h.searching.Unlock()
	if cause := tryKnown(h.causes[len(known):]); cause != nil {
		return cause
	}
	// The recorded files differ from their own run if a default has changed since.
	if x.play(made).follows(want, tick) {
		return nil
	}
	cause := edits.Shrink(rest, enough)
	if !x.exhausted() {
		h.causes = append(h.causes, cause)
	}
	return cause
}

func without(all, some []int) []int {
	dropped := map[int]bool{}
	for _, edit := range some {
		dropped[edit] = true
	}
	return slices.DeleteFunc(slices.Clone(all), func(edit int) bool { return dropped[edit] })
}

func (x *experiment) describe(chosen []int, tick int) (list []Edit) {
	for _, h := range x.edits.Hunks(chosen) {
		onDisk := path.Clean(x.today.folder + cmp.Or(x.today.spelled[h.File], h.File))
		list = append(list, Edit{h.File, h.Line, onDisk, string(h.Kind), h.Before, h.After, tick})
	}
	return list
}

// SamePlace reports whether two edits are on one line.
func (e Edit) SamePlace(other Edit) bool { return e.File == other.File && e.Line == other.Line }
