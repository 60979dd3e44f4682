package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// process is one finished run of a program. Its times are in seconds.
type process struct {
	stdout, stderr string
	wall, cpu      float64
}

func execute(env []string, program string, args ...string) process {
	cmd := exec.Command(program, args...)
	var stdout, stderr strings.Builder
	cmd.Stdout, cmd.Stderr, cmd.Env = &stdout, &stderr, append(os.Environ(), env...)
	started := time.Now()
	if err := cmd.Run(); err != nil {
		log.Fatalf("%v: %v\n%s%s", cmd, err, stdout.String(), stderr.String())
	}
	state := cmd.ProcessState
	return process{stdout.String(), stderr.String(), time.Since(started).Seconds(), (state.UserTime() + state.SystemTime()).Seconds()}
}

// ours runs stagerun. An argument list is written as one line, and a file in the scratch folder as @name.
func ours(format string, values ...any) process {
	return execute(nil, *stagerun, words(format, values...)...)
}

func words(format string, values ...any) []string {
	list := strings.Fields(fmt.Sprintf(format, values...))
	for i, word := range list {
		if name, ok := strings.CutPrefix(word, "@"); ok {
			list[i] = inScratch(name)
		}
	}
	return list
}

func inScratch(name string) string { return filepath.Join(scratch, name) }

func write(name, text string) {
	must(0, os.MkdirAll(filepath.Dir(inScratch(name)), 0o777))
	must(0, os.WriteFile(inScratch(name), []byte(text), 0o666))
}

type result struct {
	Ticks       float64 `json:"ticks"`
	Spawned     float64 `json:"spawned"`
	PeakBullets float64 `json:"peak_bullets"`
	BulletTicks float64 `json:"bullet_ticks"`
}

func (p process) result() (r result) {
	must(0, json.Unmarshal([]byte(p.stdout), &r))
	return r
}

// number finds the first group of a pattern in the output.
func (p process) number(pattern string) float64 {
	match := regexp.MustCompile(pattern).FindStringSubmatch(p.stdout + p.stderr)
	if match == nil {
		log.Fatalf("no %s in:\n%s%s", pattern, p.stdout, p.stderr)
	}
	return must(strconv.ParseFloat(match[1], 64))
}

// medians measures each side in turn, round after round, so that a drift of the machine touches all alike.
func medians(sides ...func() float64) []float64 {
	samples := make([][]float64, len(sides))
	for range *rounds {
		for i, side := range sides {
			samples[i] = append(samples[i], side())
		}
	}
	middles := make([]float64, len(sides))
	for i := range samples {
		middles[i] = percentile(samples[i], 50)
	}
	return middles
}

func percentile(values []float64, percent int) float64 {
	return slices.Sorted(slices.Values(values))[(len(values)-1)*percent/100]
}

// goBenchmark runs benchmarks of the main module.
func goBenchmark(pkg, pattern string, flags ...string) process {
	return execute(nil, "go", slices.Concat([]string{"test", "-C", "..", "-run", "^$", "-bench", pattern}, flags, []string{pkg})...)
}

// residentMB is the peak memory of a run. GNU time reads it, as a child's own figure starts from its parent's size.
func residentMB(format string, values ...any) float64 {
	return execute(nil, "time", append([]string{"-f", "peak=%M", *stagerun}, words(format, values...)...)...).number(`peak=(\d+)`) / 1024
}
