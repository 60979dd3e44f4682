package script

import (
	lua "github.com/yuin/gopher-lua"

	"stagerun/collision"
	"stagerun/internal/detmath"
	"stagerun/sim/base"
	"stagerun/sim/bullets"
	"stagerun/sim/scene"
)

func (h *Host) region(c call, region bullets.Region) int {
	return c.results(&lua.LUserData{Value: &region, Metatable: h.regionMeta})
}

func (c call) distance(position int, name string) float32 {
	return float32(c.within(position, name, 0, base.MaxMagnitude))
}

func (h *Host) luaCircle(c call) int {
	return h.region(c, bullets.Circle(c.point(1), c.distance(3, "radius")))
}

func (h *Host) luaRect(c call) int {
	a, b := c.point(1), c.point(3)
	corners := collision.Rect{Min: scene.Vec{X: min(a.X, b.X), Y: min(a.Y, b.Y)}, Max: scene.Vec{X: max(a.X, b.X), Y: max(a.Y, b.Y)}}
	return h.region(c, bullets.Region{Rect: corners, IsRect: true})
}

func (h *Host) luaRay(c call) int {
	ray := collision.Capsule{A: c.point(1)}
	sin, cos := detmath.SinCosDeg(c.finite(c.arg(3), "angle"))
	length := float64(c.distance(4, "length"))
	ray.B = scene.Vec{X: ray.A.X + float32(length*cos), Y: ray.A.Y + float32(length*sin)}
	if c.has(5) {
		ray.Radius = c.distance(5, "width") / 2
	}
	return h.region(c, bullets.Region{Capsule: ray})
}

// chargeQuery bills by what is in the world and what was found, so that the broad phase in use changes no limit.
func (h *Host) chargeQuery(c call, found int) {
	const bulletsPerUnit, testCost, foundCost = 256, 2, 4
	census := h.world.Census()
	h.vm.Charge(c.L, taskCost+census.Pooled/bulletsPerUnit+testCost*h.world.Bullets.Tested()+foundCost*found)
}

func (h *Host) luaBullets(c call) int {
	h.refs = h.world.Bullets.Find(*receiver[*bullets.Region](c), h.refs[:0])
	h.chargeQuery(c, len(h.refs))
	return c.handles(h.refs)
}

func (h *Host) luaClear(c call) int {
	region := receiver[*bullets.Region](c)
	var toItem func(scene.Vec)
	if c.has(2) {
		toItem = h.world.ItemMaker(scene.ItemKind(c.choice(c.arg(2), "item", scene.ItemNames)), h.origin(c.L))
	}
	cleared, touched := h.world.Bullets.Clear(*region, toItem)
	h.checkWorld(c.L)
	h.chargeQuery(c, touched)
	return c.numbers(float64(cleared))
}
