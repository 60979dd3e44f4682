package render

import (
	"math"
	"slices"

	"stagerun/sim/scene"
)

// inLayers is some things from the lowest layer to the highest, and otherwise in their order. It uses spare if any must move.
func inLayers[T any](things []T, spare *[]T, layer func(*T) float32) []T {
	i := 1
	for i < len(things) && layer(&things[i-1]) <= layer(&things[i]) {
		i++
	}
	if i >= len(things) {
		return things
	}
	// Sorting keys is many times faster than a stable sort of the things.
	keys := make([]uint64, len(things))
	for i := range things {
		bits := math.Float32bits(layer(&things[i]) + 0)
		keys[i] = uint64(bits^(uint32(int32(bits)>>31)|1<<31))<<32 | uint64(i)
	}
	slices.Sort(keys)
	*spare = (*spare)[:0]
	for _, key := range keys {
		*spare = append(*spare, things[uint32(key)])
	}
	return *spare
}

// drawInLayers draws the bullets that are in view. Most stages have no layers, so a window looks for them only as it draws,
// and starts again if it meets one. An offscreen list cannot take back what it has drawn.
func (p *painter) drawInLayers(bullets []scene.Bullet, draw func(*scene.Bullet)) {
	if !p.Offscreen {
		first, layered := len(p.quads), false
		for b := range p.inView(bullets) {
			if layered = b.Style.Layer != 0; layered {
				break
			}
			draw(b)
		}
		if !layered {
			return
		}
		p.quads = p.quads[:first]
	}
	for b := range p.inView(inLayers(bullets, &p.layered, func(b *scene.Bullet) float32 { return b.Style.Layer })) {
		draw(b)
	}
}
