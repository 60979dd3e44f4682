package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/rules"
	"stagerun/sim/scene"
)

const (
	enemyRadius = 12
	enemyScore  = 1000
	bossRadius  = 24
	mostDrops   = 1000

	standInHealth = 1000
)

type enemyKind struct {
	*rules.EnemyKind
	style            scene.Restyle
	radius           float64
	capsule, polygon []scene.Vec
	onDeath          *lua.LFunction
}

var enemyFields = lifted(lookFields, func(k *enemyKind) *scene.Restyle { return &k.style }).and(fields[*enemyKind]{
	"health":   numberField(0, 1e12, func(k *enemyKind) *float64 { return &k.Health }),
	"radius":   numberField(0, largestShape, func(k *enemyKind) *float64 { return &k.radius }),
	"life":     ticksField(func(k *enemyKind) *int { return &k.Life }),
	"harmless": flagField(func(k *enemyKind) *bool { return &k.Harmless }),
	"wall":     flagField(func(k *enemyKind) *bool { return &k.Wall }),
	"score": func(c call, k *enemyKind, value lua.LValue, name string) {
		k.Score = int64(c.number(value, name, 0, 1e9))
	},
	"on_death": func(c call, k *enemyKind, value lua.LValue, name string) { k.onDeath = c.functionValue(value, name) },
	"polygon":  func(c call, k *enemyKind, value lua.LValue, name string) { k.polygon = c.points(value, name) },
	"capsule": func(c call, k *enemyKind, value lua.LValue, name string) {
		if k.capsule = c.points(value, name); len(k.capsule) != 2 {
			c.refuse("capsule must be two points, as in { { -20, 0 }, { 20, 0 } }")
		}
	},
	"drops": func(c call, k *enemyKind, value lua.LValue, name string) {
		k.Drops = [scene.ItemKinds]int{}
		dropFields.readNamed(c.inside(name), c.table(value, name), k)
	},
})

var dropFields = func() fields[*enemyKind] {
	f := fields[*enemyKind]{}
	for item, name := range scene.ItemNames {
		f[name] = func(c call, k *enemyKind, value lua.LValue, name string) {
			k.Drops[item] = int(c.number(value, name, 0, mostDrops))
		}
	}
	return f
}()

func (c call) points(value lua.LValue, name string) (points []scene.Vec) {
	for _, item := range c.list(value, name) {
		pair := c.list(item, "each point of "+name)
		if len(pair) != 2 {
			c.refuse("each point of %s must be { x, y }", name)
		}
		points = append(points, scene.Vec{X: float32(c.measure(pair[0], "x")), Y: float32(c.measure(pair[1], "y"))})
	}
	return points
}

func (h *Host) luaEnemy(c call) int {
	return h.defineEnemy(c, 1, enemyKind{EnemyKind: &rules.EnemyKind{Score: enemyScore}, radius: enemyRadius})
}

func (h *Host) luaDeriveEnemy(c call) int { return h.defineEnemy(c, 2, *receiver[*enemyKind](c)) }

func (h *Host) defineEnemy(c call, position int, k enemyKind) int {
	h.vm.Charge(c.L, kindCost)
	h.vm.Hold(c.L, kindBytes)
	k.EnemyKind = new(*k.EnemyKind)
	if c.has(position) {
		enemyFields.readNamed(c, c.table(c.L.Get(position), "the description"), &k)
	}
	switch {
	case k.capsule != nil && k.polygon != nil:
		c.refuse("give capsule or polygon, not both")
	case k.capsule != nil:
		k.Hull = collision.NewCapsule(k.capsule[0], k.capsule[1], float32(k.radius))
	case k.polygon != nil:
		var err error
		if k.Hull, err = collision.NewPolygon(k.polygon); err != nil {
			c.refuse("%v", err)
		}
	default:
		k.Hull = collision.NewCircle(float32(k.radius))
	}
	k.Look = EnemyLook(k.style, scene.Drone, k.radius)
	return c.results(&lua.LUserData{Value: &k, Metatable: h.enemyMeta})
}

// EnemyLook is the look of an enemy, which is drawn little larger than its hitbox.
func EnemyLook(style scene.Restyle, shape scene.Shape, radius float64) scene.Look {
	return styledLook(style, shape, float64(1.1*radius))
}

func (h *Host) luaSpawn(c call) int {
	k, pose := receiver[*enemyKind](c), base.Pose{Position: c.point(2), Angle: 270}
	if c.has(4) {
		pose.Speed = c.measure(c.L.Get(4), "speed")
	}
	if c.has(5) {
		pose.Angle = c.finite(c.L.Get(5), "angle")
	}
	return c.results(h.spawn(c, k.EnemyKind, pose, k.onDeath))
}

func (h *Host) spawn(c call, k *rules.EnemyKind, pose base.Pose, onDeath *lua.LFunction) handle {
	h.vm.Charge(c.L, taskCost)
	ref := h.world.Enemies.Spawn(k, pose, h.origin(c.L))
	h.checkWorld(c.L)
	h.addMember(ref, onDeath)
	return handle{Ref: ref}
}

// luaBoss gives the boss of the fight under way. Outside one it makes a stand-in, so that any phase also runs alone.
func (h *Host) luaBoss(c call) int {
	if boss := h.world.Enemies.Find(h.world.Boss.ID); boss != nil {
		return c.results(handle{Ref: boss.Ref()})
	}
	if h.event == h.playerPattern {
		return c.results(lua.LNil)
	}
	if e := h.event; !h.world.Alive(e.standIn) {
		look := EnemyLook(scene.Restyle{To: scene.Look{Color: colors["violet"]}, Color: true}, scene.Sigil, bossRadius)
		at := scene.Vec{Y: h.world.Settings.Height / 4}
		e.standIn = h.spawn(c, &rules.EnemyKind{Hull: collision.NewCircle(bossRadius), Look: look}, base.Pose{Position: at}, nil).Ref
	}
	return c.results(handle{Ref: h.event.standIn})
}

// standInOwner is the event whose stand-in boss an enemy is, or nil.
func (h *Host) standInOwner(ref base.Ref) *Event {
	if e := h.members[ref].event; e != nil && e.standIn == ref {
		return e
	}
	return nil
}

func (h *Host) luaMove(c call) int {
	id := c.enemy(1, "what moves")
	if !c.has(4) {
		c.mismatch(4, "ticks", "a number")
	}
	h.world.Enemies.Move(id, c.point(2), c.ease(4, base.Smooth))
	return 0
}

func (h *Host) luaHealth(c call) int {
	if e := h.world.Enemies.Find(c.enemy(1, "what has health")); e != nil {
		// A stand-in can be hurt only once a script watches its health. Until then a pattern plays on under fire.
		if e.Health == 0 && h.standInOwner(e.Ref()) != nil {
			e.Health = standInHealth
		}
		return c.numbers(e.Health)
	}
	return c.results(lua.LNil)
}
