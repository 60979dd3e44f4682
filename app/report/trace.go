// Package report writes what runs and replays came to, for people and for other programs.
package report

import (
	"bufio"
	"io"
	"strconv"

	"stagerun/sim"
)

// Trace is CSV with a row for each live hostile bullet.
type Trace struct {
	out     *bufio.Writer
	bullets []sim.Bullet
}

// NewTrace writes the header.
func NewTrace(w io.Writer) *Trace {
	t := &Trace{out: bufio.NewWriterSize(w, 1<<16)}
	_, _ = t.out.WriteString("tick,x,y,id\n")
	return t
}

// Add writes the world's bullets in spawn order. Each coordinate reads back as the same float32.
func (t *Trace) Add(w *sim.World) error {
	t.bullets = w.AppendBullets(t.bullets[:0], sim.Bullets)
	for i := range t.bullets {
		b := &t.bullets[i]
		if !b.Hostile {
			continue
		}
		row := append(strconv.AppendInt(t.out.AvailableBuffer(), int64(w.Tick), 10), ',')
		row = append(strconv.AppendFloat(row, float64(b.Position.X), 'f', -1, 32), ',')
		row = append(strconv.AppendFloat(row, float64(b.Position.Y), 'f', -1, 32), ',')
		if _, err := t.out.Write(append(strconv.AppendUint(row, uint64(b.ID), 10), '\n')); err != nil {
			return err
		}
	}
	return nil
}

// Flush writes what is buffered.
func (t *Trace) Flush() error { return t.out.Flush() }
