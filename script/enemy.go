package script

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"stagerun/collision"
	"stagerun/sim/base"
	"stagerun/sim/rules"
	"stagerun/sim/scene"
)

const (
	enemyRadius = 12
	enemyScore  = 1000
	mostDrops   = 1000
	// An enemy is drawn this much larger than its hitbox.
	enemyOversize = 1.1
)

type enemyKind struct {
	*rules.EnemyKind
	given            settings
	capsule, polygon []scene.Vec
	onDeath          *lua.LFunction
}

func enemySettings(names ...string) fields[*enemyKind] {
	return lifted(settingFields.only(names...), func(k *enemyKind) *settings { return &k.given })
}

var enemyFields = enemySettings(append(slices.Clone(lookNames), "health", "radius", "harmless", "wall", "score", "damage_rate", "bomb_rate", "damage_to")...).and(fields[*enemyKind]{
	"life": func(c call, k *enemyKind, value lua.LValue, name string) {
		if value == lua.LNumber(0) {
			value = lua.LFalse
		}
		settingFields[name](c, &k.given, value, name)
	},
	"on_death": func(c call, k *enemyKind, value lua.LValue, name string) { k.onDeath = c.functionValue(value, name) },
	"polygon":  func(c call, k *enemyKind, value lua.LValue, name string) { k.polygon = c.points(value, name) },
	"capsule": func(c call, k *enemyKind, value lua.LValue, name string) {
		if k.capsule = c.points(value, name); len(k.capsule) != 2 {
			c.refuse("capsule must be two points, as in { { -20, 0 }, { 20, 0 } }")
		}
	},
	"drops": func(c call, k *enemyKind, value lua.LValue, name string) { k.Drops = c.drops(value, name) },
})

var liveEnemyFields = enemyFields.and(enemySettings(courseNames...))

var dropFields = func() fields[*[scene.ItemKinds]int] {
	f := fields[*[scene.ItemKinds]int]{}
	for item, name := range scene.ItemNames {
		f[name] = func(c call, counts *[scene.ItemKinds]int, value lua.LValue, name string) {
			counts[item] = int(c.number(value, name, 0, mostDrops))
		}
	}
	return f
}()

func (c call) drops(value lua.LValue, name string) (counts [scene.ItemKinds]int) {
	dropFields.readNamed(c.inside(name), c.table(value, name), &counts)
	return counts
}

func (c call) points(value lua.LValue, name string) (points []scene.Vec) {
	for _, item := range c.list(value, name) {
		points = append(points, c.pointValue(item, "each point of "+name))
	}
	return points
}

func (c call) pointValue(value lua.LValue, name string) scene.Vec {
	pair := c.list(value, name)
	if len(pair) != 2 {
		c.refuse("%s must be { x, y }", name)
	}
	return scene.Vec{X: float32(c.measure(pair[0], "x")), Y: float32(c.measure(pair[1], "y"))}
}

func (h *Host) luaEnemy(c call) int {
	k := enemyKind{EnemyKind: rules.NewEnemyKind(enemyRadius, base.Looks{})}
	k.Score = enemyScore
	return h.defineEnemy(c, 1, k)
}

func (h *Host) luaDeriveEnemy(c call) int { return h.defineEnemy(c, 2, *receiver[*enemyKind](c)) }

func (h *Host) defineEnemy(c call, position int, k enemyKind) int {
	h.vm.Charge(c.L, kindCost)
	h.vm.Hold(c.L, kindBytes)
	k.EnemyKind, k.given = new(*k.EnemyKind), slices.Clone(k.given)
	if c.has(position) {
		enemyFields.readNamed(c, c.table(c.arg(position), "the description"), &k)
	}
	radius := float64(enemyRadius)
	for _, setting := range k.given.plain(c) {
		if setting.Field == base.Radius {
			radius = setting.Value
		} else {
			k.Set(setting)
		}
	}
	k.Hull, k.Looks = k.hull(c, float32(radius)), looksOf(k.given, scene.Drone, float64(enemyOversize*radius))
	return c.results(&lua.LUserData{Value: &k, Metatable: h.enemyMeta})
}

