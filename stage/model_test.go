package stage_test

import (
	"flag"
	"fmt"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"strings"
	"testing"

	"stagerun/stage"
)

var modelScenes = flag.Int("scenes", 1500, "how many scenes to compare with the slow model")

// The slow model shares nothing with the engine: points are complex128, and a tick is thousands of still moments.
const (
	sceneTicks = 4
	moments    = 3000
	// A result counts only if the model gives it with every reach this much longer, and this much shorter.
	doubt = 0.6
)

type modelWall struct {
	at, half, velocity complex128
	radius             float64
}

// scene is one bullet or laser, some walls, and a player who holds the same keys throughout.
type scene struct {
	form, edge                         string
	at, player                         complex128
	speed, angle, turn, radius, length float64
	playerSpeed                        float64
	keys                               stage.Keys
	walls                              []modelWall
}

func randomScene(r *rand.Rand) scene {
	between := func(low, high float64) float64 { return math.Round((low+(high-low)*r.Float64())*8) / 8 }
	point := func(reach float64) complex128 { return complex(between(-reach, reach), between(-reach, reach)) }
	s := scene{
		form: []string{"bullet", "bullet", "straight", "straight", "loose"}[r.IntN(5)], edge: "keep", at: point(99), player: point(60),
		speed: between(20, 260), angle: between(0, 360), radius: between(1, 6), length: between(20, 120),
		playerSpeed: between(0, 10), keys: []stage.Keys{stage.Left, stage.Right, stage.Up, stage.Down}[r.IntN(4)],
	}
	switch s.form {
	case "bullet":
		s.edge = []string{"bounce", "bounce", "wrap"}[r.IntN(3)]
		for range r.IntN(3) {
			s.walls = append(s.walls, modelWall{point(110), point(25), point(6), between(0, 3)})
		}
	case "straight":
		if s.turn = between(-400, 400); r.IntN(2) == 0 {
			s.turn, s.edge = 0, "bounce"
		}
		s.speed = between(0, 90)
	}
	return s
}

func (s *scene) files() map[string]string {
	var lua strings.Builder
	lua.WriteString("return function()\n")
	for _, w := range s.walls {
		fmt.Fprintf(&lua, "enemy { wall = true, radius = %v, capsule = { { %v, %v }, { %v, %v } } }:spawn(%v, %v, %v, %v)\n", w.radius,
			real(w.half), imag(w.half), -real(w.half), -imag(w.half), real(w.at), imag(w.at), cmplx.Abs(w.velocity), cmplx.Phase(w.velocity)*180/math.Pi)
	}
	kind := map[string]string{
		"bullet":   fmt.Sprintf("bullet { radius = %v", s.radius),
		"straight": fmt.Sprintf("laser { warning = 0, grow = 0, width = %v, length = %v, turn = %v", 2*s.radius, s.length, s.turn),
		"loose":    fmt.Sprintf("laser { form = 'loose', width = %v, length = %v", 2*s.radius, 2*s.speed),
	}[s.form]
	fmt.Fprintf(&lua, "%s, edge = %q }:fire(%v, %v, %v, %v) wait(99) end", kind, s.edge, real(s.at), imag(s.at), s.speed, s.angle)
	return map[string]string{"main.lua": lua.String(), "stage.toml": fmt.Sprintf(
		"[field]\nwidth = 200\nheight = 200\n[player]\nx = %v\ny = %v\nspeed = %v\n[[event]]\npattern = 'main.lua'", real(s.player), imag(s.player), s.playerSpeed)}
}

func distanceToSegment(point, a, b complex128) float64 {
	if a == b {
		return cmplx.Abs(point - a)
	}
	return cmplx.Abs(point - a - (b-a)*complex(max(0, min(1, real((point-a)/(b-a)))), 0))
}

// contact is the tick of the first hit, and of the first graze before it. Zero is none.
type contact struct {
	hitAt, grazeAt int
}

