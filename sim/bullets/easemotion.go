package bullets

import (
	"math/bits"

	"stagerun/internal/detmath"
	"stagerun/sim/base"
)

// eased is the new values of a batch of ramps.
type eased struct {
	values     [base.MostRamps]float64
	dirX, dirY [base.MostRamps]float32
}

// easeMotion advances the ramps of speeds, angles and drifts.
func (s *Store) easeMotion() {
	for p := range motionFields {
		// From the last, so that dropping a ramp leaves those to come in place.
		for end := len(s.easings.lists[p].ramps); end > 0; end -= base.MostRamps {
			s.easeBatch(p, max(end-base.MostRamps, 0), end)
		}
	}
}

func (s *Store) easeBatch(p base.Field, first, end int) {
	list, out := &s.easings.lists[p], &s.eased
	owners := list.owners[first:end]
	ended := base.RampsAt(list.ramps[first:end], s.ctx.Moves, out.values[:])
	if p == base.Angle {
		// Whole vectors are quicker, even with angles that are left over from before.
		detmath.DirectionColumn(out.values[:(len(owners)+3)&^3], out.dirX[:], out.dirY[:])
	}
	for i := 0; i < len(owners); {
		o := &owners[i]
		if o.at = s.directory.find(o.id); o.at == 0 {
			ended |= 1 << i
			i++
		} else if b := s.at(o.at).block; p == base.Angle {
			i = s.putAngles(b, owners, i)
		} else {
			i = out.put(b, b.column(p), owners, i)
		}
	}
	for ended != 0 {
		i := bits.Len64(ended) - 1
		ended &^= 1 << i
		if at := owners[i].at; s.easings.drop(p, first+i) && at != 0 {
			s.at(at).record().easing = 0
		}
	}
}

// put writes values from the ith on, for as long as their bullets are in the block, where they were last found.
func (out *eased) put(b *block, column []float32, owners []rampOwner, i int) (end int) {
	records, first := b.records[:b.count], locationOf(b, 0)
	column = column[:len(records)]
	for ; uint(i) < uint(len(owners)); i++ {
		j := uint(owners[i].at - first)
		if j >= uint(len(records)) || records[j].id != owners[i].id {
			break
		}
		column[j] = float32(out.values[uint(i)%base.MostRamps])
	}
	return i
}

// putAngles is put for angles and their directions.
func (s *Store) putAngles(b *block, owners []rampOwner, from int) (end int) {
	out, records, first := &s.eased, b.records[:b.count], locationOf(b, 0)
	dirX, dirY := b.dirX[:len(records)], b.dirY[:len(records)]
	for end = from; uint(end) < uint(len(owners)); end++ {
		j, k := uint(owners[end].at-first), uint(end)%base.MostRamps
		if j >= uint(len(records)) || records[j].id != owners[end].id {
			break
		}
		records[j].angle, dirX[j], dirY[j] = out.values[k], out.dirX[k], out.dirY[k]
	}
	if b.own != nil || b.pool.rule.Turn != 0 {
		for _, o := range owners[from:end] {
			if one := s.at(o.at); one.numbers().Turn != 0 {
				one.record().angle -= s.turnedBy(one)
			}
		}
	}
	return end
}
