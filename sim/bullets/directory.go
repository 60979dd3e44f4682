package bullets

import (
	"iter"
	"maps"
	"slices"

	"stagerun/sim/scene"
)

// location is a block's number and an index in it. Zero is nowhere, as no block has the number 0.
type location uint32

func locationOf(b *block, i int) location { return location(b.number<<blockBits) | location(i) }

// directory finds a bullet by its ID. The low bits of an ID are its slot and the high bits its generation,
// so a recycled slot never answers to an old ID. A bullet that outlives its slot moves to a map.
type directory struct {
	slots    []location
	last     scene.ID
	overflow map[scene.ID]location
}

func (d *directory) recent(id scene.ID) bool { return int(d.last-id) < len(d.slots) }

func (d *directory) slot(id scene.ID) *location { return &d.slots[int(id)&(len(d.slots)-1)] }

func (d *directory) find(id scene.ID) location {
	if d.recent(id) {
		return *d.slot(id)
	}
	return d.overflow[id]
}

func (d *directory) set(id scene.ID, p location) {
	switch {
	case d.recent(id):
		*d.slot(id) = p
	case p == 0:
		delete(d.overflow, id)
	default:
		d.overflow[id] = p
	}
}

// reserve makes room for a population, before new IDs are issued.
func (d *directory) reserve(population int) {
	const fewestSlots, cheapSlots = 256, 1 << 18
	size, slotsPerOverflow := max(len(d.slots), fewestSlots), 16
	if size < cheapSlots {
		slotsPerOverflow = 256
	}
	if len(d.overflow) > size/slotsPerOverflow && size < 4*population {
		size *= 2
	}
	for size < population {
		size *= 2
	}
	if size == len(d.slots) {
		return
	}
	old := *d
	*d = directory{slots: make([]location, size), last: old.last, overflow: map[scene.ID]location{}}
	for id, p := range old.all() {
		d.set(id, p)
	}
}

// issue gives the next n IDs to as many places in a row.
func (d *directory) issue(p location, n int) (first scene.ID) {
	first = d.last + 1
	for end := p + location(n); p < end; {
		slots := d.slots[int(d.last+1)&(len(d.slots)-1):]
		if slots[0] != 0 {
			d.overflow[d.last+1-scene.ID(len(d.slots))], slots[0] = slots[0], 0
		}
		slots = slots[:min(len(slots), int(end-p))]
		i := 0
		for ; i < len(slots) && slots[i] == 0; i++ {
			slots[i] = p + location(i)
		}
		d.last, p = d.last+scene.ID(i), p+location(i)
	}
	return first
}

// all visits the live bullets in spawn order.
func (d *directory) all() iter.Seq2[scene.ID, location] {
	return func(yield func(scene.ID, location) bool) {
		if len(d.overflow) > 0 {
			for _, id := range slices.Sorted(maps.Keys(d.overflow)) {
				if !yield(id, d.overflow[id]) {
					return
				}
			}
		}
		for id := scene.ID(max(int(d.last)-len(d.slots), 0)) + 1; id <= d.last; id++ {
			if p := *d.slot(id); p != 0 && !yield(id, p) {
				return
			}
		}
	}
}

func (d *directory) clone() directory {
	return directory{slots: slices.Clone(d.slots), last: d.last, overflow: maps.Clone(d.overflow)}
}
