package main

import (
	"slices"
	"strings"
	"testing"

	"stagerun/collision"
)

// lattice puts several bullets on each of many cell borders, and a heap on one point.
func lattice() frame {
	var f frame
	for i := range 3000 {
		point := collision.Vec{X: float32(i%49*8 - 192), Y: float32(i%29*16 - 224)}
		if i%10 == 0 {
			point = collision.Vec{X: 48, Y: -56}
		}
		f.x, f.y, f.queries = append(f.x, point.X), append(f.y, point.Y), append(f.queries, point)
	}
	return f
}

func TestEveryStructureMatchesBruteForce(t *testing.T) {
	frames := []frame{lattice()}
	for _, s := range scenes(5000, 0, 1, 40) {
		frames = append(frames, s.frames[:2]...)
	}
	all, matches := append(contenders(), tunings()...), 0
	for number, f := range frames {
		const queries = 80
		for _, c := range all {
			c.build(f.x, f.y, queries)
		}
		for i, center := range f.queries[:queries] {
			radius := [...]float32{0, 3, queryRadius, 40, 700}[i%5]
			want := []int32{-1}
			for item := range f.x {
				point := collision.Vec{X: f.x[item], Y: f.y[item]}
				if (collision.Capsule{A: center, B: center, Radius: radius}).Touches(collision.Capsule{A: point, B: point}) {
					want = append(want, int32(item))
					matches++
				}
			}
			for _, c := range all {
				got := c.inCircle(center, radius, []int32{-1})
				if slices.Sort(got); !slices.Equal(got, want) {
					t.Fatalf("%s, frame %d, %v within %v: got %d items, want %d", c.name, number, center, radius, len(got)-1, len(want)-1)
				}
			}
		}
	}
	if matches == 0 {
		t.Error("no query found anything")
	}
}

type blind struct{ linearScan }

func (*blind) inCircle(_ collision.Vec, _ float32, out []int32) []int32 { return out }

func TestMeasureRefusesUnequalWork(t *testing.T) {
	_, err := measure([]contender{{"scan", &linearScan{}}, {"blind", &blind{}}}, newScene(1000, false), 16, 1)
	if err == nil || !strings.Contains(err.Error(), "blind found 0 items") {
		t.Errorf("got %v", err)
	}
}

func TestRatiosUseTheBestPeerAndAdmitAMiss(t *testing.T) {
	all := []contender{{name: "a 1"}, {name: "b"}, {name: "a 2"}}
	if got := formatRatio(fastest(all, []float64{9, 1, 5}, "a"), 6); got != "5.0x (missed)" {
		t.Errorf("got %q", got)
	}
}
