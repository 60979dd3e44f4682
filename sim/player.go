package sim

import (
	"math"

	"stagerun/collision"
	"stagerun/internal/input"
)

// MaxPower is full power.
const MaxPower = 100

// Player is the player's state.
type Player struct {
	Position Vec
	// Keys is what was held in the last step.
	Keys                input.Keys
	Lives, Bombs, Power int
	Hits, Grazes        int
	Score               int64
	// Invulnerable is how many more steps nothing can hit the player.
	Invulnerable int
	// Dying is how many more steps a bomb can still save the life that a hit is about to take.
	Dying int
	// Shooting is true in a step in which the player's weapon fires.
	Shooting bool

	previous  Vec
	reloading int
	// unarmed is true while a script fires in place of the built-in weapon.
	unarmed bool
}

// Walk is where keys take the player from a position in one step, were there no walls.
func (s *Settings) Walk(from Vec, keys input.Keys) Vec {
	way := Vec{X: held(keys, input.Right) - held(keys, input.Left), Y: held(keys, input.Up) - held(keys, input.Down)}
	speed := s.Speed
	if keys&input.Focus != 0 {
		speed = s.FocusSpeed
	}
	if way.X != 0 && way.Y != 0 {
		speed = float32(speed * (1 / math.Sqrt2))
	}
	return from.Add(way.Scale(speed)).Clamp(s.Field().Max)
}

func held(keys, key input.Keys) float32 { return float32(number(keys&key != 0)) }

func (w *World) movePlayer(keys input.Keys) {
	p := &w.Player
	pressed := keys &^ p.Keys
	p.Keys, p.previous = keys, p.Position
	if keys&(input.Left|input.Right|input.Up|input.Down) != 0 {
		p.Position = w.Settings.Walk(p.Position, keys)
	}
	if walls := w.walls(); walls != nil {
		p.Position = walls.Walk(p.previous, p.Position)
	}

	if pressed&input.Bomb != 0 && p.Bombs > 0 && w.Bomb.Left == 0 {
		w.dropBomb()
	} else if p.Dying > 0 {
		if p.Dying--; p.Dying == 0 {
			w.loseLife()
		}
	}
	w.shoot()
}

// walls is nil if there are none.
func (w *World) walls() *collision.Walls {
	if len(w.Enemies) == 0 || len(w.Walls(&w.work.walls).All) == 0 {
		return nil
	}
	w.work.walls.Budget = &w.work.budget
	return &w.work.walls
}

// pushPlayer keeps the player ahead of the walls that have just moved.
func (w *World) pushPlayer() {
	if walls := w.walls(); walls != nil {
		w.Player.Position = walls.Push(w.Player.Position)
	}
}

// vulnerable is false while contact is no hit.
func (p *Player) vulnerable() bool { return p.Invulnerable == 0 && p.Dying == 0 && p.Lives > 0 }

func (w *World) hitPlayer(by Ref, origin Origin) {
	p := &w.Player
	p.Hits++
	w.Boss.Spoiled = true
	w.Contacts = append(w.Contacts, Contact{Kind: Hit, With: by, Origin: origin, Position: p.Position})
	w.spark(HitSpark, p.Position, Look{})
	switch {
	case w.Settings.Invincible:
	case p.Bombs > 0 && w.Settings.Deathbomb > 0:
		p.Dying = w.Settings.Deathbomb
	default:
		w.loseLife()
		// The step of the hit is not one of the steps of grace.
		p.Invulnerable++
	}
}

func (w *World) loseLife() {
	p := &w.Player
	p.Lives--
	p.Dying, p.Invulnerable = 0, w.Settings.Invulnerable
}

// Finish is a command for the last step of a stage: a hit that no bomb has answered takes its life.
func (w *World) Finish() {
	if w.Journal != nil {
		w.Journal.add((*World).Finish)
	}
	if w.Player.Dying > 0 {
		w.loseLife()
	}
}
