package bullets

import (
	"math/rand/v2"
	"testing"

	"stagerun/collision"
	"stagerun/sim/scene"
)

func TestNoLaserThatTouchesIsTakenForFar(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	around := func(size float64) float64 { return size * (2*random.Float64() - 1) * random.Float64() }
	point := func(size float64) Vec { return Vec{X: float32(around(size)), Y: float32(around(size))} }
	far, touching := 0, 0
	for i := range 600 {
		b := newHarness()
		b.Fire(&Volley{Position: point(150), Speed: around(12), Angle: around(360), Formation: &Single, Kind: kindWith(func(k *Kind) {
			k.Beam = &Beam{Form: []scene.Form{scene.Straight, scene.Loose, scene.Curvy}[i%3], Length: 300, Trail: 9}
			k.Turn, k.Edge = around(40), Keep
		})})
		for range 10 {
			b.advance(1, 0)
			b.MoveLasers()
			for range 20 {
				at := point(200)
				path, l := collision.Move(at, at.Add(point(20))), b.lasers[0]
				switch isFar, touches := l.isFarFrom(path.To, 4, path.To.Sub(path.From).Manhattan()), b.laserTouches(l, path, 4); {
				case isFar && touches:
					t.Fatalf("%+v touches %+v", *l, path)
				case isFar:
					far++
				case touches:
					touching++
				}
			}
		}
	}
	if far < 10_000 || touching < 1000 {
		t.Errorf("only %d were far and %d touched", far, touching)
	}
}
