package stage

import (
	"io"
	"slices"

	"stagerun/script"
)

// Clone makes an independent copy of a run, scripts included, which goes on exactly as the original would.
// The copy is not recording, prints nothing, and has no OnMark. Its cost follows what is alive, not the tick.
// Cloning only reads r, so several goroutines may clone a run that none of them is stepping.
func (r *Run) Clone() *Run {
	clone := *r
	clone.OnMark, clone.recorder, clone.options.Print = nil, nil, nil
	clone.world, clone.schedule = r.world.Clone(), r.schedule.Clone()
	host, eventOf := r.host.Clone(clone.world)
	clone.host = host
	clone.director.relink(&clone, eventOf)
	return &clone
}

// relink replaces all that a shallow copy of a director shares with its original.
func (d *director) relink(run *Run, eventOf func(*script.Event) *script.Event) {
	copies := map[*playing]*playing{}
	copyOf := func(original *playing) *playing {
		if copies[original] == nil {
			copies[original] = &playing{original.Start, eventOf(original.script), original.ended}
		}
		return copies[original]
	}
	running := d.playing
	d.Run, d.due, d.playing = run, nil, make(map[*script.Event]*playing, len(running))
	for _, original := range running {
		p := copyOf(original)
		d.playing[p.script] = p
	}
	d.deadlines = d.deadlines.Clone()
	d.deadlines.Replace(copyOf)
	d.fights = slices.Clone(d.fights)
	for i, original := range d.fights {
		d.fights[i] = new(*original)
		d.fights[i].playing = copyOf(original.playing)
	}
}

// Bytes is roughly the memory that a clone took when it was made, for a program that keeps many.
func (r *Run) Bytes() int { return r.world.Bytes() + r.host.ClonedBytes() }

// SetPrint says where the text of print goes from now on. Nil drops it.
func (r *Run) SetPrint(w io.Writer) {
	r.options.Print = w
	r.host.SetPrint(w)
}
