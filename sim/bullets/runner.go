package bullets

import (
	"slices"

	"stagerun/internal/agenda"
	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// runner is a bullet's place in its steps. A bullet has more than one if its steps fork.
type runner struct {
	// ref is 0 for a spare runner.
	ref   runnerRef
	id    scene.ID
	scope base.Scope
	// sibling is the bullet's next runner, plus one; its row holds the first.
	sibling    int32
	awaitsEdge bool
	// last is the speed and the angle that it last fired, once it has them.
	hasLast [2]bool
	last    [2]float64
	frames  []frame
	// values is a stack of copies of the kind's values; the top one is in force.
	values []float64
	// numbers is the most memory that its frames and values have taken, in numbers.
	numbers int
}

// frame is a list of steps under way.
type frame struct {
	steps []Action
	next  int32
	// passes is how many more times the list runs after this one, or endless.
	passes int32
	// below is how many values to keep when the frame ends.
	below int32
}

const endless = -1

// runnerRef names a sleeping runner, and is void once that has ended. Its high bits number the runners in the order
// that they started, and its low bits are the index.
type runnerRef uint64

const runnerIndexBits = 20

const _ = uint(1<<runnerIndexBits - maxRunners) // Every index fits.

func (t runnerRef) index() int32 { return int32(t % (1 << runnerIndexBits)) }

type signalKey struct {
	scope base.Scope
	name  string
}

// runners is the runners of a store. A sleeping one costs nothing.
type runners struct {
	all     []runner
	spare   []int32
	started uint64
	// numbers is the sum of those of the live runners.
	numbers  int
	sleeping agenda.Agenda[runnerRef]
	awaiting map[signalKey][]runnerRef
	// While the steps of a tick run, new runners join the end of ready.
	ready    []runnerRef
	vanished []scene.ID
}

func (rs *runners) live() int { return len(rs.all) - len(rs.spare) }

func (rs *runners) hasEnded(t runnerRef) bool { return rs.all[t.index()].ref != t }

func (rs *runners) start(id scene.ID, row []float64, program *Program, values []float64, scope base.Scope, tick int) {
	index := int32(len(rs.all))
	if last := len(rs.spare) - 1; last >= 0 {
		index, rs.spare = rs.spare[last], rs.spare[:last]
	} else {
		// Most steps have a loop, so two frames spare a second allocation.
		rs.all = append(rs.all, runner{frames: make([]frame, 0, 2)})
	}
	rs.started++
	r := &rs.all[index]
	r.ref, r.id, r.scope, r.sibling = runnerRef(rs.started<<runnerIndexBits)|runnerRef(index), id, scope, int32(row[runnerSlot])
	r.awaitsEdge, r.hasLast = false, [2]bool{}
	r.frames = append(r.frames[:0], frame{steps: program.Steps})
	r.values = append(r.values[:0], values...)
	rs.count(r)
	row[runnerSlot] = float64(index + 1)
	rs.wake(r.ref, tick)
}

func (rs *runners) wake(t runnerRef, tick int) {
	if rs.sleeping.Taken(tick) {
		rs.ready = append(rs.ready, t)
	} else {
		rs.sleeping.Add(tick, t)
	}
}

// count notes the memory that a runner takes, and reports whether it has grown.
func (rs *runners) count(r *runner) bool {
	const numbersPerFrame = 5
	more := max(len(r.values)+numbersPerFrame*len(r.frames)-r.numbers, 0)
	r.numbers += more
	rs.numbers += more
	return more > 0
}

func (rs *runners) free(index int32) {
	// No limit counts what spare runners keep for the next bullet, so it stays small.
	const mostSpareNumbers = 16 << 20
	r := &rs.all[index]
	if r.numbers*len(rs.all) > mostSpareNumbers {
		r.frames, r.values = nil, nil
	}
	rs.numbers -= r.numbers
	r.ref, r.numbers = 0, 0
	rs.spare = append(rs.spare, index)
}

// release ends one runner of the bullet with this row.
func (rs *runners) release(row []float64, index int32) {
	after := rs.all[index].sibling
	if link := int32(row[runnerSlot]); link == index+1 {
		row[runnerSlot] = float64(after)
	} else {
		for rs.all[link-1].sibling != index+1 {
			link = rs.all[link-1].sibling
		}
		rs.all[link-1].sibling = after
	}
	rs.free(index)
}

func (rs *runners) releaseAll(row []float64) {
	for link := int32(row[runnerSlot]); link != 0; link = rs.all[link-1].sibling {
		rs.free(link - 1)
	}
}

func (rs *runners) forks(row []float64) (count int) {
	for link := int32(row[runnerSlot]); link != 0; link = rs.all[link-1].sibling {
		count++
	}
	return count
}

func (rs *runners) await(t runnerRef, name string) {
	if name == EdgeSignal {
		rs.all[t.index()].awaitsEdge = true
		return
	}
	if rs.awaiting == nil {
		rs.awaiting = map[signalKey][]runnerRef{}
	}
	key := signalKey{rs.all[t.index()].scope, name}
	rs.awaiting[key] = agenda.AppendLive(rs.awaiting[key], t, rs.hasEnded)
}

func (rs *runners) signal(key signalKey, tick int) {
	if refs := rs.awaiting[key]; len(refs) > 0 {
		for _, t := range refs {
			rs.wake(t, tick)
		}
		rs.awaiting[key] = refs[:0]
	}
}

func (rs *runners) reachEdge(row []float64, tick int) {
	for link := int32(row[runnerSlot]); link != 0; link = rs.all[link-1].sibling {
		if r := &rs.all[link-1]; r.awaitsEdge {
			r.awaitsEdge = false
			rs.wake(r.ref, tick)
		}
	}
}

// freeUnused forgets dead bullets that were awaiting a signal.
func (rs *runners) freeUnused() {
	for key, refs := range rs.awaiting {
		if rs.awaiting[key] = slices.DeleteFunc(refs, rs.hasEnded); len(rs.awaiting[key]) == 0 {
			delete(rs.awaiting, key)
		}
	}
}

func (rs *runners) clone() runners {
	clone := runners{
		all: slices.Clone(rs.all), spare: slices.Clone(rs.spare), started: rs.started, numbers: rs.numbers,
		sleeping: rs.sleeping.Clone(), awaiting: make(map[signalKey][]runnerRef, len(rs.awaiting)),
	}
	for key, refs := range rs.awaiting {
		clone.awaiting[key] = slices.Clone(refs)
	}
	var frameCount, valueCount int
	for i := range rs.all {
		frameCount, valueCount = frameCount+len(rs.all[i].frames), valueCount+len(rs.all[i].values)
	}
	frames, values := make([]frame, frameCount), make([]float64, valueCount)
	for i := range clone.all {
		r := &clone.all[i]
		r.frames, frames = copyInto(r.frames, frames)
		r.values, values = copyInto(r.values, values)
	}
	return clone
}

// copyInto copies a slice to the front of some memory, to spare an allocation for each.
func copyInto[T any](items, memory []T) (copied, rest []T) {
	n := copy(memory, items)
	return memory[:n:n], memory[n:]
}
