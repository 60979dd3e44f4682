package replay

import (
	"fmt"
	"slices"
	"sort"

	"stagerun/replay/input"
)

// Stretch is the steps that leave the ticks from From up to, but not including, Until.
type Stretch struct {
	From  int `json:"from"`
	Until int `json:"until"`
}

// Idle is the stretches, in order and apart, in which nobody was at the keys. The player is invincible in them.
type Idle []Stretch

// Validate says what is wrong with the stretches, if anything is.
func (idle Idle) Validate() error {
	last := -1
	for _, s := range idle {
		if s.From <= last || s.Until <= s.From || s.Until > input.MaxTicks {
			return fmt.Errorf("the idle stretches must be in order, apart, and within ticks 0 to %d", input.MaxTicks)
		}
		last = s.Until
	}
	return nil
}

// At finds the stretch of the step that leaves a tick.
func (idle Idle) At(tick int) (s Stretch, found bool) {
	if i := sort.Search(len(idle), func(i int) bool { return idle[i].Until > tick }); i < len(idle) && idle[i].From <= tick {
		return idle[i], true
	}
	return s, false
}

// Has reports whether the step that leaves a tick is idle.
func (idle Idle) Has(tick int) bool {
	_, found := idle.At(tick)
	return found
}

// Before gives a copy with only the steps before a tick.
func (idle Idle) Before(tick int) (kept Idle) {
	for _, s := range idle {
		if s.From < tick {
			kept = append(kept, Stretch{s.From, min(s.Until, tick)})
		}
	}
	return kept
}

// From gives a copy in which every step from a tick on is idle.
func (idle Idle) From(tick int) Idle {
	kept := idle.Before(tick)
	if last := len(kept) - 1; last >= 0 && kept[last].Until == tick {
		tick, kept = kept[last].From, kept[:last]
	}
	if tick >= input.MaxTicks {
		return kept
	}
	return append(kept, Stretch{tick, input.MaxTicks})
}

// SameBefore reports whether two lists agree on every step before a tick.
func (idle Idle) SameBefore(other Idle, tick int) bool {
	return slices.Equal(idle.Before(tick), other.Before(tick))
}
