package sim

import (
	"math"

	"stagerun/collision"
)

// Hazard is a copy of something that could hit a player in one step: a bullet, a laser or an enemy, or a part of one.
type Hazard struct {
	collision.Body
	// Box holds it for the whole step.
	Box    collision.Rect
	Origin Origin
}

// AppendHazards appends, in no set order, the hazards whose boxes meet a rectangle. It is for the React moment,
// when all that the step tested against the player is still there.
func (w *World) AppendHazards(out []Hazard, within collision.Rect) []Hazard {
	// Looking is not part of the step's work.
	defer func(budget collision.Budget) { w.work.budget = budget }(w.work.budget)
	first := len(out)
	for _, b := range w.bullets.blocks {
		if b != nil && b.pool.hurts() {
			out = w.appendBlockHazards(out, b, within)
		}
	}
	out = append(out, w.work.stopped...)
	for i := range w.lasers {
		if l := &w.lasers[i]; w.isHarmful(l) {
			w.anyBody(l, within, func(body collision.Body) bool {
				out = append(out, Hazard{body, body.Bounds(), l.origin})
				return false
			})
		}
	}
	for i := range w.Enemies {
		if e := &w.Enemies[i]; e.isHarmful() {
			body := e.body()
			out = append(out, Hazard{body, body.Bounds(), e.Origin})
		}
	}
	return out[:first+len(deleteWhere(out[first:], func(h *Hazard) bool { return !h.Box.Overlaps(within) }))]
}

func (w *World) appendBlockHazards(out []Hazard, b *block, within collision.Rect) []Hazard {
	// One test on the distance from the middle is far easier on the branch predictor than four on the sides.
	middle, half := within.Min.Add(within.Max).Scale(0.5), within.Max.Sub(within.Min).Scale(0.5)
	reach, mayTurnBack := collision.Slack(float32(b.pool.rule.Radius)+w.bullets.longestMove, middle), b.pool.turnsBack()
	for i, x := range b.x[:b.count] {
		beyondX, beyondY := half.X+reach-abs(x-middle.X), half.Y+reach-abs(b.y[i]-middle.Y)
		far := (math.Float32bits(beyondX)|math.Float32bits(beyondY))>>31 != 0
		if far && !(mayTurnBack && b.position(i).Outside(w.Settings.Field().Max)) || int(b.records[i].born) >= w.moves {
			continue
		}
		out = w.appendBulletHazards(out, bullet{b, i}, 1)
	}
	return out
}

func (w *World) appendBulletHazards(out []Hazard, b bullet, until float64) []Hazard {
	for _, leg := range w.legs(b, &w.work.legs) {
		if body := (collision.Body{Leg: leg.Until(until), Radius: float32(b.pool.rule.Radius)}); body.Begin <= body.End {
			out = append(out, Hazard{body, body.Bounds(), b.record().origin})
		}
	}
	return out
}

// Walls copies what blocks the player, as of the last move, into a set whose memory it reuses.
func (w *World) Walls(into *collision.Walls) *collision.Walls {
	into.All, into.Limit, into.Radius = into.All[:0], w.Settings.Field().Max, max(w.Settings.HitRadius, 1)
	for i := range w.Enemies {
		if e := &w.Enemies[i]; e.isWall() {
			into.All = append(into.All, collision.Wall{Hull: &e.Kind.Hull, From: e.previous, To: e.Position})
		}
	}
	return into
}

// Place puts the player somewhere, between steps. No replay can hold that: it is for asking what would happen there.
func (w *World) Place(at Vec) { w.Player.Position = at.Clamp(w.Settings.Field().Max) }
