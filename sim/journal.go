package sim

import (
	"cmp"
	"slices"
)

// Journal is the commands that a director gave. It is a director itself,
// so a copy of the world and a journal reach any later tick with no Lua.
type Journal struct {
	entries []journalEntry
	now     int
}

type journalEntry struct {
	when    int
	command func(*World)
}

// Len is the number of commands held.
func (j *Journal) Len() int { return len(j.entries) }

// Direct gives the commands that were given at this tick and moment.
func (j *Journal) Direct(w *World, moment Moment) error {
	when := journalTime(w.Tick, moment)
	for i := j.search(when); i < len(j.entries) && j.entries[i].when == when; i++ {
		j.entries[i].command(w)
	}
	w.gone = w.gone[:0]
	return nil
}

func (j *Journal) search(when int) int {
	i, _ := slices.BinarySearchFunc(j.entries, when, func(e journalEntry, when int) int { return cmp.Compare(e.when, when) })
	return i
}

func (j *Journal) enter(tick int, moment Moment) {
	if j != nil {
		j.now = journalTime(tick, moment)
	}
}

// Callers test for a nil journal themselves, so that no closure is made without one.
func (j *Journal) add(command func(*World)) {
	j.entries = append(j.entries, journalEntry{j.now, command})
}

func journalTime(tick int, moment Moment) int {
	return tick*int(Settle+1) + int(moment)
}
