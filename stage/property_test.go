package stage_test

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"stagerun/collision"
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

// checkHistory plays a stage once while recording, and requires the same history of its copies and of its replay.
func checkHistory(t *testing.T, s *stage.Stage, inputs []stage.Keys, options stage.Options, cloneAt int) {
	var recording, printed bytes.Buffer
	options.Print = &printed
	run := start(t, s, options)
	if err := run.Record(&recording); err != nil {
		t.Fatal(err)
	}
	kept, printedBefore := run.Clone(), 0
	var others sync.WaitGroup
	var failure error
	hazards := stage.Hazards{Within: stage.Rect{Max: stage.Vec{X: 200, Y: 200}}}
	for !run.Done() {
		if run.Tick() == cloneAt {
			kept, printedBefore = run.Clone(), printed.Len()
			checkCopied(t, run, kept)
			// Two copies of the copy are played differently meanwhile, which must leave the other two alone.
			for _, keys := range []stage.Keys{stage.Shoot | stage.Up, stage.Bomb | stage.Left} {
				others.Go(func() { _ = play(kept.Clone(), slices.Repeat([]stage.Keys{keys}, len(inputs)), cloneAt+40) })
			}
		}
		// Only this run is looked at, as a window or a bot would.
		failure = run.StepSeeing(inputs[run.Tick()], &hazards)
		mustBeALimit(t, failure)
		if run.Tick()%7 == 0 && failure == nil {
			run.Scene(nil)
			run.Shown()
		}
	}
	others.Wait()
	var again bytes.Buffer
	kept.SetPrint(&again)
	err := play(kept, inputs, len(inputs))
	if fmt.Sprint(err) != fmt.Sprint(failure) || kept.Result() != run.Result() || !bytes.Equal(again.Bytes(), printed.Bytes()[printedBefore:]) {
		t.Fatalf("a clone from tick %d departs: %v", cloneAt, err)
	}
	if failure != nil {
		return
	}
	if !reflect.DeepEqual(drawn(kept), drawn(run)) || !slices.Equal(kept.Shown(), run.Shown()) || !slices.Equal(kept.Printed(), run.Printed()) {
		t.Fatalf("a clone from tick %d looks different", cloneAt)
	}

	if err := run.EndRecording(false); err != nil {
		t.Fatal(err)
	}
	replay, err := stage.ReadReplay(&recording, "random.replay")
	if err != nil {
		t.Fatal(err)
	}
	for _, broadphase := range []string{"quadtree", "scan"} {
		again.Reset()
		result, err := replay.Verify(stage.Options{Broadphase: broadphase, Print: &again}, nil)
		if err != nil || result != run.Result() || !bytes.Equal(again.Bytes(), printed.Bytes()) {
			t.Fatalf("under %s the result or the printed text differs: %v", broadphase, err)
		}
	}
}

// drawn is a run's scene, less the counters of its broad phase.
func drawn(run *stage.Run) *stage.Scene {
	scene := run.Scene(nil)
	scene.Counters = collision.Counters{}
	return scene
}
