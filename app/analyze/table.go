package analyze

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"stagerun/internal/diag"
)

// The most rows of each table.
const mostSections, mostSeeds = 40, 5

const measureTitles = "CLEARANCE\tKEYS/S\tROOM MIN/MEAN"

// Write gives the report as text for a terminal.
func (r *Report) Write(w io.Writer) {
	way := r.Way
	fmt.Fprintf(w, "%s, %s, seed %d: %s\n", diag.Plain(r.Title), r.Difficulty, way.Seed, way.verdict())
	if way.Kept != nil {
		fmt.Fprintln(w, way.Kept)
	}
	if r.Endless && way.Cleared {
		fmt.Fprintln(w, "The stage showed no sign of ending; --ticks chooses how much of it is analyzed.")
	}
	fmt.Fprintln(w)
	writeSections(w, way.Sections)
	for _, s := range way.Sections {
		if s.Error != "" {
			fmt.Fprintf(w, "\nThe search for safe spots was cut short:\n%s\n", diag.PlainLines(s.Error))
			break
		}
	}
	if len(r.Seeds) > 1 {
		fmt.Fprintln(w)
		r.writeSeeds(w)
	}
}

func (s *Summary) verdict() string {
	moment := diag.Moment(s.Ticks)
	switch {
	case s.Cleared && s.Kept != nil:
		return "a way through to " + moment + ", with no hit"
	case s.Cleared:
		return "a way through to " + moment + ", with no hit and no bomb"
	case s.HitBy == nil:
		return "no way found: the stage had not ended by " + moment + ": " + s.Stuck
	}
	return fmt.Sprintf("no way found: the furthest attempt was hit at %s, from %s in event \"%s\"", moment, s.HitBy, diag.Plain(s.HitBy.Event))
}

func newTable(w io.Writer) *tabwriter.Writer { return tabwriter.NewWriter(w, 0, 0, 2, ' ', 0) }

func writeSections(w io.Writer, all []Section) {
	shown := notable(all)
	table := newTable(w)
	fmt.Fprintf(table, "SECTION\tFROM\tTO\tWAY\tBULLETS\t%s\tSAFE SPOTS\n", measureTitles)
	for _, s := range shown {
		name, way := diag.Plain(s.Name), "found"
		switch s.Kind {
		case WholeStage:
			name = "whole stage"
		case Phase:
			name = "  " + name
		}
		if !s.Cleared {
			way = "not found"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%s\t%d\t%s\t%s\n", name, diag.Clock(s.From), diag.Clock(s.To), way, s.PeakBullets, s.cells(), s.spots())
	}
	table.Flush()
	if len(all) > mostSections {
		fmt.Fprintf(w, "and %s; --json lists them all\n", diag.Count(len(all)-len(shown), "more section"))
	}
}

// notable keeps the sections in order. Of too many, it keeps those that failed, have a safe spot, or came closest.
func notable(all []Section) []*Section {
	order := make([]int, len(all))
	for i := range order {
		order[i] = i
	}
	if len(all) == 2 && all[1].From == 0 && all[1].To == all[0].To {
		order = order[:1]
	}
	concern := func(s *Section) Clearance {
		if len(s.SafeSpots) > 0 {
			return -1
		}
		return s.Clearance
	}
	slices.SortStableFunc(order[1:], func(a, b int) int { return cmp.Compare(concern(&all[a]), concern(&all[b])) })
	order = order[:min(len(order), mostSections)]
	slices.Sort(order)
	shown := make([]*Section, len(order))
	for i, index := range order {
		shown[i] = &all[index]
	}
	return shown
}

func (m *Measures) cells() string {
	return fmt.Sprintf("%s\t%.1f\t%s / %s", m.Clearance, m.KeyChanges, m.LeastRoom, m.MeanRoom)
}

func (s *Section) spots() string {
	var places []string
	for _, spot := range s.SafeSpots {
		places = append(places, fmt.Sprintf("(%g, %g)", rounded(spot.X), rounded(spot.Y)))
	}
	if !s.Searched {
		return "-"
	}
	return cmp.Or(strings.Join(places, " "), "none found")
}

func (r *Report) writeSeeds(w io.Writer) {
	exploitable := 0
	for _, s := range r.Seeds {
		exploitable += min(s.SafeSections, 1)
	}
	fmt.Fprintf(w, "%d of %d seeds cleared, %d with a safe spot. The worst:\n\n", r.SeedsCleared, len(r.Seeds), exploitable)
	worst := slices.Clone(r.Seeds)
	slices.SortStableFunc(worst, func(a, b Summary) int {
		return cmp.Or(cmp.Compare(a.rank(), b.rank()), cmp.Compare(b.SafeSections, a.SafeSections), cmp.Compare(a.Clearance, b.Clearance))
	})
	table := newTable(w)
	fmt.Fprintf(table, "SEED\t%s\tSAFE SECTIONS\tWAY\n", measureTitles)
	for _, s := range worst[:min(len(worst), mostSeeds)] {
		way := "found"
		if !s.Cleared {
			way = s.verdict()
		}
		fmt.Fprintf(table, "%d\t%s\t%d\t%s\n", s.Seed, s.cells(), s.SafeSections, way)
	}
	table.Flush()
}

// rank is least for the seed that failed soonest.
func (s *Summary) rank() int {
	if s.Cleared {
		return 0
	}
	return s.Ticks - 25*hour
}
