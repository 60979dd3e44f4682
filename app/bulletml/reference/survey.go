package reference

import (
	"fmt"
	"io"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Tally counts runs: each file at each setting.
type Tally struct {
	// Empty runs agree, but the reference has no bullet in any sample, so they prove little.
	Matched, Empty, Tied, Failed int
	Bullets                      int
}

// Passes allows ties in under 1% of the runs that have bullets.
func (t Tally) Passes() bool { return t.Failed == 0 && t.Tied*100 < t.Matched+t.Tied }

func (t Tally) String() string {
	return fmt.Sprintf("%d runs match (%d bullets), %d more are empty on both sides, %d are listed ties, %d fail",
		t.Matched, t.Bullets, t.Empty, t.Tied, t.Failed)
}

// Survey compares files, and logs each run that does not match.
func (p *Programs) Survey(files []string, settings []Setting, log io.Writer) (tally Tally) {
	comparisons, errs := make([][]Comparison, len(files)), make([]error, len(files))
	var workers errgroup.Group
	workers.SetLimit(runtime.GOMAXPROCS(0))
	for i, file := range files {
		workers.Go(func() error {
			comparisons[i], errs[i] = p.Compare(file, settings)
			return nil
		})
	}
	_ = workers.Wait()

	for i, file := range files {
		if errs[i] != nil {
			tally.Failed += len(settings)
			fmt.Fprintf(log, "FAIL %s: %v\n", file, errs[i])
		}
		for j, c := range comparisons[i] {
			switch reason := ties[tie{filepath.Base(file), settings[j]}]; {
			case c.Unpaired == 0 && c.Bullets == 0:
				tally.Empty++
			case c.Unpaired == 0:
				tally.Matched++
				tally.Bullets += c.Bullets
			case reason != "":
				tally.Tied++
				fmt.Fprintf(log, "tie  %s at %v: %s\n", file, settings[j], reason)
			default:
				tally.Failed++
				fmt.Fprintf(log, "FAIL %s at %v: %d unpaired against %d bullets, first at tick %d\n", file, settings[j], c.Unpaired, c.Bullets, c.FirstTick)
			}
		}
	}
	return tally
}
