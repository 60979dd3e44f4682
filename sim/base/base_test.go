package base

import (
	"math"
	"slices"
	"testing"

	"stagerun/sim/scene"
)

func TestARampFollowsItsCurve(t *testing.T) {
	for curve, want := range map[Curve][]float64{
		Linear: {10, 26, 42, 58, 74, 74}, EaseIn: {10, 14, 26, 46, 74, 74}, EaseOut: {10, 38, 58, 70, 74, 74}, Smooth: {10, 20, 42, 64, 74, 74},
	} {
		var r Ramp
		r.Begin(10, 74, 100, Ease{4, curve})
		mirrored := r
		mirrored.Mirror(180)
		for i, value := range want {
			if got := r.Advance(100 + i); got != value || mirrored.At(100+i) != 180-value || r.Running() != (i < 4) {
				t.Errorf("%s after %d: %v and %v, want %v", CurveNames[curve], i, got, mirrored.At(100+i), value)
			}
		}
	}
}

func TestACourseTurnsTheShortWayOnlyIfItEases(t *testing.T) {
	for want, c := range map[float64]Course{
		350: {Angle: 350}, -10: {Angle: 350, Ease: Ease{Ticks: 1}}, 360: {Angle: 350, Rotates: true, Ease: Ease{Ticks: 1}},
	} {
		if got := c.AngleFrom(10); got != want {
			t.Errorf("%+v: %v, want %v", c, got, want)
		}
	}
}

func TestRampsAreNeverChangedInPlace(t *testing.T) {
	first := Ramps{}.With(Setting{Radius, 5}, 0, 0, Ease{Ticks: 5}).With(Setting{Turn, 1}, 0, 0, Ease{Ticks: 5})
	kept := slices.Clone(first)
	second := first.With(Setting{Radius, 9}, 1, 1, Ease{Ticks: 2}).WithoutField(Turn)
	if !slices.Equal(first, kept) || len(second) != 1 || second.Find(Radius).At(2) != 5 || second.Find(Turn) != nil {
		t.Error(first, second)
	}
}

func TestALookTakesTheNearestValueInRange(t *testing.T) {
	for _, c := range []struct {
		field       Field
		given, want float64
	}{{Alpha, 0.25, 0.25}, {Alpha, 7, 1}, {Alpha, math.NaN(), 0}, {Stretch, math.Inf(1), 1000}, {Layer, -2, -2}, {Green, 99.6, 100}} {
		var looks Looks
		if looks.Set(Setting{c.field, c.given}); looks.Get(c.field) != c.want {
			t.Errorf("%+v: %v", c, looks.Get(c.field))
		}
	}
}

func TestAnEasedSpinAddsUp(t *testing.T) {
	for curve, want := range map[Curve]float32{Linear: 18 + 12, EaseIn: 12 + 12, EaseOut: 24 + 12, Smooth: 18 + 12} {
		var looks Looks
		changes := looks.Change(nil, Setting{Spin, 6}, 0, Ease{6, curve})
		if got := looks.After(changes, 0, 8).Roll; math.Abs(float64(got-want)) > 1e-4 {
			t.Errorf("%s: %v, want %v", CurveNames[curve], got, want)
		}
	}
}

func TestEverySharedValueHasItsOwnHash(t *testing.T) {
	seen := map[uint64]Shared{}
	for _, value := range []Shared{
		{Name: "a"}, {Name: "b"}, {Name: "a", Number: 1}, {Name: "a", Type: SharedBool}, {Name: "a", Type: SharedBool, Number: 1},
		{Name: "a", Type: SharedText}, {Name: "a", Type: SharedText, Text: "xy"}, {Name: "a", Type: SharedText, Text: "yx"},
	} {
		var c Context
		c.Share(value)
		clone := c.Clone()
		clone.Share(Shared{Name: value.Name, Number: 99})
		c.Digest.EndStep()
		if other, found := seen[c.Digest.Chain]; found || c.Shared[c.FindShared(value.Name)].Number == 99 {
			t.Errorf("%+v hashes as %+v, or a copy has changed it", value, other)
		}
		seen[c.Digest.Chain] = value
	}
}

// The manual gives these numbers, and stored replays depend on them.
func TestHashedFieldsKeepTheirNumbers(t *testing.T) {
	if got := []Field{Radius, Damage, Life, Walls, FirstValue}; !slices.Equal(got, []Field{6, 17, 21, 27, 42}) {
		t.Error(got)
	}
}

func TestWorkIsLimitedInEachStepAndTheFirstFaultStays(t *testing.T) {
	var c Context
	for range 2 {
		if c.BeginStep(); !c.Spend(maxWork-1, 1, nil) || c.Spent() != maxWork-1 {
			t.Fatal(c.Fault)
		}
	}
	if c.Spend(2, 2, nil) || c.Holds(maxNumbers+1, 3) || c.Fault.Origin != 2 {
		t.Error(c.Fault)
	}
}

func TestPuffsCannotCrowdOutOtherSparks(t *testing.T) {
	var c Context
	for range 20_000 {
		c.Spark(scene.CancelSpark, Vec{}, scene.Look{})
	}
	if c.Spark(scene.BlastSpark, Vec{}, scene.Look{}); len(c.Sparks) > 10_000 || c.Sparks[len(c.Sparks)-1].Kind != scene.BlastSpark {
		t.Error(len(c.Sparks))
	}
	c.Tick = scene.SparkTicks
	if c.BeginStep(); len(c.Sparks) > 0 {
		t.Error("sparks outlast their time")
	}
}
