package stage_test

import (
	"os"
	"strings"
	"testing"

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
