package bullets

import (
	"math"
	"runtime"
	"strings"
	"testing"

	"stagerun/sim/base"
)

func (b *harness) ring(kind *Kind, count int) base.Ref {
	formation := Single
	formation.Ring = count
	return b.Fire(&Volley{Kind: kind, Formation: &formation, Speed: 1})
}

func set(field base.Field, value float64) base.Setting {
	return base.Setting{Field: field, Value: value}
}

func TestAChangedBulletFollowsItsClosedForm(t *testing.T) {
	for name, c := range map[string]struct {
		changes []base.Setting
		ticks   int
		want    Vec
	}{
		"nothing":        {want: Vec{X: 10}},
		"speed, angle":   {changes: []base.Setting{set(base.Speed, 2), set(base.Angle, 90)}, want: Vec{Y: 20}},
		"accel":          {changes: []base.Setting{set(base.Accel, 1)}, want: Vec{X: 65}},
		"limited accel":  {changes: []base.Setting{set(base.Accel, 1), set(base.MaxSpeed, 3)}, want: Vec{X: 29}},
		"gravity":        {changes: []base.Setting{set(base.AccelY, -1)}, want: Vec{X: 10, Y: -55}},
		"drag":           {changes: []base.Setting{set(base.Drag, 0.5)}, want: Vec{X: 1 - 1.0/1024}},
		"a full circle":  {changes: []base.Setting{set(base.Turn, 36)}},
		"drift":          {changes: []base.Setting{set(base.DriftY, 2)}, want: Vec{X: 10, Y: 20}},
		"teleport":       {changes: []base.Setting{set(base.Y, 7)}, want: Vec{X: 10, Y: 7}},
		"glide":          {changes: []base.Setting{set(base.X, 30), set(base.Y, 40)}, ticks: 10, want: Vec{X: 30, Y: 40}},
		"bounce":         {changes: []base.Setting{set(base.Speed, 20), set(base.Edge, float64(Bounce))}, want: Vec{X: 184}},
		"a look is none": {changes: []base.Setting{set(base.Alpha, 0), set(base.Size, 9)}, ticks: 5, want: Vec{X: 10}},
	} {
		b := newHarness()
		ref := b.ring(plain(), 1)
		b.Change(ref, c.changes, base.Ease{Ticks: c.ticks})
		b.advance(4, 0)
		b = b.copy()
		b.advance(6, 0)
		if pose, _ := b.Pose(ref.First); math.Abs(float64(pose.Position.Sub(c.want).Length())) > 1e-3 {
			t.Errorf("%s: at %v, want %v", name, pose.Position, c.want)
		}
	}
}

func TestWhatIsDoneOverAndOverLeavesNothingBehind(t *testing.T) {
	const count, rounds = 5000, 200
	heap := func() int {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int(stats.HeapAlloc)
	}
	short := kindWith(func(k *Kind) { k.Life, k.Delay, k.Steps = 1e6, 1e6, &Program{} })
	for name, round := range map[string]func(b *harness, ref base.Ref){
		"a new life": func(b *harness, ref base.Ref) {
			b.Change(ref, []base.Setting{set(base.Speed, 0), set(base.Life, 1e6)}, base.Ease{})
			b.advance(1, 0)
		},
		"attaching while time is stopped": func(b *harness, ref base.Ref) {
			b.Attach(ref, base.Orbit{Owner: 1}, Vec{})
			b.Hold()
		},
		"firing while time is stopped": func(b *harness, _ base.Ref) {
			b.Remove(b.ring(short, count))
			b.Hold()
		},
	} {
		b := newHarness()
		ref := b.ring(plain(), count)
		before := heap()
		for range rounds {
			round(b, ref)
		}
		if each := (heap() - before) / (count * rounds); each > 4 || b.Count() != count {
			t.Errorf("%s: %d bytes each time, and %d bullets", name, each, b.Count())
		}
	}
}

func TestEasedLooksCountAsWork(t *testing.T) {
	b := newHarness()
	ref := b.ring(plain(), 10)
	b.ctx.Budget = 9 * lookWork
	if b.Change(ref, []base.Setting{set(base.Size, 4)}, base.Ease{}); b.ctx.Fault != nil {
		t.Fatal(b.ctx.Fault)
	}
	if b.Change(ref, []base.Setting{set(base.Size, 8)}, base.Ease{Ticks: 5}); b.ctx.Fault == nil || !strings.Contains(b.ctx.Fault.Message, "too much work") {
		t.Error(b.ctx.Fault)
	}
}
