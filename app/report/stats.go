package report

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"time"

	"stagerun/internal/diag"
	"stagerun/stage"
)

const costliestEvents, costliestTasks = 5, 5

// Stats is CSV with a row for each tick: what was alive, what the broad phase did, and where the time went.
type Stats struct {
	out      *bufio.Writer
	run      *stage.Run
	timing   *stage.Timing
	events   map[string]time.Duration
	poolPeak int
	sum      stage.Timing
	// ticksTaking counts ticks by their time, to three digits, so that its size does not grow with the run.
	ticksTaking map[time.Duration]int
	worst       time.Duration
	worstTick   int
}

// NewStats starts measuring a run.
func NewStats(w io.Writer, run *stage.Run) *Stats {
	s := &Stats{out: bufio.NewWriterSize(w, 1<<16), run: run, timing: run.MeasureSteps(), events: run.MeasureEvents(), ticksTaking: map[time.Duration]int{}}
	_, _ = s.out.WriteString("tick,bullets,lasers,enemies,shots,items,pool_peak,tree_depth,tree_nodes,queries,candidates,script_ns,motion_ns,collision_ns\n")
	return s
}

// Add writes the row of the last step.
func (s *Stats) Add() error {
	census, tree, timing := s.run.Census(), s.run.Counters(), s.timing
	s.poolPeak = max(s.poolPeak, census.Pooled)
	s.sum.Scripts += timing.Scripts
	s.sum.Motion += timing.Motion
	s.sum.Collision += timing.Collision
	took := timing.Total()
	s.ticksTaking[threeDigits(took)]++
	if took > s.worst {
		s.worst, s.worstTick = took, s.run.Tick()
	}
	row := s.out.AvailableBuffer()
	for _, cell := range [...]int{
		s.run.Tick(), census.Bullets, census.Lasers, census.Enemies, census.Shots, census.Items, s.poolPeak,
		tree.Depth, tree.Nodes, tree.Queries, tree.Candidates, int(timing.Scripts), int(timing.Motion), int(timing.Collision),
	} {
		row = append(strconv.AppendInt(row, int64(cell), 10), ',')
	}
	row[len(row)-1] = '\n'
	_, err := s.out.Write(row)
	return err
}

// Flush writes what is buffered.
func (s *Stats) Flush() error { return s.out.Flush() }

// Summarize writes the mean, the 99th percentile and the worst of the ticks, and names the costliest events and tasks.
func (s *Stats) Summarize(w io.Writer) {
	ticks := s.run.Tick()
	if ticks == 0 {
		return
	}
	var percentile time.Duration
	counted := 0
	for _, percentile = range slices.Sorted(maps.Keys(s.ticksTaking)) {
		if counted += s.ticksTaking[percentile]; 100*counted >= 99*ticks {
			break
		}
	}
	fmt.Fprintf(w, "  a tick   mean %v, 99th percentile %v, worst %v at tick %d\n",
		threeDigits(s.sum.Total()/time.Duration(ticks)), percentile, threeDigits(s.worst), s.worstTick)
	fmt.Fprintf(w, "  in all   scripts %v, motion %v, collision %v\n",
		threeDigits(s.sum.Scripts), threeDigits(s.sum.Motion), threeDigits(s.sum.Collision))
	names := slices.SortedFunc(maps.Keys(s.events), func(a, b string) int { return cmp.Compare(s.events[b], s.events[a]) })
	fmt.Fprintln(w, "  costliest events, by time in their scripts:")
	for _, name := range names[:min(len(names), costliestEvents)] {
		fmt.Fprintf(w, "  %9v  %s\n", threeDigits(s.events[name]), diag.Plain(name))
	}
	tasks := s.run.Uncompiled()
	if len(tasks) > 0 {
		fmt.Fprintln(w, "  costliest tasks of bullets that were not compiled:")
	}
	for _, u := range tasks[:min(len(tasks), costliestTasks)] {
		fmt.Fprintf(w, "  %9v  %s (%s)\n", threeDigits(u.Time), diag.Plain(diag.Place(u.Path, u.Line)+": "+u.Reason), diag.Count(u.Resumes, "resume"))
	}
}

func threeDigits(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d >= 1000*unit {
		unit *= 10
	}
	return d.Round(unit)
}