// play is false if the scene leaves what the model covers.
func (s *scene) play(forPlayer, forWalls float64) (c contact, covered bool) {
	walk := map[stage.Keys]complex128{stage.Left: -1, stage.Right: 1, stage.Up: 1i, stage.Down: -1i}[s.keys] * complex(s.playerSpeed, 0)
	at, heading, stopped := s.at, cmplx.Rect(1, s.angle*math.Pi/180), false
	for tick := 1; tick <= sceneTicks; tick++ {
		// The head moves along the heading that it ends the tick with, while the body turns to it.
		velocity, turn := heading*cmplx.Rect(s.speed, s.turn*math.Pi/180), cmplx.Rect(1, s.turn*math.Pi/180/moments)
		grazes, sinceEdge := false, math.Inf(1)
		for moment := 0; moment <= moments; moment++ {
			if moment > 0 {
				at, heading, sinceEdge = at+velocity/moments, heading*turn, sinceEdge+s.speed/moments
			}
			for _, axis := range []complex128{1, -1, 1i, -1i} {
				if beyond := real(at/axis) - 100; beyond > 0 && s.edge == "wrap" {
					at, sinceEdge = at-200*axis, 0
				} else if beyond > 0 && s.edge == "bounce" {
					mirror := func(v complex128) complex128 { return -cmplx.Conj(v/axis) * axis }
					at, velocity, heading, sinceEdge = at-complex(2*beyond, 0)*axis, mirror(velocity), mirror(heading), 0
				}
			}
			time := complex(float64(tick-1)+float64(moment)/moments, 0)
			player, tail := s.player+walk*time, at
			for _, w := range s.walls {
				center := w.at + w.velocity*time
				if distanceToSegment(player, center-w.half, center+w.half) < w.radius+20 {
					return c, false
				}
				stopped = stopped || distanceToSegment(at, center-w.half, center+w.half) <= w.radius+s.radius+forWalls
			}
			switch s.form {
			case "straight":
				tail = at + heading*complex(s.length, 0)
			case "loose":
				tail = at - heading*complex(s.speed*min(real(time), 2), 0)
			}
			gap := distanceToSegment(player, at, tail) - s.radius - forPlayer
			if grazes = grazes || !stopped && gap <= 16; !stopped && gap <= 2 {
				c.hitAt = tick
				return c, true
			}
		}
		if sinceEdge < s.radius+doubt {
			return c, false
		}
		if grazes && c.grazeAt == 0 {
			c.grazeAt = tick
		}
	}
	return c, true
}

func TestHitsAndGrazesAgreeWithASlowModel(t *testing.T) {
	t.Parallel()
	var compared, hits, grazes int
	for seed := range *modelScenes {
		s := randomScene(rand.New(rand.NewPCG(uint64(seed), 2)))
		want, covered := s.play(doubt, -doubt)
		if other, alsoCovered := s.play(-doubt, doubt); !covered || !alsoCovered || other != want {
			continue
		}
		var got contact
		run := start(t, load(t, s.files()), stage.Options{Invincible: true, Broadphase: []string{"auto", "quadtree", "scan"}[seed%3]})
		for run.Tick() < sceneTicks && got.hitAt == 0 {
			if err := run.Step(s.keys); err != nil {
				t.Fatal(err)
			}
			if result := run.Result(); result.Hits > 0 {
				got.hitAt, hits = run.Tick(), hits+1
			} else if result.Grazes > 0 && got.grazeAt == 0 {
				got.grazeAt, grazes = run.Tick(), grazes+1
			}
		}
		if compared++; got != want {
			t.Errorf("seed %d: the engine gives %+v, the model %+v\n%v", seed, got, want, s.files())
		}
	}
	if t.Logf("%d scenes, %d hits, %d grazes", compared, hits, grazes); compared < *modelScenes/2 || hits < compared/10 || grazes < compared/10 {
		t.Error("too few scenes were decisive")
	}
}

// The pen is a triangle of thin walls, so it has sharp corners. It may fly faster than it is wide.
func TestThePlayerCannotLeaveAPenOfWalls(t *testing.T) {
	t.Parallel()
	for seed := range *modelScenes / 5 {
		r := rand.New(rand.NewPCG(uint64(seed), 3))
		var corners [3]complex128
		lua, turn := "return function()\n", 7*r.Float64()
		for i := range corners {
			corners[i] = cmplx.Rect(30+200*r.Float64()*r.Float64(), turn+float64(i)*2*math.Pi/3)
		}
		speed, angle, radius := []float64{0, 0, 1, 5, 30, 200}[r.IntN(6)], 360*r.Float64(), []float64{0, 0.5, 3}[r.IntN(3)]
		for i, a := range corners {
			b := corners[(i+1)%3]
			lua += fmt.Sprintf("enemy { wall = true, radius = %v, capsule = { { %v, %v }, { %v, %v } } }:spawn(0, 0, %v, %v)\n",
				radius, real(a), imag(a), real(b), imag(b), speed, angle)
		}
		files := map[string]string{"main.lua": lua + "wait(999) end", "stage.toml": fmt.Sprintf(
			"[field]\nwidth = 3e4\nheight = 3e4\n[player]\ny = 0\nspeed = %v\nhit_radius = %v\n[[event]]\npattern = 'main.lua'",
			[]float64{1, 4, 9, 50, 500}[r.IntN(5)], r.IntN(4))}
		run, held := start(t, load(t, files), stage.Options{}), stage.Keys(0)
		for tick := range 60 {
			if tick%15 == 1 {
				held = stage.Keys(r.IntN(16))
			}
			if err := run.Step(held); err != nil {
				t.Fatal(err)
			}
			for e := range run.Enemies() {
				at := complex(float64(run.Player().X-e.X), float64(run.Player().Y-e.Y))
				for i, a := range corners {
					if side := corners[(i+1)%3] - a; imag((at-a)/side)*cmplx.Abs(side) < -0.5 {
						t.Fatalf("seed %d: out at tick %d\n%v", seed, run.Tick(), files)
					}
				}
			}
		}
	}
}
