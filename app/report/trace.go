// Package report writes what runs and replays came to, for people and for other programs.
package report

import (
	"bufio"
	"io"
	"strconv"

	"stagerun/stage"
)

// Trace is CSV with a row for each live hostile bullet.
type Trace struct {
	out *bufio.Writer
	run *stage.Run
}

// NewTrace writes the header.
func NewTrace(w io.Writer, run *stage.Run) *Trace {
	t := &Trace{out: bufio.NewWriterSize(w, 1<<16), run: run}
	_, _ = t.out.WriteString("tick,x,y,id\n")
	return t
}

// Add writes the run's bullets in spawn order. Each coordinate reads back as the same float32.
func (t *Trace) Add() error {
	for b := range t.run.Bullets() {
		row := append(strconv.AppendInt(t.out.AvailableBuffer(), int64(t.run.Tick()), 10), ',')
		row = append(strconv.AppendFloat(row, float64(b.X), 'f', -1, 32), ',')
		row = append(strconv.AppendFloat(row, float64(b.Y), 'f', -1, 32), ',')
		if _, err := t.out.Write(append(strconv.AppendUint(row, uint64(b.ID), 10), '\n')); err != nil {
			return err
		}
	}
	return nil
}

// Flush writes what is buffered.
func (t *Trace) Flush() error { return t.out.Flush() }
