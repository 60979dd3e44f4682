package stage

import (
	"slices"

	"stagerun/sim"
	"stagerun/sim/base"
)

// hashLog is what a replay would hold of a run so far, a second at a time, as the file has it.
// Only the newest second changes, and that is held by value, so copies of a run share the rest.
type hashLog struct {
	before *hashLog
	kept   bool
	count  int
	keys   [TicksPerSecond]Keys
	hashes [TicksPerSecond]uint32
	// digest is that of the second's last tick.
	digest base.Digest
}

// KeepHashes lets Record start at any later tick of a run that is at tick 0, and of its copies.
// The run then grows by about 30 KB a minute, which its copies share.
func (r *Run) KeepHashes() { r.hashes.kept = r.hashes.kept || r.Tick() == 0 }

func (l *hashLog) add(w *sim.World) {
	if l.count == len(l.keys) {
		l.before, l.count = new(*l), 0
	}
	l.keys[l.count], l.hashes[l.count], l.digest = w.Player.Keys, uint32(w.Digest.Chain), w.Digest
	l.count++
}

// catchUp writes the ticks that a run made before its recording began.
func (r *Recorder) catchUp(log *hashLog, result Result) error {
	var seconds []*hashLog
	for ; log != nil; log = log.before {
		seconds = append(seconds, log)
	}
	r.last = result
	for _, second := range slices.Backward(seconds) {
		for i, keys := range second.keys[:second.count] {
			// The file keeps the full hashes of a second's last tick alone.
			hash := second.digest.Chain>>32<<32 | uint64(second.hashes[i])
			if err := r.writer.Tick(keys, hash, second.digest.Parts[:]); err != nil {
				return err
			}
		}
	}
	return nil
}
