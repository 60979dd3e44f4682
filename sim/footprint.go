package sim

import "unsafe"

// Footprint is roughly how many bytes a Clone takes, for the engine's own tools.
func (w *World) Footprint() int {
	bytes := int(unsafe.Sizeof(*w)) + bytesOf(w.Enemies) + bytesOf(w.Items) + bytesOf(w.Sparks) + bytesOf(w.lasers)
	for i := range w.lasers {
		bytes += bytesOf(w.lasers[i].trail)
	}
	return bytes + w.bullets.footprint() + w.shots.footprint()
}

func (s *swarm) footprint() int {
	// A bullet has up to seven columns, and may have an entry in an agenda or a map.
	const perBullet, perBlock, perRunner = 7*4 + int(unsafe.Sizeof(record{})) + 8, 1024, 96
	bytes := bytesOf(s.directory.slots) + bytesOf(s.easings) + bytesOf(s.tethers) + bytesOf(s.runners.all) + perRunner*s.runners.live()
	for _, b := range s.blocks {
		if b != nil {
			bytes += perBlock + b.count*(perBullet+8*b.pool.rule.stride)
		}
	}
	return bytes
}

func bytesOf[T any](list []T) int {
	var element T
	return len(list) * int(unsafe.Sizeof(element))
}
