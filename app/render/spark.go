package render

import (
	"math"

	"stagerun/internal/detmath"
	"stagerun/sim/scene"
)

// sparkTicks is how long each kind shows.
var sparkTicks = [...]int{
	scene.CancelSpark: 22, scene.GrazeSpark: 16, scene.HitSpark: 40, scene.ShotSpark: 9, scene.BlastSpark: 34, scene.CaptureSpark: scene.SparkTicks,
}

// burst is a spark at one moment.
type burst struct {
	*painter
	at Point
	// spread eases from 0 to 1 over its life, and left falls from 1 to 0.
	spread, left float32
	// seed makes it look the same whenever its tick is drawn.
	seed uint64
}

func (p *painter) sparks() {
	for i := range p.Scene.Sparks {
		s := &p.Scene.Sparks[i]
		t := float32(p.Scene.Tick-int(s.Tick)) / float32(sparkTicks[s.Kind])
		if t >= 1 || s.Look.Shape == scene.Invisible && s.Kind == scene.CancelSpark {
			continue
		}
		place := uint64(math.Float32bits(s.Position.X))<<32 | uint64(math.Float32bits(s.Position.Y))
		b := burst{p, p.ToPixel(s.Position), easeOut(t), 1 - t, detmath.Mix(place, uint64(s.Tick))}
		b.draw(s.Kind, s.Look.Size.Radius(), tinted(s.Look.Color))
	}
}

func (b *burst) draw(kind scene.SparkKind, size float32, paint Paint) {
	switch kind {
	case scene.CancelSpark:
		b.stamp(twinkle, plus(b.at, times(up, 8*b.spread*b.Scale)), up, (size+4)*1.5*b.left*b.Scale, paint.light(min(1.5*b.left, 0.9)))
	case scene.GrazeSpark:
		b.scatter(3, 28, 7, paint)
	case scene.ShotSpark:
		b.stamp(twinkle, b.at, up, lerp(5, 11, b.spread)*b.Scale, paint.light(0.7*b.left))
	case scene.HitSpark:
		b.explode(76, Red.paint())
	case scene.BlastSpark:
		b.explode(2.2*size+14, paint)
	case scene.CaptureSpark:
		gold := Gold.paint()
		b.stamp(shock, b.at, up, 190*b.spread*b.Scale, gold.light(0.7*b.left))
		for i := range 16 {
			way := toward(cycle(i, 16) + b.spread)
			b.stamp(twinkle, plus(b.at, times(way, float32(110+40*(i%2))*b.spread*b.Scale)), up, 20*b.left*b.Scale, gold.light(1))
		}
	}
}

func (b *burst) explode(reach float32, paint Paint) {
	b.stamp(haze, b.at, up, reach*lerp(0.6, 1.1, b.spread)*b.Scale, paint.light(1.2*b.left*b.left))
	b.stamp(shock, b.at, up, reach*b.spread*b.Scale, paint.light(b.left*b.left))
	b.scatter(14, 1.4*reach, 4+reach/6, paint)
}

// scatter throws streaks outward.
func (b *burst) scatter(count int, reach, size float32, paint Paint) {
	for i := range count {
		random := detmath.Mix(b.seed, uint64(i))
		way := toward(fullTurn * (float32(i) + float32(random&0xff)/256) / float32(count))
		distance := reach * b.spread * lerp(0.45, 1, float32(random>>8&0xff)/256)
		along := size * lerp(0.4, 1, b.left) * b.Scale
		b.stretch(streak, plus(b.at, times(way, distance*b.Scale)), way, 0.13*along, along, paint.light(1.6*b.left))
	}
}