func (k *enemyKind) hull(c call, radius float32) collision.Hull {
	switch {
	case k.capsule != nil && k.polygon != nil:
		c.refuse("give capsule or polygon, not both")
	case k.capsule != nil:
		return collision.NewCapsule(k.capsule[0], k.capsule[1], radius)
	case k.polygon != nil:
		hull, err := collision.NewPolygon(k.polygon)
		if err != nil {
			c.refuse("%v", err)
		}
		return hull
	}
	return collision.NewCircle(radius)
}

func (h *Host) luaSpawn(c call) int {
	k, pose := receiver[*enemyKind](c), base.Pose{Position: c.point(2), Angle: 270}
	if c.has(4) {
		pose.Speed = c.measure(c.arg(4), "speed")
	}
	if c.has(5) {
		pose.Angle = c.finite(c.arg(5), "angle")
	}
	return c.handleResult(h.spawn(c, k.EnemyKind, pose, k.onDeath))
}

func (h *Host) spawn(c call, k *rules.EnemyKind, pose base.Pose, onDeath *lua.LFunction) handle {
	h.vm.Charge(c.L, taskCost)
	ref := h.world.Enemies.Spawn(k, pose, h.origin(c.L))
	h.checkWorld(c.L)
	h.addMember(ref, onDeath)
	return handle{Ref: ref}
}

func (h *Host) changeEnemy(c call, ref base.Ref, table *lua.LTable) int {
	e, k := h.world.Enemies.Find(ref.First), enemyKind{EnemyKind: &rules.EnemyKind{}}
	liveEnemyFields.readNamed(c, table, &k)
	changes, ease, has := k.given.plain(c), c.ease(3, base.Linear), hasField(table)
	checkGlide(c, ease.Ticks > 0, has)
	if e == nil {
		return 0
	}
	hull := e.Kind.Hull
	if has("capsule") || has("polygon") {
		hull = k.hull(c, hull.Radius)
	}
	m, isMember := h.members[ref]
	switch {
	case has("radius") && len(hull.Points) > 2:
		c.refuse("an enemy whose hitbox is a polygon has no radius")
	case !isMember && (has("on_death") || has("drops") || has("score") || has("life")):
		c.refuse("a boss lasts as long as its phases, so it has no on_death, drops, score or life; a phase can have drops and a bonus")
	}
	if has("on_death") {
		h.members[ref] = member{m.event, k.onDeath}
	}
	if has("capsule") || has("polygon") || has("drops") {
		h.world.Enemies.Redefine(e, func(own *rules.EnemyKind) {
			if own.Hull = hull; has("drops") {
				own.Drops = k.Drops
			}
		})
	}
	return h.change(c, ref, changes, ease)
}

func (h *Host) luaHealth(c call) int {
	if e := h.world.Enemies.Find(h.exposed(c.enemy(1, "what has health"))); e != nil {
		return c.numbers(e.Health)
	}
	return c.results(lua.LNil)
}

func (h *Host) luaHurt(c call) int {
	id, amount := c.enemy(1, "what is hurt"), c.within(2, "amount", 0, 1e12)
	h.vm.Charge(c.L, taskCost)
	h.world.Hurt(h.world.Enemies.Find(h.exposed(id)), amount)
	h.checkWorld(c.L)
	return 0
}

func (h *Host) luaDrop(c call) int {
	at, counts := c.point(1), c.drops(c.arg(3), "items")
	h.vm.Charge(c.L, taskCost+counts[0]+counts[1]+counts[2]+counts[3])
	h.world.Drop(at, counts, h.origin(c.L))
	h.checkWorld(c.L)
	return 0
}
