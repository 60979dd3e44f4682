package stage_test

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"stagerun/stage"
)

// BenchmarkStep is for profiling. STAGE names the stage, and SET holds its assignments, with spaces between:
//
//	STAGE=../bench/stages/baseline.toml SET="work=curved rate=75" go test -run ^$ -bench Step -cpuprofile cpu.prof
func BenchmarkStep(b *testing.B) {
	name := os.Getenv("STAGE")
	if name == "" {
		name = "spiral"
	}
	s, err := stage.Load(name)
	if err != nil {
		b.Fatal(err)
	}
	options := stage.Options{Set: strings.Fields(os.Getenv("SET")), Invincible: true}
	run := start(b, s, options)
	for b.Loop() {
		if run.Done() {
			run = start(b, s, options)
		}
		if err := run.Step(0); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N)*float64(run.Tick())/float64(run.Result().BulletTicks), "ns/bullet")
}

// BenchmarkReadBullets sets reading the position and radius of every bullet beside the step that moves them.
func BenchmarkReadBullets(b *testing.B) {
	const pattern = `return function()
  local dot = bullet { edge = "wrap" }
  for i = 1, 100 do dot:ring(0, 100, 0.5 + i / 50, i, 1000) end
end`
	s, err := stage.LoadFS(fstest.MapFS{"crowd.lua": {Data: []byte(pattern)}}, "crowd.lua")
	if err != nil {
		b.Fatal(err)
	}
	run := start(b, s, stage.Options{Invincible: true})
	var stepping, reading time.Duration
	above := 0
	for b.Loop() {
		began := time.Now()
		if err := run.Step(0); err != nil {
			b.Fatal(err)
		}
		stepped := time.Now()
		above += countAbove(run)
		stepping, reading = stepping+stepped.Sub(began), reading+time.Since(stepped)
	}
	if above == 0 {
		b.Fatal("no bullet was read")
	}
	bullets := float64(run.Result().BulletTicks)
	b.ReportMetric(float64(stepping)/bullets, "step-ns/bullet")
	b.ReportMetric(float64(reading)/bullets, "read-ns/bullet")
}

// countAbove counts the bullets that reach above the field's diagonal.
func countAbove(run *stage.Run) (total int) {
	for c := range run.BulletColumns() {
		y, radius, count := c.Y[:len(c.X)], c.Radius, 0
		for i, x := range c.X {
			if y[i]+radius > x {
				count++
			}
		}
		total += count
	}
	return total
}
