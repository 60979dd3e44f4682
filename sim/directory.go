package sim

import (
	"iter"
	"maps"
	"slices"
)

// place is a block's number and an index in it. Zero is nowhere, as no block has the number 0.
type place uint32

func placeOf(b *block, i int) place { return place(b.number<<blockBits) | place(i) }

// directory finds a bullet by its ID. The low bits of an ID are its slot and the high bits its generation,
// so a recycled slot never answers to an old ID. A bullet that outlives its slot moves to a map.
type directory struct {
	slots   []place
	last    ID
	elderly map[ID]place
}

func (d *directory) recent(id ID) bool { return int(d.last-id) < len(d.slots) }

func (d *directory) slot(id ID) *place { return &d.slots[int(id)&(len(d.slots)-1)] }

func (d *directory) find(id ID) place {
	if d.recent(id) {
		return *d.slot(id)
	}
	return d.elderly[id]
}

func (d *directory) set(id ID, p place) {
	switch {
	case d.recent(id):
		*d.slot(id) = p
	case p == 0:
		delete(d.elderly, id)
	default:
		d.elderly[id] = p
	}
}

// reserve makes room for a population, before new IDs are issued.
func (d *directory) reserve(population int) {
	const fewestSlots, cheapSlots = 256, 1 << 18
	size, slotsPerElder := max(len(d.slots), fewestSlots), 16
	if size < cheapSlots {
		slotsPerElder = 256
	}
	if len(d.elderly) > size/slotsPerElder && size < 4*population {
		size *= 2
	}
	for size < population {
		size *= 2
	}
	if size == len(d.slots) {
		return
	}
	old := *d
	*d = directory{slots: make([]place, size), last: old.last, elderly: map[ID]place{}}
	for id, p := range old.all() {
		d.set(id, p)
	}
}

func (d *directory) issue(p place) ID {
	d.last++
	slot := d.slot(d.last)
	if *slot != 0 {
		d.elderly[d.last-ID(len(d.slots))] = *slot
	}
	*slot = p
	return d.last
}

// all visits the live bullets in spawn order.
func (d *directory) all() iter.Seq2[ID, place] {
	return func(yield func(ID, place) bool) {
		if len(d.elderly) > 0 {
			for _, id := range slices.Sorted(maps.Keys(d.elderly)) {
				if !yield(id, d.elderly[id]) {
					return
				}
			}
		}
		for id := ID(max(int(d.last)-len(d.slots), 0)) + 1; id <= d.last; id++ {
			if p := *d.slot(id); p != 0 && !yield(id, p) {
				return
			}
		}
	}
}

func (d *directory) clone() directory {
	return directory{slots: slices.Clone(d.slots), last: d.last, elderly: maps.Clone(d.elderly)}
}
