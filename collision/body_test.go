package collision

import "testing"

func TestEachFormOfBodyIsTouchedUpToItsEdge(t *testing.T) {
	capsule, east, north := NewCapsule(Vec{X: -10}, Vec{X: 10}, 2), Vec{X: 1}, Vec{Y: 1}
	beam := Body{Leg: Move(Vec{}, Vec{}), Form: Beam, Radius: 2, WayBefore: east, Way: east, LengthBefore: 50, Length: 50}
	swung, longWay, grown := beam, beam, beam
	swung.Way, swung.Turn, longWay.Way, longWay.Turn, grown.Length = north, 90, north, -270, 80
	for name, c := range map[string]struct {
		body      Body
		hit, miss Vec
	}{
		"a fast disc":             {Body{Leg: Move(Vec{X: -500}, Vec{X: 500}), Radius: 2}, Vec{Y: 2.9}, Vec{Y: 3.1}},
		"a moving capsule":        {Body{Leg: Move(Vec{Y: -50}, Vec{Y: 50}), Form: Solid, Hull: &capsule}, Vec{X: 12.9}, Vec{X: 13.1}},
		"a trace":                 {Body{Leg: Move(Vec{}, Vec{X: 20}), Form: Trace, Radius: 2}, Vec{X: 10, Y: 2.9}, Vec{X: 23.1}},
		"a beam":                  {beam, Vec{X: 52.9}, Vec{X: 25, Y: 3.1}},
		"a beam that turns":       {swung, Vec{X: 30, Y: 30}, Vec{X: -30, Y: -30}},
		"one that turns far back": {longWay, Vec{X: -30, Y: -30}, Vec{X: 30, Y: 30}},
		"a beam that grows":       {grown, Vec{X: 82.9}, Vec{X: 83.1}},
	} {
		budget := Unlimited
		touches := func(at Vec) bool { return c.body.Touches(Move(at, at), 1, &budget) }
		if !touches(c.hit) || touches(c.miss) {
			t.Errorf("%s: touches %v: %v; %v: %v", name, c.hit, touches(c.hit), c.miss, touches(c.miss))
		}
		if c.body.Gap(c.hit, c.hit, 1) > 0 || c.body.Gap(c.miss, c.miss, 1) <= 0 || !c.body.Bounds().Overlaps(BoxOf(c.hit, c.hit).Grown(1)) {
			t.Errorf("%s: its gap or its bounds disagree with its test", name)
		}
	}
}

func TestWallsStopSlideAndPush(t *testing.T) {
	upright, level := NewCapsule(Vec{Y: -90}, Vec{Y: 90}, 0), NewCapsule(Vec{X: -90}, Vec{X: 90}, 0)
	right, top := Wall{Hull: &upright, From: Vec{X: 20}, To: Vec{X: 20}}, Wall{Hull: &level, From: Vec{Y: 20}, To: Vec{Y: 20}}
	for name, c := range map[string]struct {
		walls    []Wall
		to, want Vec
	}{
		"away":        {[]Wall{right}, Vec{X: -30}, Vec{X: -30}},
		"head on":     {[]Wall{right}, Vec{X: 99}, Vec{X: 18}},
		"along":       {[]Wall{right}, Vec{X: 40, Y: 40}, Vec{X: 18, Y: 40}},
		"in a corner": {[]Wall{right, top}, Vec{X: 60, Y: 40}, Vec{X: 18, Y: 18}},
		"pushed":      {[]Wall{{Hull: &upright, From: Vec{X: -30}, To: Vec{X: 30}}}, Vec{}, Vec{X: 32}},
	} {
		ws := Walls{All: c.walls, Limit: Vec{X: 100, Y: 100}, Radius: 2, Budget: new(Unlimited)}
		if got := ws.Push(ws.Walk(Vec{}, c.to)); got.Sub(c.want).Length() > 0.05 {
			t.Errorf("%s: at %v, want %v", name, got, c.want)
		}
	}
}
