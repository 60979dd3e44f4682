package sim

import (
	"cmp"
	"slices"
)

// lastSeen is what could hit in the last step and was gone by its end. It is kept to be drawn, and is not hashed.
type lastSeen struct {
	bullets []Bullet
	lasers  []Laser
	enemies []Enemy
}

func (l *lastSeen) clear() {
	l.bullets, l.lasers, l.enemies = l.bullets[:0], l.lasers[:0], l.enemies[:0]
}

func (l *lastSeen) clone() lastSeen {
	return lastSeen{slices.Clone(l.bullets), slices.Clone(l.lasers), slices.Clone(l.enemies)}
}

// WithEnded adds to some bullets, which are in spawn order, those whose last move was in the last step.
func (w *World) WithEnded(bullets []Bullet) []Bullet {
	ended := slices.SortedFunc(slices.Values(w.lastSeen.bullets), func(a, b Bullet) int { return cmp.Compare(a.ID, b.ID) })
	live := len(bullets)
	bullets = append(bullets, ended...)
	for to := len(bullets) - 1; len(ended) > 0; to-- {
		if last := len(ended) - 1; live == 0 || bullets[live-1].ID < ended[last].ID {
			bullets[to], ended = ended[last], ended[:last]
		} else {
			live--
			bullets[to] = bullets[live]
		}
	}
	return bullets
}

// EndedLasers is the lasers whose life ended with the last step.
func (w *World) EndedLasers() []Laser { return w.lastSeen.lasers }

// EndedEnemies is the enemies whose life ended with the last step.
func (w *World) EndedEnemies() []Enemy { return w.lastSeen.enemies }
