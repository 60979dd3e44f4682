package analyze

import (
	"slices"

	"stagerun/sim"
	"stagerun/stage"
)

// Room is measured afresh every roomTicks, by walking in strides of roomStride.
const roomTicks, roomStride = 30, 5

// survey confirms a way on a real run, in which the player can be hurt, and measures it.
func (t *trial) survey(inputs []stage.Keys) (*Way, error) {
	run, err := t.stage.Start(t.options)
	if err != nil {
		return nil, err
	}
	way := &Way{Summary: Summary{Seed: *t.options.Seed}, RoomTicks: roomTicks, Options: t.options, Inputs: inputs}
	way.Options.Print, way.settings = nil, run.World().Settings
	outline := newOutline(run, t.stage.Title())
	log, err := measure(newShadow(run), inputs, outline)
	if err != nil {
		return nil, err
	}

	way.Ticks, way.Hash, way.HitBy = run.Tick(), run.Result().Hash, outline.hitBy
	way.Cleared = run.Result().Hits == 0 && (hasEnded(run) || !t.length.open)
	if reason, blocks := run.Holdup(); run.Result().Hits == 0 && !hasEnded(run) && (t.length.open || t.length.endless && blocks) {
		way.Cleared, way.Stuck = false, reason
	}
	way.Sections, way.Room = outline.close(way.Ticks, way.Cleared), make([]Share, len(log.room))
	for i, room := range log.room {
		way.Room[i] = Share(rounded(room))
	}
	for i := range way.Sections {
		s := &way.Sections[i]
		s.Measures = log.between(s.From, s.To)
	}
	way.Measures, way.ClosestTick = way.Sections[0].Measures, log.closest
	return way, nil
}

// logbook is what was measured in each step of a way.
type logbook struct {
	room                               []float32
	closest                            int
	clearance, changes, rooms, bullets series
}

func measure(s *shadow, inputs []stage.Keys, outline *outline) (*logbook, error) {
	var (
		log                                logbook
		clearance, changes, rooms, bullets []float32
		gauge                              gauge
		frames                             [roomStride]frame
	)
	w := s.run.World()
	within := grown(w.Settings.Field(), FarClearance)
	for from := 0; from < len(inputs); from += roomStride {
		if from%roomTicks == 0 {
			gauge.start(w)
		}
		stride := inputs[from:min(from+roomStride, len(inputs))]
		for i, keys := range stride {
			before := w.Player
			if err := s.step(keys, &frames[i], within); err != nil {
				return nil, err
			}
			outline.see(frames[i].hazards)
			frames[i].index(within, w.Settings.HitRadius)
			gap, _ := frames[i].gap(before.Position, w.Player.Position, FarClearance)
			changed := float32(0)
			if moveOf(keys) != moveOf(before.Keys) {
				changed = 1
			}
			clearance, changes, bullets = append(clearance, gap), append(changes, changed), append(bullets, -float32(w.Census().Bullets))
		}
		gauge.grow(frames[:len(stride)], stride)
		if w.Tick%roomTicks == 0 || w.Tick == len(inputs) {
			room := gauge.room()
			for log.room = append(log.room, room); len(rooms) < w.Tick; {
				rooms = append(rooms, room)
			}
		}
	}
	log.closest = slices.Index(clearance, slices.Min(clearance)) + 1
	log.clearance, log.changes, log.rooms, log.bullets = newSeries(clearance), newSeries(changes), newSeries(rooms), newSeries(bullets)
	return &log, nil
}

// between measures the steps from one tick to a later one.
func (l *logbook) between(from, to int) Measures {
	return Measures{
		Clearance:   Clearance(rounded(l.clearance.least(from, to))),
		KeyChanges:  rounded(float32(l.changes.mean(from, to) * sim.TicksPerSecond)),
		LeastRoom:   Share(rounded(l.rooms.least(from, to))),
		MeanRoom:    Share(rounded(l.rooms.mean(from, to))),
		PeakBullets: int(-l.bullets.least(from, to)),
	}
}

// gauge measures room: it floods outward from the player twice, once among the hazards and once with only the walls.
type gauge struct {
	safe, free beam
	walls      [roomStride]frame
	trapped    bool
}

func (g *gauge) start(w *sim.World) {
	g.safe.start(w)
	g.free.start(w)
	g.trapped = false
}

func (g *gauge) grow(frames []frame, way []stage.Keys) {
	var guide [roomStride]stage.Keys
	for i := range frames {
		g.walls[i].walls, guide[i] = frames[i].walls, moveOf(way[i])
	}
	side := max(float32(topSpeed(g.free.settings)*(roomStride*0.7)), 1)
	g.free.grow(g.walls[:len(frames)], guide[:len(frames)], side)
	g.trapped = g.trapped || !g.safe.grow(frames, guide[:len(frames)], side)
}

func (g *gauge) room() float32 {
	if g.trapped {
		return 0
	}
	return min(float32(len(g.safe.ends))/float32(len(g.free.ends)), 1)
}
