package stage_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"stagerun/stage"
)

// quietStage has little due in most ticks. Its times lie around the size of an agenda's wheel.
func quietStage(random *rand.Rand) (files map[string]string, inputs []stage.Keys) {
	files = map[string]string{"stage.toml": expand(random, "<quietstage>", 0)}
	for _, name := range []string{"a.lua", "b.lua", "c.lua"} {
		files[name] = expand(random, "<quietpattern>", 0)
	}
	inputs = make([]stage.Keys, 700)
	for range 4 {
		inputs[random.IntN(len(inputs))] = []stage.Keys{stage.Shoot, stage.Bomb}[random.IntN(2)]
	}
	return files, inputs
}

// watched is a run with all that it has printed and marked.
type watched struct {
	*stage.Run
	log strings.Builder
}

func (w *watched) watch(run *stage.Run) {
	w.Run, run.OnMark = run, func(m stage.Mark) { fmt.Fprintln(&w.log, m) }
	run.SetPrint(&w.log)
}

func (w *watched) String() string {
	return fmt.Sprintf("hash %x, done %t\n%s", stage.WorldOf(w.Run).Digest.Chain, w.Done(), w.log.String())
}

func TestARestingDirectorMissesNothing(t *testing.T) {
	for seed := *firstStage; seed < *firstStage+2**randomStages; seed++ {
		files, inputs := quietStage(rand.New(rand.NewPCG(uint64(seed), 2)))
		s, options := load(t, files), stage.Options{Invincible: seed%2 == 0}
		if seed%5 == 0 {
			options.From = "second"
		}
		var restless, resting watched
		restless.watch(start(t, s, options))
		resting.watch(start(t, s, options))
		for tick := 0; tick < len(inputs) && !restless.Done(); tick++ {
			if seed%4 == 1 {
				clone, ok := resting.CloneOnto(s, options)
				if !ok {
					t.Fatalf("seed %d cannot go on from tick %d\n%v", seed, tick, files)
				}
				resting.watch(clone)
			}
			err := errors.Join(restless.StepWithoutResting(inputs[tick]), resting.Step(inputs[tick]))
			if got, want := resting.String(), restless.String(); err != nil || got != want {
				t.Fatalf("seed %d, tick %d: %v\ngot %s\nwant %s\n%v", seed, tick, err, got, want, files)
			}
		}
	}
}
