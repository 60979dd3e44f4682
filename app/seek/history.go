// Package seek goes back and forth in a run by keeping copies of it. One History serves seeking, rewinding,
// branching and reloading. It starts no goroutine: long work stops at a deadline, and goes on at the next call.
package seek

import (
	"reflect"
	"slices"
	"sort"
	"time"

	"stagerun/replay/input"
	"stagerun/stage"
)

// History is a run, with the keys and marks that led to it, and copies from which any earlier tick is soon reached.
type History struct {
	// Budget is the most bytes of copies to keep.
	Budget int

	setup *setup
	// keys may go on past the run's tick.
	keys  []stage.Keys
	marks []stage.Mark
	// crowd is the count of bullets and lasers at each tick reached.
	crowd []int32
	run   *stage.Run
	err   error
	// cost is the time that the steps up to the run's tick took.
	cost time.Duration
	// keyframes is in order, and starts with tick 0.
	keyframes []keyframe
	bytes     int
}

// setup is what a run is started with.
type setup struct {
	stage   *stage.Stage
	options stage.Options
}

// New starts a run that is to be played with some keys. Its error is a stage.OptionError.
func New(s *stage.Stage, options stage.Options, keys []stage.Keys) (*History, error) {
	run, err := s.Start(options)
	if err != nil {
		return nil, err
	}
	run.KeepHashes()
	h := &History{Budget: defaultBudget(), setup: &setup{s, options}, keys: slices.Clone(keys), crowd: []int32{0}, run: run}
	run.OnMark = h.addMark
	h.keep()
	return h, nil
}

// Branch is New, but starts from the last copy, at a tick or before it, that the new run would also have come to.
// The stage, the options and the keys may all differ. It shares the copies up to there, and h stays at its tick.
func (h *History) Branch(s *stage.Stage, options stage.Options, keys []stage.Keys, tick int) (*History, error) {
	b := &History{Budget: h.Budget, setup: h.setup, keys: slices.Clone(keys)}
	if s != h.setup.stage || !reflect.DeepEqual(options, h.setup.options) {
		b.setup = &setup{s, options}
	}
	shared := 0
	for shared < min(tick, h.Tick()) && h.keyAt(shared) == b.keyAt(shared) {
		shared++
	}
	if shared == h.Tick() && !h.run.Done() && h.keyframes[len(h.keyframes)-1].run.Tick() < shared {
		h.keep()
	}
	// Once an edit has mattered it goes on mattering, so the copies that serve come first.
	last := sort.Search(h.keyframeAt(shared), func(i int) bool {
		run := h.keyframes[i+1].restore(b.setup)
		if run != nil {
			b.run = run
		}
		return run == nil
	})
	if last == 0 {
		fresh, err := New(s, options, keys)
		if err == nil {
			fresh.Budget = h.Budget
		}
		return fresh, err
	}
	from := h.keyframes[last]
	b.keyframes, b.marks, b.cost = slices.Clone(h.keyframes[:last+1]), slices.Clone(h.marks[:from.marks]), from.cost
	b.crowd = slices.Clone(h.crowd[:b.Tick()+1])
	for _, k := range b.keyframes {
		b.bytes += k.bytes
	}
	for i, m := range b.marks {
		// A line of the stage file may have moved.
		b.marks[i].Source = b.run.Source(m.Origin)
	}
	b.run.OnMark = b.addMark
	b.run.SetPrint(options.Print)
	return b, nil
}

// Run is the run at the last tick reached. It can be read, and recorded from tick 0, but only the history may step it.
func (h *History) Run() *stage.Run { return h.run }

// Tick is the last that has been reached.
func (h *History) Tick() int { return h.run.Tick() }

// Err is that of the step that failed, if one did.
func (h *History) Err() error { return h.err }

// Keys is those of each step made or planned. No key is held after their end. Play overwrites those planned.
func (h *History) Keys() []stage.Keys { return h.keys }

// Marks is those so far, with only the first hit of each tick. The list only grows.
func (h *History) Marks() []stage.Mark { return h.marks }

// Crowd is the number of bullets and lasers at each tick so far. The list only grows.
func (h *History) Crowd() []int32 { return h.crowd }

func (h *History) addMark(m stage.Mark) {
	// Thousands of bullets can hit in one tick.
	if last := len(h.marks) - 1; m.Kind != stage.PlayerHit || last < 0 || h.marks[last].Kind != m.Kind || h.marks[last].Tick != m.Tick {
		h.marks = append(h.marks, m)
	}
}

func (h *History) keyAt(tick int) stage.Keys { return input.At(h.keys, tick) }

// Step adds a tick with the planned keys, unless the run is Done.
func (h *History) Step() {
	began := time.Now()
	h.err = h.run.Step(h.keyAt(h.Tick()))
	h.cost += time.Since(began)
	if census := h.run.Census(); h.Tick() == len(h.crowd) {
		h.crowd = append(h.crowd, int32(census.Bullets+census.Lasers))
	}
	if !h.run.Done() && h.cost-h.keyframes[len(h.keyframes)-1].cost >= h.gap() {
		h.keep()
	}
}

// Play adds a tick with some keys, in place of all that were planned.
func (h *History) Play(keys stage.Keys) {
	for len(h.keys) < h.Tick() {
		h.keys = append(h.keys, 0)
	}
	h.keys = append(h.keys[:h.Tick()], keys)
	h.Step()
}
