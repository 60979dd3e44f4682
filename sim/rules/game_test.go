package rules_test

import (
	"testing"

	"stagerun/collision"
	"stagerun/replay/input"
	"stagerun/sim"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/rules"
	"stagerun/sim/scene"
)

type vec = scene.Vec

func newWorld() *sim.World {
	return sim.New(scene.Settings{
		Width: 384, Height: 448, Margin: 32, Speed: 4, FocusSpeed: 2, HitRadius: 2, GrazeRadius: 16, CollectLine: 112,
		Lives: 3, Bombs: 1, Invulnerable: 120, Deathbomb: 8,
	})
}

// advance goes on in a copy halfway, so that every case also tests copying.
func advance(t *testing.T, w *sim.World, keys input.Keys, ticks int) *sim.World {
	t.Helper()
	for i := range ticks {
		if i == ticks/2 {
			w = w.Clone()
		}
		if err := w.Step(keys, nil); err != nil {
			t.Fatal(err)
		}
	}
	return w
}

func set(field base.Field, value float64) base.Setting {
	return base.Setting{Field: field, Value: value}
}

func spawn(w *sim.World, at vec, fields ...base.Setting) base.Ref {
	kind := rules.NewEnemyKind(10, base.Looks{Look: scene.Look{Size: scene.SizeOf(10)}})
	for _, field := range fields {
		kind.Set(field)
	}
	return w.Enemies.Spawn(kind, base.Pose{Position: at}, 0)
}

func fire(w *sim.World, at vec, speed float64, fields ...base.Setting) {
	kind := bullets.DefaultKind()
	for _, field := range fields {
		kind.Set(field)
	}
	w.Store(kind.Class()).Fire(&bullets.Volley{Kind: kind.Seal(), Position: at, Speed: speed, Formation: &bullets.Single})
}

func TestWhereThePlayerEndsUp(t *testing.T) {
	for name, c := range map[string]struct {
		prepare func(w *sim.World)
		want    float32
	}{
		"free":         {func(*sim.World) {}, 40},
		"frozen":       {func(w *sim.World) { w.FreezePlayer(3) }, 28},
		"reversed":     {func(w *sim.World) { w.ScaleSpeed(-0.5, 4) }, 16},
		"pushed":       {func(w *sim.World) { w.PushPlayer(vec{X: -7}) }, 33},
		"at the edge":  {func(w *sim.World) { w.TeleportPlayer(vec{X: 999}) }, 192},
		"stopped time": {func(w *sim.World) { w.TimeStopped = 6 }, 16},
		"a wall":       {func(w *sim.World) { spawn(w, vec{X: 30}, set(base.Wall, 1)) }, 18},
	} {
		w := newWorld()
		c.prepare(w)
		if got := advance(t, w, input.Right, 10).Player.Position; got.Sub(vec{X: c.want}).Length() > 0.01 {
			t.Errorf("%s: at %v, want %v", name, got, c.want)
		}
	}
}

func TestWhatThePlayerHasAfterward(t *testing.T) {
	type stock struct{ hits, grazes, lives, bombs, power, score int }
	for name, c := range map[string]struct {
		prepare func(w *sim.World)
		keys    input.Keys
		want    stock
	}{
		"a hit":            {prepare: func(w *sim.World) { fire(w, vec{}, 0) }, want: stock{hits: 1, lives: 2, bombs: 1}},
		"a graze":          {prepare: func(w *sim.World) { fire(w, vec{X: 12}, 0) }, want: stock{grazes: 1, lives: 3, bombs: 1, score: 100}},
		"an enemy":         {prepare: func(w *sim.World) { spawn(w, vec{X: 11}) }, want: stock{hits: 1, lives: 2, bombs: 1}},
		"a harmless enemy": {prepare: func(w *sim.World) { spawn(w, vec{}, set(base.Harmless, 1)) }, want: stock{lives: 3, bombs: 1}},
		"a bomb":           {prepare: func(w *sim.World) { fire(w, vec{X: 99}, 0) }, keys: input.Bomb, want: stock{lives: 3, score: 10}},
		"a replaced bomb":  {prepare: func(w *sim.World) { fire(w, vec{X: 99}, 0); w.ReplaceBomb(true) }, keys: input.Bomb, want: stock{lives: 3}},
		"items":            {prepare: func(w *sim.World) { w.Drop(vec{Y: 30}, [4]int{2, 1, 1, 1}, 0) }, want: stock{lives: 4, bombs: 2, power: 4, score: 1000}},
		"a gift":           {prepare: func(w *sim.World) { w.Give(rules.Gift{Lives: 1, Bombs: -5, Power: 500, Score: -1}) }, want: stock{lives: 4, power: 100}},
		"a kill":           {prepare: func(w *sim.World) { spawn(w, vec{Y: 60}, set(base.Health, 4), set(base.Score, 7)) }, keys: input.Shoot, want: stock{lives: 3, bombs: 1, score: 7}},
		"behind a wall": {
			prepare: func(w *sim.World) { spawn(w, vec{X: -40}, set(base.Wall, 1)); fire(w, vec{X: -99}, 200) }, want: stock{lives: 3, bombs: 1},
		},
		"off a wall": {
			prepare: func(w *sim.World) {
				spawn(w, vec{X: 90}, set(base.Wall, 1))
				fire(w, vec{X: 50}, 200, set(base.Walls, 1))
			}, want: stock{hits: 1, lives: 2, bombs: 1},
		},
	} {
		w := newWorld()
		c.prepare(w)
		p := advance(t, w, c.keys, 30).Player
		if got := (stock{p.Hits, p.Grazes, p.Lives, p.Bombs, p.Power, int(p.Score)}); got != c.want {
			t.Errorf("%s: %+v, want %+v", name, got, c.want)
		}
	}
}

