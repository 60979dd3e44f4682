package stage_test

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"strings"
	"testing"

	"stagerun/collision"
	"stagerun/sim"
	"stagerun/stage"
)

var (
	randomStages = flag.Int("stages", 30, "how many random stages to try")
	firstStage   = flag.Int("first", 0, "the seed of the first")
	printResults = flag.String("results", "", "print the result of each under this broad phase")
)

func eachRandomStage(t *testing.T, check func(t *testing.T, s *stage.Stage, inputs []stage.Keys, options stage.Options, random *rand.Rand)) {
	for seed := *firstStage; seed < *firstStage+*randomStages; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			files, inputs := randomStage(random)
			defer func() {
				if t.Failed() {
					t.Log(files)
				}
			}()
			options := stage.Options{Invincible: seed%2 == 0}
			if seed%7 == 0 {
				options.From = "second"
			}
			check(t, load(t, files), inputs, options, random)
		})
	}
}

// Huge values can pass a limit, which is then part of the history. Any other error is a fault.
func mustBeALimit(t *testing.T, err error) {
	if err != nil && !strings.Contains(err.Error(), "limit") && !strings.Contains(err.Error(), "the formula gave") {
		t.Fatal(err)
	}
}

// Its output is compared between machines and broad phases, in a build that checks every float.
func TestRandomStagesPrintTheirResults(t *testing.T) {
	if *printResults == "" {
		t.Skip("-results names the broad phase")
	}
	eachRandomStage(t, func(t *testing.T, s *stage.Stage, inputs []stage.Keys, options stage.Options, _ *rand.Rand) {
		printed := crc32.NewIEEE()
		options.Print, options.Broadphase = printed, *printResults
		run := start(t, s, options)
		var err error
		// A few stages grow huge, and would take most of the time under an emulator.
		for !run.Done() && run.Result().BulletTicks < 60_000 {
			err = run.Step(inputs[run.Tick()])
		}
		mustBeALimit(t, err)
		fmt.Printf("%s %v %x %.80q\n", t.Name(), run.Result(), printed.Sum32(), fmt.Sprint(err))
	})
}

func TestRandomStagesHaveOneHistory(t *testing.T) {
	eachRandomStage(t, func(t *testing.T, s *stage.Stage, inputs []stage.Keys, options stage.Options, random *rand.Rand) {
		checkHistory(t, s, inputs, options, random.IntN(len(inputs)))
	})
}

func checkHistory(t *testing.T, s *stage.Stage, inputs []stage.Keys, options stage.Options, cloneAt int) {
	var recording bytes.Buffer
	printed := crc32.NewIEEE()
	options.Print = printed
	run := start(t, s, options)
	if err := run.Record(&recording); err != nil {
		t.Fatal(err)
	}
	w, journal := run.World(), &sim.Journal{}
	w.Journal = journal
	clone, hashes := w.Clone(), []uint64{}
	for !run.Done() {
		if run.Tick() == cloneAt {
			clone = w.Clone()
		}
		if err := run.Step(inputs[run.Tick()]); err != nil {
			mustBeALimit(t, err)
			break
		}
		hashes = append(hashes, w.Hash())
		// Only this run is looked at, as a window would.
		if run.Tick()%7 == 0 {
			w.AppendBulletsIn(nil, w.Settings.Field())
			w.Cells(func(collision.Rect, int, int) {})
		}
	}

	for clone.Tick < len(hashes) {
		if err := clone.Step(inputs[clone.Tick], journal); err != nil || clone.Hash() != hashes[clone.Tick-1] {
			t.Fatalf("a clone from tick %d departs at tick %d: %v", cloneAt, clone.Tick, err)
		}
	}
	if err := run.EndRecording(false); err != nil {
		t.Fatal(err)
	}
	replay, err := stage.ReadReplay(&recording, "random.replay")
	if err != nil {
		t.Fatal(err)
	}
	for _, broadphase := range []string{"quadtree", "scan"} {
		again := crc32.NewIEEE()
		result, err := replay.Verify(stage.Options{Broadphase: broadphase, Print: again}, nil)
		if err != nil || result != run.Result() || again.Sum32() != printed.Sum32() {
			t.Fatalf("under %s the result or the printed text differs: %v", broadphase, err)
		}
	}
}
