package analyze

import (
	"cmp"
	"slices"

	"stagerun/app/analyze/geometry"
	"stagerun/stage"
)

const (
	// An event shorter than shortestEvent is not searched for safe spots, nor more than mostSearched sections.
	shortestEvent = 5 * stage.TicksPerSecond
	mostSearched  = 40
	// mostSpots are reported for a section, and mostMisses of each sort of candidate are tried in vain.
	mostSpots, mostMisses = 4, 3
	// No further section of a kind is searched once those before it have done spotWork.
	spotWork = 4_000_000_000
	// What an event has fired still counts for up to tailTicks after its end.
	tailTicks = 10 * stage.TicksPerSecond
)

// worthSearching is the stage, the phases and then the longest events, in the order of their starts.
func worthSearching(sections []Section) (chosen []*Section) {
	for i := range sections {
		s := &sections[i]
		if s.hasHazards && (s.Kind == WholeStage || s.Kind == Phase || s.Kind == Event && s.ended-s.From >= shortestEvent) {
			chosen = append(chosen, s)
		}
	}
	rank := func(s *Section) int {
		if s.Kind == Event {
			return s.From - s.ended
		}
		return -hour * 24
	}
	slices.SortStableFunc(chosen, func(a, b *Section) int { return cmp.Compare(rank(a), rank(b)) })
	chosen = chosen[:min(len(chosen), mostSearched)]
	slices.SortStableFunc(chosen, func(a, b *Section) int { return cmp.Compare(a.From, b.From) })
	return chosen
}

// findSpots fills in the safe spots of a way's sections, as it plays the way on a run from tick 0.
func findSpots(run *stage.Run, way *Way, progress func(percent int)) error {
	chosen, whole, work := worthSearching(way.Sections), &way.Sections[0], map[SectionKind]int64{}
	for i, s := range chosen {
		if s.Kind == Event && s.From == 0 && s.To == whole.To {
			s.Searched, s.SafeSpots = whole.Searched, whole.SafeSpots
			continue
		}
		if work[s.Kind] > spotWork {
			continue
		}
		for _, keys := range way.Inputs[run.Tick():s.From] {
			if err := run.Step(keys); err != nil {
				return err
			}
		}
		search := safeSpotSearch{start: run, section: s, length: way.length}
		spots, err := search.find()
		if s.Searched = err == nil; err != nil {
			s.Error = err.Error()
		} else if len(spots) > 0 {
			s.SafeSpots = spots
			way.SafeSections++
		}
		work[s.Kind] += search.work
		progress(100 * (i + 1) / len(chosen))
	}
	return nil
}

// safeSpotSearch searches one section, on copies of a run that is at its start.
type safeSpotSearch struct {
	start   *stage.Run
	section *Section
	length  length
	work    int64
	// carried is true if a script moved the player while points were being marked, which leaves the later hits unmarked.
	carried bool
}

// find stands in two places, and notes what each run leaves untouched. What both leave is likely to be safe.
// What only one leaves may be too, as an aimed pattern hits other places for another player.
func (s *safeSpotSearch) find() (spots []Spot, err error) {
	settings := s.start.Settings()
	grid := geometry.NewGrid(&settings)
	safe := [2]*geometry.SafeGrid{geometry.NewSafeGrid(grid), geometry.NewSafeGrid(grid)}
	var lucky []Spot
	for i, at := range []stage.Vec{settings.Start, grid.Point(grid.Columns*5/7, grid.Rows*2/7)} {
		if ticks, err := s.stand(at, safe[i]); err != nil {
			return nil, err
		} else if ticks > 0 {
			lucky = append(lucky, Spot{X: at.X, Y: at.Y, Ticks: ticks})
		}
	}

	for _, inside := range []func(int) bool{
		func(i int) bool { return safe[0].IsSafe(i) && safe[1].IsSafe(i) },
		func(i int) bool { return safe[0].IsSafe(i) != safe[1].IsSafe(i) },
	} {
		misses := 0
		for _, p := range grid.Patches(inside) {
			if ticks, err := s.stand(p.Center, nil); err != nil {
				return nil, err
			} else if ticks > 0 {
				spots = append(spots, Spot{X: p.Center.X, Y: p.Center.Y, Ticks: ticks, Area: rounded(p.Area)})
			} else {
				misses++
			}
			if len(spots) == mostSpots || misses == mostMisses {
				break
			}
		}
		if len(spots) > 0 {
			return spots, nil
		}
	}
	if s.carried && len(lucky) == 0 {
		return s.tryLattice(&grid, safe)
	}
	return lucky, nil
}

// tryLattice stands at points all over the field, except those that both grids know to be hit.
func (s *safeSpotSearch) tryLattice(grid *geometry.Grid, safe [2]*geometry.SafeGrid) (spots []Spot, err error) {
	const points = 7
	for i := 0; i < points*points && len(spots) < mostSpots && s.work < spotWork; i++ {
		column, row := i%points*(grid.Columns-1)/(points-1), i/points*(grid.Rows-1)/(points-1)
		if point := row*grid.Columns + column; !safe[0].IsSafe(point) && !safe[1].IsSafe(point) {
			continue
		}
		at := grid.Point(column, row)
		if ticks, err := s.stand(at, nil); err != nil {
			return nil, err
		} else if ticks > 0 {
			spots = append(spots, Spot{X: at.X, Y: at.Y, Ticks: ticks})
		}
	}
	return spots, nil
}
