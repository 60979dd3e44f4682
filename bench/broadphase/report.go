package main

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"stagerun/collision"
)

// The quadtree's targets, for building and targetQueries queries.
const (
	targetQueries = 64
	pointerTarget = 6
	orbTarget     = 30
)

// A table holds microseconds for a tick, by number of queries and then by contender.
type table map[int][]float64

func printTable(w io.Writer, all []contender, s scene, queryCounts []int, rounds int) (table, error) {
	times := table{}
	fmt.Fprintf(w, "| %s: µs for a tick, by queries |", s.name)
	for _, queries := range queryCounts {
		var err error
		if times[queries], err = measure(all, s, queries, rounds); err != nil {
			return nil, err
		}
		fmt.Fprintf(w, " %d |", queries)
	}
	fmt.Fprintf(w, "\n|---|%s\n", strings.Repeat("--:|", len(queryCounts)))
	for i, c := range all {
		fmt.Fprintf(w, "| %s |", c.name)
		for _, queries := range queryCounts {
			fmt.Fprintf(w, " %s |", formatTime(times[queries][i], slices.Min(times[queries])))
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintln(w)
	return times, nil
}

// formatTime puts the best of a column in bold.
func formatTime(micros, best float64) string {
	text := fmt.Sprintf("%.*f", count(micros < 100), micros)
	if micros == best {
		return "**" + text + "**"
	}
	return text
}

func printComparison(w io.Writer, rounds int) error {
	all := contenders()
	var ratios strings.Builder
	for _, s := range scenes(10_000, 100_000) {
		times, err := printTable(w, all, s, []int{1, 16, targetQueries, 256, mostQueries}, rounds)
		if err != nil {
			return err
		}
		ours := fastest(all, times[targetQueries], quadtreeName)
		fmt.Fprintf(&ratios, "| %s | %s | %s |\n", s.name,
			formatRatio(fastest(all, times[targetQueries], pointerName)/ours, pointerTarget),
			formatRatio(fastest(all, times[targetQueries], orbName)/ours, orbTarget))
	}
	fmt.Fprintf(w, "| Quadtree, building and %d queries | Against the best %s (target %dx) | Against %s (target %dx) |\n|---|--:|--:|\n%s",
		targetQueries, pointerName, pointerTarget, orbName, orbTarget, &ratios)
	return nil
}

// fastest is the best time among the contenders whose names start with prefix.
func fastest(all []contender, times []float64, prefix string) float64 {
	best := math.Inf(1)
	for i, c := range all {
		if strings.HasPrefix(c.name, prefix) {
			best = min(best, times[i])
		}
	}
	return best
}

func formatRatio(ratio, target float64) string {
	if ratio < target {
		return fmt.Sprintf("%.1fx (missed)", ratio)
	}
	return fmt.Sprintf("%.1fx", ratio)
}

// tunings are a scan, and the quadtree with each setting varied around its default.
func tunings() []contender {
	all := []contender{{"scan", index{collision.NewIndex(collision.Scan)}}}
	add := func(capacity int, cell float32) {
		tree := collision.NewQuadtree(collision.Settings{LeafCapacity: capacity, SmallestCell: cell})
		all = append(all, contender{fmt.Sprintf("capacity %d, smallest cell %g", capacity, cell), tunedQuadtree{tree}})
	}
	usual := collision.DefaultSettings
	for _, capacity := range []int{usual.LeafCapacity / 4, usual.LeafCapacity / 2, usual.LeafCapacity, usual.LeafCapacity * 2, usual.LeafCapacity * 4} {
		add(capacity, usual.SmallestCell)
	}
	add(usual.LeafCapacity, usual.SmallestCell/2)
	add(usual.LeafCapacity, usual.SmallestCell*2)
	return all
}

func printTuning(w io.Writer, rounds int) error {
	for _, s := range scenes(1000, 10_000, 100_000) {
		if _, err := printTable(w, tunings(), s, []int{2, 4, 6, 8, 12, 16, targetQueries, mostQueries}, rounds); err != nil {
			return err
		}
	}
	return nil
}
