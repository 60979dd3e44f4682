package stage_test

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"stagerun/collision"
	"stagerun/sim"
	"stagerun/stage"
)

var randomStages = flag.Int("stages", 10, "how many random stages to try")

// With -v it logs each final hash, to be compared between machines.
func TestRandomStagesHaveOneHistory(t *testing.T) {
	for seed := range *randomStages {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(seed), 1))
			files, inputs := randomStage(random)
			defer func() {
				if t.Failed() {
					t.Log(files)
				}
			}()
			checkHistory(t, load(t, files), inputs, stage.Options{Invincible: seed%2 == 0}, random.IntN(len(inputs)))
		})
	}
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
		if err := run.Step(inputs[run.Tick()]); err != nil && strings.Contains(err.Error(), "alive at once") {
			t.Skip(err)
		} else if err != nil {
			t.Fatal(err)
		}
		hashes = append(hashes, w.Hash())
		// Only this run is looked at, as a window would.
		if run.Tick()%7 == 0 {
			w.AppendBulletsIn(nil, w.Settings.Field())
			w.Cells(func(collision.Rect, int, int) {})
			checkFinite(t, run)
		}
	}
	t.Log("hash", run.Result().Hash, "of", t.Name())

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

func checkFinite(t *testing.T, run *stage.Run) {
	sum := run.Player().X + run.Player().Y
	for b := range run.Bullets() {
		sum += b.X + b.Y
	}
	for e := range run.Enemies() {
		sum += e.X + e.Y
	}
	for l := range run.Lasers() {
		sum += l.Radius + l.Points[0][0] + l.Points[len(l.Points)-1][1]
	}
	if math.IsNaN(float64(sum)) || math.IsInf(float64(sum), 0) {
		t.Fatalf("something is nowhere at tick %d", run.Tick())
	}
}
