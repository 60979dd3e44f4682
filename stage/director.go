package stage

import (
	"stagerun/internal/agenda"
	"stagerun/replay"
	"stagerun/script"
	"stagerun/sim"
	"stagerun/sim/rules"
	"stagerun/timeline"
)

// director plays the timeline: it starts and ends events, and says when the stage is over.
type director struct {
	*Run
	playing   map[*script.Event]*playing
	deadlines agenda.Agenda[*playing]
	due       []*playing
	// timed counts the running events that have a deadline.
	timed int
	// fights holds the boss events that have started. Only the first is under way.
	fights []*fight
	// history is the newest of what has started and ended.
	history *happening
	phases  *endedPhase
	// entrance, if set, is how the entrance leaves the boss whose phase is practiced. It never changes.
	entrance *entrance
	// tracks is the music that is playing, and the music that it replaced.
	tracks [2]Track
}

// playing is one run of an event.
type playing struct {
	timeline.Start
	script *script.Event
	ended  bool
}

// Direct implements sim.Director.
func (d *director) Direct(_ *sim.World, moment sim.Moment) error {
	switch moment {
	case sim.Act:
		return d.act()
	case sim.React:
		d.markContacts()
		return d.host.React()
	}
	d.settle()
	return nil
}

// Rests implements sim.Director.
func (d *director) Rests() bool {
	d.host.Begin()
	tick := d.world.Tick
	return tick > 0 && len(d.fights) == 0 && !d.schedule.MayBeDue(tick) && !d.mayBeCleared() && d.deadlines.Pass(tick) && d.host.Pass()
}

// mayBeCleared is true if the stage's time is up with this step, or if it has no set time and no event is left.
func (d *director) mayBeCleared() bool {
	duration := d.schedule.Duration()
	return d.world.Tick+1 == duration || duration == 0 && d.schedule.Done()
}

func (d *director) act() error {
	if own := &d.timeline.PlayerPattern; d.world.Tick == 0 && own.Pattern != "" {
		if _, err := d.startPattern(own, 0); err != nil {
			return err
		}
	}
	for d.schedule.MayBeDue(d.world.Tick) {
		if start, due := d.schedule.Due(d.world.Tick); due {
			if err := d.start(start); err != nil {
				return err
			}
		}
	}
	if len(d.fights) > 0 {
		if err := d.advanceFight(d.fights[0]); err != nil {
			return err
		}
	}
	return d.host.Act()
}

func (d *director) start(start timeline.Start) (err error) {
	p := &playing{Start: start}
	d.remember(started, start, d.world.Tick)
	if start.Event.Boss != nil {
		d.fights = append(d.fights, &fight{playing: p})
		return nil
	}
	d.begin(p)
	if p.script, err = d.startPattern(&start.Event.Part, start.Repeat); err == nil {
		d.playing[p.script] = p
	}
	return err
}

func (d *director) startPattern(part *timeline.Part, repeat int) (*script.Event, error) {
	return d.host.Start(d.stage.patternOf(part, repeat))
}

func (d *director) begin(p *playing) {
	if p.Phase < 0 {
		d.playMusic(p.Event.Music)
	}
	d.mark(Mark{Kind: EventStarted, Tick: d.world.Tick, Name: p.Event.Name, Repeat: p.Repeat})
	if p.Event.Duration > 0 {
		d.timed++
		d.deadlines.Add(d.world.Tick+p.Event.Duration-1, p)
	}
}

func (d *director) end(p *playing) {
	if p.ended = true; p.Event.Duration > 0 {
		d.timed--
	}
	delete(d.playing, p.script)
	p.script = nil
	d.schedule.Ended(p.Start, d.world.Tick+1)
	d.remember(ended, p.Start, d.world.Tick+1)
	d.mark(Mark{Kind: EventEnded, Tick: d.world.Tick + 1, Name: p.Event.Name, Repeat: p.Repeat})
}

func (d *director) markContacts() {
	if d.OnMark == nil {
		return
	}
	for _, contact := range d.world.Contacts {
		switch contact.Kind {
		case rules.Hit:
			d.mark(Mark{Kind: PlayerHit, Tick: d.world.Tick + 1, Source: d.Source(contact.Origin), Origin: contact.Origin})
		case rules.Bombed:
			d.mark(Mark{Kind: BombDropped, Tick: d.world.Tick + 1})
		}
	}
}

func (d *director) settle() {
	d.host.Settle()
	if len(d.fights) > 0 {
		d.judgeFight(d.fights[0])
	}
	if d.host.HasQuiet() || !d.deadlines.Pass(d.world.Tick) {
		d.endEvents()
	}

	w := d.world
	if d.mayBeCleared() && (d.schedule.Duration() > 0 || d.host.Idle()) {
		w.Finish()
		d.outcome = replay.Cleared
	}
	if w.Player.Lives == 0 {
		d.outcome = replay.GameOver
	}
}

// endEvents ends those that have nothing left to run, and those whose time is up.
func (d *director) endEvents() {
	d.endQuietEvents()
	d.due = d.deadlines.Take(d.world.Tick, d.due[:0])
	for _, p := range d.due {
		switch {
		case p.ended:
		case p.Event.Boss != nil:
			d.endFight(d.fights[0])
		default:
			d.host.Cut(p.script)
			d.end(p)
		}
	}
	d.endQuietEvents()
}

func (d *director) endQuietEvents() {
	for e := d.host.Quiet(); e != nil; e = d.host.Quiet() {
		if p := d.playing[e]; p != nil && !e.Busy() && (!p.Event.WaitForEnemies || !e.HasEnemies()) {
			d.end(p)
		}
	}
}

// Scheduled reports whether the timeline alone will still start or end something.
func (r *Run) Scheduled() bool {
	d := &r.director
	if len(d.fights) > 0 && (!d.fights[0].inPhase && d.fights[0].script == nil || r.world.Boss.Phase.Ticks > 0) {
		return true
	}
	return r.Duration() > r.Tick() || r.schedule.Pending() || d.timed > 0
}
