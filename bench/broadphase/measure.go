package main

import (
	"fmt"
	"runtime"
	"slices"
	"time"
)

// sampleTime is the least that one run lasts; short ticks are repeated to fill it.
const sampleTime = 3 * time.Millisecond

// A ticker runs ticks, keeping one result buffer as the simulation does.
type ticker struct{ found []int32 }

// tick builds and queries, and returns the number of items found. Its number
// chooses the frame and the queries.
func (t *ticker) tick(c contender, s scene, number, queries int) int {
	f := &s.frames[number%len(s.frames)]
	first := number / len(s.frames) % (queriesPerFrame / queries) * queries
	c.build(f.x, f.y, queries)
	total := 0
	for _, center := range f.queries[first:][:queries] {
		t.found = c.inCircle(center, queryRadius, t.found[:0])
		total += len(t.found)
	}
	return total
}

// measure returns each contender's median microseconds for a tick. They take
// turns, so that a slow spell of the machine falls on all alike.
func measure(all []contender, s scene, queries, rounds int) ([]float64, error) {
	var t ticker
	samples := make([][]float64, len(all))
	for round := range rounds {
		var expected int
		for i, c := range all {
			// Nobody pays for another's garbage, and an untimed tick warms the caches.
			runtime.GC()
			if found := t.tick(c, s, round, queries); i == 0 {
				expected = found
			} else if found != expected {
				return nil, fmt.Errorf("%s: %s found %d items, and %s %d", s.name, c.name, found, all[0].name, expected)
			}
			start, ticks := time.Now(), 0
			for time.Since(start) < sampleTime {
				ticks++
				t.tick(c, s, round+ticks, queries)
			}
			samples[i] = append(samples[i], time.Since(start).Seconds()*1e6/float64(ticks))
		}
	}
	medians := make([]float64, len(all))
	for i, times := range samples {
		slices.Sort(times)
		medians[i] = times[len(times)/2]
	}
	return medians, nil
}
