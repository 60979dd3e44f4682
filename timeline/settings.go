package timeline

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Field is the playing area, centered on the origin. Bullets are removed beyond its margin.
type Field struct {
	Width, Height, Margin float64
}

// Player is how the player starts and moves. Invulnerable and Deathbomb are times.
type Player struct {
	X, Y, Speed, FocusSpeed, HitRadius, GrazeRadius, CollectLine float64
	Lives, Bombs, Power, Invulnerable, Deathbomb                 int
}

const (
	maxDistance = 1_000_000
	maxCount    = 1_000_000
)

var (
	sizeSpan       = span{low: 1, high: maxDistance}
	distanceSpan   = span{high: maxDistance}
	coordinateSpan = span{low: -maxDistance, high: maxDistance}
	countSpan      = span{high: maxCount, whole: true}
	positiveSpan   = span{low: 1, high: maxCount, whole: true}
	timeSpan       = span{high: maxTicks, whole: true}
)

// setting is one value of Field or Player, which either real or whole points to.
type setting struct {
	table, key string
	allowed    span
	real       *float64
	whole      *int
}

func (s *Stage) settings() []setting {
	f, p := &s.Field, &s.Player
	return []setting{
		{"field", "width", sizeSpan, &f.Width, nil},
		{"field", "height", sizeSpan, &f.Height, nil},
		{"field", "margin", distanceSpan, &f.Margin, nil},
		{"player", "x", coordinateSpan, &p.X, nil},
		{"player", "y", coordinateSpan, &p.Y, nil},
		{"player", "speed", distanceSpan, &p.Speed, nil},
		{"player", "focus_speed", distanceSpan, &p.FocusSpeed, nil},
		{"player", "hit_radius", distanceSpan, &p.HitRadius, nil},
		{"player", "graze_radius", distanceSpan, &p.GrazeRadius, nil},
		{"player", "collect_line", coordinateSpan, &p.CollectLine, nil},
		{"player", "lives", positiveSpan, nil, &p.Lives},
		{"player", "bombs", countSpan, nil, &p.Bombs},
		{"player", "power", span{high: 100, whole: true}, nil, &p.Power},
		{"player", "invulnerable", timeSpan, nil, &p.Invulnerable},
		{"player", "deathbomb", timeSpan, nil, &p.Deathbomb},
	}
}

func (s setting) name() string {
	return s.table + "." + s.key
}

func (s setting) get() float64 {
	if s.whole != nil {
		return float64(*s.whole)
	}
	return *s.real
}

func (s setting) set(value float64) {
	if s.whole != nil {
		*s.whole = int(value)
	} else {
		*s.real = value
	}
}

func settingsSection(table string, otherKeys ...string) section {
	s := newSection("["+table+"]", otherKeys...)
	for _, setting := range new(Stage).settings() {
		if setting.table == table {
			s.keys = append(s.keys, setting.key)
		}
	}
	return s
}

func newStage(path string) *Stage {
	field := Field{Width: 384, Height: 448, Margin: 64}
	return &Stage{Path: path, Field: field, Player: defaultPlayer(field)}
}

func defaultPlayer(field Field) Player {
	player := Player{
		Y: -176, Speed: 4, FocusSpeed: 2, HitRadius: 2, GrazeRadius: 16, CollectLine: field.Height / 4,
		Lives: 3, Bombs: 3, Invulnerable: 120, Deathbomb: 8,
	}
	if player.Y < -field.Height/2 {
		player.Y = -field.Height / 4
	}
	return player
}

// readSettings reads [field] or [player].
func (s *Stage) readSettings(table node, keys section) {
	table.section(keys)
	for _, setting := range s.settings() {
		value := table.get(setting.key)
		if setting.table != table.name || !value.given() {
			continue
		}
		if setting.allowed == timeSpan {
			setting.set(float64(value.time(0)))
		} else {
			setting.set(value.number(setting.allowed, setting.get()))
		}
	}
}

// SetStock replaces the player's "power", "lives" or "bombs".
func (s *Stage) SetStock(key string, count int) error {
	for _, setting := range s.settings() {
		if setting.name() != "player."+key {
			continue
		}
		if !setting.allowed.holds(float64(count)) {
			return fmt.Errorf("--%s must be %v, not %d", key, setting.allowed, count)
		}
		setting.set(float64(count))
	}
	return nil
}

// checkStart reports each coordinate of the player that is outside the field.
func (s *Stage) checkStart(report func(key, problem string)) {
	check := func(key string, value, size float64) {
		if math.Abs(value) > size/2 {
			report(key, fmt.Sprintf("player.%s = %s is outside the field, which runs from -%s to %[3]s", key, decimal(value), decimal(size/2)))
		}
	}
	check("x", s.Player.X, s.Field.Width)
	check("y", s.Player.Y, s.Field.Height)
}

// Settings gives the field's and the player's values by name ("field.width"), for a replay to keep.
func (s *Stage) Settings() map[string]float64 {
	values := map[string]float64{}
	for _, setting := range s.settings() {
		values[setting.name()] = setting.get()
	}
	return values
}

// Restore takes back values that Settings gave; those not named stay. If any is not allowed, nothing changes.
func (s *Stage) Restore(values map[string]float64) (err error) {
	restored := *s
	settings := restored.settings()
	for _, name := range slices.Sorted(maps.Keys(values)) {
		index := slices.IndexFunc(settings, func(s setting) bool { return s.name() == name })
		if index < 0 {
			return fmt.Errorf("unknown setting %.100q", name)
		}
		setting := settings[index]
		if !setting.allowed.holds(values[name]) {
			return fmt.Errorf("%s must be %v, not %v", name, setting.allowed, values[name])
		}
		setting.set(values[name])
	}
	restored.checkStart(func(_, problem string) { err = errors.New(problem) })
	if err == nil {
		*s = restored
	}
	return err
}
