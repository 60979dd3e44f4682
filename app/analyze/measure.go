package analyze

import (
	"slices"

	"stagerun/app/analyze/geometry"
	"stagerun/replay"
	"stagerun/stage"
)

// Room is measured afresh every roomTicks, by walking in strides of roomStride.
const roomTicks, roomStride = 30, 5

// measureWay confirms a way on a new run, and measures it.
func measureWay(run *stage.Run, title string, inputs []stage.Keys, length length) (*Way, error) {
	way := &Way{Summary: Summary{Seed: *run.Options().Seed}, RoomTicks: roomTicks, Options: run.Options(), Inputs: inputs, length: length}
	way.Options.Print = nil
	sections := newSectionLog(run, title)
	log, err := measureSteps(&meteredRun{Run: run}, inputs, sections)
	if err != nil {
		return nil, err
	}

	ended := run.Result().Outcome == replay.Cleared
	way.Ticks, way.Hash, way.HitBy = run.Tick(), run.Result().Hash, sections.hitBy
	way.Cleared = run.Result().Hits == 0 && (ended || !length.open)
	if reason, blocks := run.WaitingFor(); run.Result().Hits == 0 && !ended && (length.open || length.endless && blocks) {
		way.Cleared, way.Stuck = false, reason
	}
	way.Sections, way.Room = sections.close(way.Ticks, way.Cleared), make([]Share, len(log.room))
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

// stepLog is what was measured in each step of a way.
type stepLog struct {
	room                               []float32
	closest                            int
	clearance, changes, rooms, bullets series
}

func measureSteps(run *meteredRun, inputs []stage.Keys, sections *sectionLog) (*stepLog, error) {
	var (
		log                                stepLog
		clearance, changes, rooms, bullets []float32
		meter                              roomMeter
		frames                             [roomStride]geometry.Frame
	)
	area := new(run.Settings()).Field().Grown(FarClearance)
	for from := 0; from < len(inputs); from += roomStride {
		if from%roomTicks == 0 {
			meter.start(run.Player())
		}
		stride := inputs[from:min(from+roomStride, len(inputs))]
		for i, keys := range stride {
			before := run.Player()
			if err := run.see(keys, &frames[i].Hazards, area); err != nil {
				return nil, err
			}
			sections.see(frames[i].All)
			frames[i].Index()
			path, _ := frames[i].Path(before.Position(), keys)
			gap, _ := frames[i].Gap(path.From, path.To, FarClearance)
			changed := float32(0)
			if moveOf(keys) != moveOf(before.Keys) {
				changed = 1
			}
			clearance, changes, bullets = append(clearance, gap), append(changes, changed), append(bullets, -float32(run.Census().Bullets))
		}
		meter.grow(frames[:len(stride)], stride)
		if run.Tick()%roomTicks == 0 || run.Tick() == len(inputs) {
			room := meter.share()
			for log.room = append(log.room, room); len(rooms) < run.Tick(); {
				rooms = append(rooms, room)
			}
		}
	}
	log.closest = slices.Index(clearance, slices.Min(clearance)) + 1
	log.clearance, log.changes, log.rooms, log.bullets = newSeries(clearance), newSeries(changes), newSeries(rooms), newSeries(bullets)
	return &log, nil
}

// between measures the steps from one tick to a later one.
func (l *stepLog) between(from, to int) Measures {
	return Measures{
		Clearance:   Clearance(rounded(l.clearance.least(from, to))),
		KeyChanges:  rounded(float32(l.changes.mean(from, to) * stage.TicksPerSecond)),
		LeastRoom:   Share(rounded(l.rooms.least(from, to))),
		MeanRoom:    Share(rounded(l.rooms.mean(from, to))),
		PeakBullets: int(-l.bullets.least(from, to)),
	}
}

// roomMeter floods outward from the player twice, once among the hazards and once with only the walls.
type roomMeter struct {
	safe, free beam
	trapped    bool
}

func (m *roomMeter) start(player stage.Player) {
	m.safe.start(player)
	m.free.start(player)
	m.free.unhurt, m.trapped = true, false
}

func (m *roomMeter) grow(frames []geometry.Frame, way []stage.Keys) {
	side := max(float32(topSpeed(frames[0].Settings)*(roomStride*0.7)*speedScale(frames)), 1)
	m.free.grow(frames, way, side)
	m.trapped = m.trapped || !m.safe.grow(frames, way, side)
}

func (m *roomMeter) share() float32 {
	if m.trapped {
		return 0
	}
	return min(float32(len(m.safe.ends))/float32(len(m.free.ends)), 1)
}
