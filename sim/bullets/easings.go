package bullets

import (
	"slices"

	"stagerun/sim/base"
	"stagerun/sim/scene"
)

// easings is the running ramps of the fields of motion. Each field has a list, so that one tight loop advances it.
type easings struct {
	lists [motionFields]easingList
	// entries has one for each bullet with a ramp, whose record holds its index plus one. spare lists its holes.
	entries []easingEntry
	spare   []int32
}

type easingList struct {
	ramps  []base.Ramp
	owners []rampOwner
}

// rampOwner is the bullet of a ramp, which may have died since.
type rampOwner struct {
	id    scene.ID
	entry int32
	// at is where the bullet was last found.
	at location
}

// easingEntry is a bullet's place in each list, plus one.
type easingEntry [motionFields]int32

// count is the number of bullets with a ramp.
func (es *easings) count() int { return len(es.entries) - len(es.spare) }

// find is nil if the field is at rest.
func (es *easings) find(r *record, p base.Field) *base.Ramp {
	if r.easing != 0 {
		if place := es.entries[r.easing-1][p]; place != 0 {
			return &es.lists[p].ramps[place-1]
		}
	}
	return nil
}

// add makes a ramp for a field that is at rest. The caller must start it.
func (es *easings) add(r *record, at location, p base.Field) *base.Ramp {
	if r.easing == 0 {
		if last := len(es.spare) - 1; last >= 0 {
			r.easing, es.spare = es.spare[last], es.spare[:last]
		} else {
			es.entries = append(es.entries, easingEntry{})
			r.easing = int32(len(es.entries))
		}
	}
	list := &es.lists[p]
	list.ramps, list.owners = append(list.ramps, base.Ramp{}), append(list.owners, rampOwner{id: r.id, entry: r.easing, at: at})
	es.entries[r.easing-1][p] = int32(len(list.ramps))
	return &list.ramps[len(list.ramps)-1]
}

// stop ends the ramp of a field, if it has one.
func (es *easings) stop(r *record, p base.Field) {
	if es.find(r, p) != nil && es.drop(p, int(es.entries[r.easing-1][p]-1)) {
		r.easing = 0
	}
}

// drop fills the place of a ramp with the last of its list, and reports whether its bullet has none left.
func (es *easings) drop(p base.Field, i int) (wasLast bool) {
	list := &es.lists[p]
	last, number := len(list.ramps)-1, list.owners[i].entry
	es.entries[list.owners[last].entry-1][p] = int32(i + 1)
	list.ramps[i], list.ramps = list.ramps[last], list.ramps[:last]
	list.owners[i], list.owners = list.owners[last], list.owners[:last]
	// Reading the entry as a whole just after writing a part of it would stall the CPU.
	entry := &es.entries[number-1]
	entry[p] = 0
	if wasLast = entry[base.Speed]|entry[base.Angle]|entry[base.DriftX]|entry[base.DriftY] == 0; wasLast {
		es.spare = append(es.spare, number)
	}
	return wasLast
}

func (es *easings) clone() easings {
	clone := easings{entries: slices.Clone(es.entries), spare: slices.Clone(es.spare)}
	for p, list := range es.lists {
		clone.lists[p] = easingList{slices.Clone(list.ramps), slices.Clone(list.owners)}
	}
	return clone
}

func (es *easings) bytes() int {
	bytes := base.BytesOf(es.entries) + base.BytesOf(es.spare)
	for _, list := range es.lists {
		bytes += base.BytesOf(list.ramps) + base.BytesOf(list.owners)
	}
	return bytes
}
