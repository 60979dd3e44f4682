package main

import (
	"fmt"
	"math"
	"time"

	"stagerun/stage"
)

// warmRun is a run that has filled the field.
func warmRun(file string, set ...string) *stage.Run {
	run := must(must(stage.Load(file)).Start(stage.Options{Set: set, Invincible: true}))
	for range 250 {
		must(0, run.Step(0))
	}
	return run
}

// bestMicroseconds is the least time of some calls, which leaves out the collector and other processes.
func bestMicroseconds(call func()) float64 {
	best := math.Inf(1)
	for range 4 * *rounds {
		began := time.Now()
		call()
		best = min(best, time.Since(began).Seconds()*1e6)
	}
	return best
}

func library() {
	table("The Go API, in µs", "Load", "`Step`", "`Clone`", "`Scene`")
	measure := func(label string, run *stage.Run) {
		scene := run.Scene(nil)
		row(label, figure(bestMicroseconds(func() { must(0, run.Step(0)) })),
			figure(bestMicroseconds(func() { run.Clone() })), figure(bestMicroseconds(func() { scene = run.Scene(scene) })))
	}
	for _, work := range []string{"straight", "mixed"} {
		for _, bullets := range []int{1000, 100_000} {
			measure(fmt.Sprintf("%d %s bullets", bullets, work), warmRun("stages/baseline.toml", "work="+work, fmt.Sprint("rate=", rateFor(work, bullets))))
		}
	}
	for _, load := range featureLoads {
		for _, size := range []int{load.size / 10, load.size} {
			measure(fmt.Sprint(size, " ", load.label), warmRun("stages/paths.toml", "work="+load.work, fmt.Sprint("size=", size)))
		}
	}
}
