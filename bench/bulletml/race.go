package main

import (
	"cmp"
	"fmt"
	"math"
	"runtime"
	"slices"
	"syscall"
	"testing/fstest"
	"time"

	"stagerun/app/bulletml"
	"stagerun/app/bulletml/reference"
	"stagerun/stage"
)

const (
	ticks = 3600
	// workTolerance allows for ties, and for libbulletml's driver counting a bullet in the tick that removes it.
	workTolerance = 0.02
)

var setting = reference.Settings[0]

// work is what one side did. Its time leaves out reading and parsing files.
type work struct {
	fired, bulletTicks int64
	time               time.Duration
}

func (w work) perBulletTick() float64 { return float64(w.time) / float64(w.bulletTicks) }

func (w work) plus(other work) work {
	return work{w.fired + other.fired, w.bulletTicks + other.bulletTicks, w.time + other.time}
}

type race struct{ theirs, ours work }

func (r *race) add(other race) {
	r.theirs, r.ours = r.theirs.plus(other.theirs), r.ours.plus(other.ours)
}

func (r *race) ratio() float64 { return float64(r.theirs.time) / float64(r.ours.time) }

func (r *race) sameWork() bool {
	near := func(a, b int64) bool { return math.Abs(float64(a-b)) <= workTolerance*float64(a) }
	return near(r.theirs.fired, r.ours.fired) && near(r.theirs.bulletTicks, r.ours.bulletTicks)
}

// measure runs the two sides in turn, and gives the median run of each.
func measure(driver reference.Driver, file string, rounds int) (race, error) {
	s, err := load(file)
	if err != nil {
		return race{}, err
	}
	theirs, ours := make([]work, rounds), make([]work, rounds)
	for round := range rounds {
		if theirs[round], err = runTheirs(driver, file); err != nil {
			return race{}, err
		}
		if ours[round], err = runOurs(s); err != nil {
			return race{}, err
		}
	}
	return race{median(theirs), median(ours)}, nil
}

func median(runs []work) work {
	slices.SortFunc(runs, func(a, b work) int { return cmp.Compare(a.time, b.time) })
	return runs[len(runs)/2]
}

func load(file string) (*stage.Stage, error) {
	converted, err := bulletml.ConvertFile(file)
	if err != nil {
		return nil, err
	}
	folder := fstest.MapFS{}
	for name, data := range converted.Files {
		folder[name] = &fstest.MapFile{Data: data}
	}
	return stage.LoadFS(folder, "stage.toml")
}

func runTheirs(driver reference.Driver, file string) (w work, _ error) {
	out, err := driver.Run(file, setting, ticks, "--bench")
	if err != nil {
		return w, err
	}
	var each, peak float64
	_, err = fmt.Sscanf(string(out), "ns_per_bullet_tick=%g bullet_ticks=%d fired=%d peak=%g total_ns=%d", &each, &w.bulletTicks, &w.fired, &peak, &w.time)
	return w, err
}

// runOurs times every step, with collisions and the hash. The first one runs the Lua that defines the kinds.
func runOurs(s *stage.Stage) (work, error) {
	run, err := s.Start(stage.Options{Set: setting.Args(), Invincible: true})
	if err != nil {
		return work{}, err
	}
	runtime.GC()
	started := cpuTime()
	for range ticks {
		if err := run.Step(0); err != nil {
			return work{}, err
		}
	}
	took, result := cpuTime()-started, run.Result()
	return work{result.Spawned, result.BulletTicks, took}, nil
}

// cpuTime is that of the whole process, with the collector. The peer's time is CPU time too.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
