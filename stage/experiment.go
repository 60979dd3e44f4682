package stage

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io/fs"
	"slices"
	"sort"

	"stagerun/internal/diag"
	"stagerun/internal/edits"
	"stagerun/script/sandbox"
)

// The search counts its work, not its time, so that every machine gives the same answer. A unit is roughly a nanosecond.
const (
	tickWork, bulletWork, instructionWork = 3000, 5, 10
	trialWork, editWork, sourceByteWork   = 500_000, 100, 300
	// A search may do leastSearchWork, or that of mostRuns whole runs if that is more.
	leastSearchWork, mostRuns = 10_000_000_000, 12

	mostCopies, mostCopiedBytes = 32, 128 << 20
)

// stateLog has a number for each step of a run, which covers its hash, its outcome and its error.
type stateLog []uint64

func (r *Run) state() uint64 {
	if !r.Done() {
		return r.world.Digest.Chain
	}
	hash := fnv.New64a()
	if problems := diag.All(r.err); len(problems) > 0 {
		// Its place is left out, as harmless edits move it.
		fmt.Fprint(hash, problems[0].Message)
		return hash.Sum64()
	}
	fmt.Fprint(hash, r.outcome)
	return hash.Sum64() + r.world.Digest.Chain
}

// firstUnlike gives a tick, or 0 if the two are the same.
func (l stateLog) firstUnlike(other stateLog) int {
	for i := range max(len(l), len(other)) {
		if i >= min(len(l), len(other)) || l[i] != other[i] {
			return i + 1
		}
	}
	return 0
}

// experiment plays one replay's inputs on the recorded files with some of the edits made.
type experiment struct {
	*Explainer
	replay  *Replay
	history *history
	edits   *edits.Set
	// kept holds the last few runs that play gave.
	kept             []*trial
	trials           int
	work, longestRun int64
}

func (x *experiment) exhausted() bool { return x.work > max(x.leastWork, mostRuns*x.longestRun) }

// trial is a run that is stepped only as far as it is asked about.
type trial struct {
	*experiment
	made []int
	// run is nil if the files do not load.
	run  *Run
	log  stateLog
	cost int64
	// copies are of earlier ticks, in order. Only a trial that is kept makes them.
	copies    []*Run
	copyBytes int
	isKept    bool
}

func (x *experiment) start(made []int) *trial {
	x.trials++
	x.work += trialWork + editWork*int64(x.edits.Len())
	version := x.edits.Apply(made)
	l := newLoader("", func(name string) ([]byte, error) {
		if data, ok := version.Files[name]; ok {
			return data, nil
		}
		return nil, fs.ErrNotExist
	}, nil)
	l.recorded = true
	l.compiled = func(name string, source []byte) *sandbox.Chunk {
		for _, s := range []*Stage{x.history.recorded, x.today} {
			if s.chunks[name] != nil && bytes.Equal(s.files[name], source) {
				return s.chunks[name]
			}
		}
		x.work += sourceByteWork * int64(len(source))
		return nil
	}
	l.load(version.Entry)
	x.work += sourceByteWork * int64(len(version.Files[version.Entry]))
	t := &trial{experiment: x, made: made}
	if s, err := l.result(); err == nil {
		t.run, _ = x.replay.startOn(s) // Files that lack the replay's options are as good as files that do not load.
	}
	return t
}

// play gives a run from tick 0 that other trials can start from.
func (x *experiment) play(made []int) *trial {
	const mostKept = 3
	made = slices.Sorted(slices.Values(made))
	var t *trial
	if at := slices.IndexFunc(x.kept, func(t *trial) bool { return slices.Equal(t.made, made) }); at >= 0 {
		t = x.kept[at]
		x.kept = slices.Delete(x.kept, at, at+1)
	} else {
		t = x.start(made)
		t.isKept = true
	}
	x.kept = append(slices.Delete(x.kept, 0, max(len(x.kept)+1-mostKept, 0)), t)
	return t
}

// gives reports whether some edits give a run's states up to a tick. It skips the ticks that they share with other edits.
func (x *experiment) gives(made, other []int, want stateLog, tick int) bool {
	t := x.start(made)
	if t.run == nil {
		return false
	}
	base, fresh := x.play(other), t.run
	base.follows(want, tick)
	sort.Search(len(base.copies), func(i int) bool {
		if base.copies[i].Tick() >= tick {
			return true
		}
		run, ok := base.copies[i].CloneOnto(fresh.stage, fresh.options)
		if ok {
			t.run, t.log = run, slices.Clip(base.log[:run.Tick()])
		}
		return !ok
	})
	return t.follows(want, tick)
}

// follows reports whether the run has some states up to a tick.
func (t *trial) follows(want stateLog, tick int) bool {
	return t.run != nil && t.firstUnlikeUpTo(want, tick) == 0
}

// firstUnlike gives a tick, or 0 if the whole run has those states.
func (t *trial) firstUnlike(want stateLog) int { return t.firstUnlikeUpTo(want, len(want)) }

func (t *trial) firstUnlikeUpTo(want stateLog, tick int) int {
	for i, state := range want[:min(tick, len(want))] {
		if i == len(t.log) && !t.step() || t.log[i] != state {
			return i + 1
		}
	}
	return 0
}

func (t *trial) step() bool {
	r, inputs := t.run, t.replay.Inputs()
	if r == nil || r.Done() || r.Tick() == len(inputs) {
		return false
	}
	if t.isKept && r.Tick()%max(len(inputs)/mostCopies, TicksPerSecond) == 0 && t.copyBytes < mostCopiedBytes {
		t.copies = append(t.copies, r.Clone())
		t.copyBytes += t.copies[len(t.copies)-1].Bytes()
	}
	bulletTicks := r.whole.BulletTicks
	_ = r.Step(inputs[r.Tick()]) // An error is part of the state.
	t.log = append(t.log, r.state())
	work := tickWork + bulletWork*(r.whole.BulletTicks-bulletTicks) + instructionWork*int64(r.host.Instructions())
	t.work, t.cost = t.work+work, t.cost+work
	t.longestRun = max(t.longestRun, t.cost)
	return true
}