func TestDamageIsScaledAndPassedOnOnce(t *testing.T) {
	for name, c := range map[string]struct {
		first, second []base.Setting
		want          [2]float64
	}{
		"plain":        {want: [2]float64{92, 100}},
		"passed on":    {[]base.Setting{set(base.DamageRate, 2), set(base.DamageTo, 2)}, []base.Setting{set(base.DamageRate, 0.25)}, [2]float64{84, 96}},
		"in a ring":    {[]base.Setting{set(base.DamageTo, 2)}, []base.Setting{set(base.DamageTo, 1)}, [2]float64{92, 92}},
		"from a proxy": {[]base.Setting{set(base.Health, 0), set(base.DamageTo, 2)}, nil, [2]float64{0, 92}},
		"at no rate":   {[]base.Setting{set(base.DamageRate, 0), set(base.DamageTo, 2)}, nil, [2]float64{100, 100}},
	} {
		w := newWorld()
		w.Enemies.Change(spawn(w, vec{Y: 99}, set(base.Health, 100)), c.first, base.Ease{})
		w.Enemies.Change(spawn(w, vec{Y: 199}, set(base.Health, 100)), c.second, base.Ease{})
		fire(w, vec{Y: 99}, 0, set(base.Damage, 8))
		w = advance(t, w, 0, 2)
		if got := [2]float64{w.Enemies.Find(1).Health, w.Enemies.Find(2).Health}; got != c.want {
			t.Errorf("%s: %v, want %v", name, got, c.want)
		}
	}
}

func TestWhichPhasesAreCaptured(t *testing.T) {
	for name, c := range map[string]struct {
		health float64
		play   func(w *sim.World)
		want   bool
	}{
		"beaten":    {20, func(w *sim.World) { w.Hurt(w.Enemies.Find(1), 20) }, true},
		"timed out": {20, func(w *sim.World) { w.Hurt(w.Enemies.Find(1), 19) }, false},
		"outlasted": {0, func(*sim.World) {}, true},
		"hit":       {0, func(w *sim.World) { fire(w, vec{}, 0) }, false},
		"finished":  {20, func(w *sim.World) { w.FinishPhase(false) }, true},
		"failed":    {20, func(w *sim.World) { w.FinishPhase(true) }, false},
	} {
		w := newWorld()
		w.BeginFight(spawn(w, vec{Y: 99}).First, "")
		w.BeginPhase(scene.Phase{Name: name, Health: c.health, Ticks: 5, DamageRate: 0.5, BombRate: rules.SameRate}, 0.5)
		c.play(w)
		w = advance(t, w, 0, 4)
		fire(w, vec{X: 99}, 0)
		if got := w.EndPhase(); got != c.want || w.Bullets.Count() > 0 {
			t.Errorf("%s: captured is %v, with %d bullets left", name, got, w.Bullets.Count())
		}
	}
}

func TestAnEnemyEasesAndCarriesAnother(t *testing.T) {
	w := newWorld()
	owner, moon := spawn(w, vec{Y: 100}), spawn(w, vec{})
	w.Attach(moon, base.Orbit{Owner: owner.First, Radius: 20, Turn: 9})
	w.Enemies.Change(owner, []base.Setting{set(base.X, 50), set(base.Radius, 30), set(base.Life, 12)}, base.Ease{Ticks: 10})
	w = advance(t, w, 0, 10)
	if at := w.Enemies.Find(moon.First).Position; at != (vec{X: 50, Y: 120}) || w.Enemies.Find(owner.First).Kind.Hull.Radius != 28 {
		t.Error(at, w.Enemies.Find(owner.First).Kind.Hull.Radius)
	}
	if w = advance(t, w, 0, 2); !w.IsClear(nil) {
		t.Error("they outlast the owner's life")
	}
}

func TestANewPolygonKeepsTheSizeAndCountsAsWork(t *testing.T) {
	w := newWorld()
	e := w.Enemies.Find(spawn(w, vec{}).First)
	hull, _ := collision.NewPolygon([]vec{{}, {X: 9}, {Y: 9}})
	w.Enemies.Redefine(e, func(k *rules.EnemyKind) { k.Hull = hull })
	if size := w.Enemies.View(e).Look.Size; size != scene.SizeOf(10) || w.Spent() == 0 {
		t.Errorf("the size is %v, and the work %d", size, w.Spent())
	}
}
