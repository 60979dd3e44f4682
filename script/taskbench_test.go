package script

import (
	"os"
	"strings"
	"testing"

	"stagerun/replay/input"
)

// BenchmarkTasks runs the works of the speed tables that give each of about 2,000 bullets a task.
func BenchmarkTasks(b *testing.B) {
	source, err := os.ReadFile("../bench/stages/baseline.lua")
	if err != nil {
		b.Fatal(err)
	}
	for _, work := range []string{"each_tick", "closures", "tasks"} {
		b.Run(work, func(b *testing.B) {
			r := newSoloRun(b, strings.Replace(string(source), "works[args.work], args.rate", "works."+work+", 13", 1))
			r.world.Tick = cutTick + 1
			r.host.sleeping.Take(cutTick, nil)
			if r.event, err = r.host.Start(Pattern{Chunk: r.pattern}); err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if err := r.world.Step(input.Keys(0), r); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
