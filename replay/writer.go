package replay

import (
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"stagerun/replay/input"
)

// maxErrorBytes keeps End.Error inside its block even if JSON escapes every byte.
const maxErrorBytes = 64 << 10

var errClosed = errors.New("the recording has already ended")

// Writer records a run as it happens. What it has written at any moment can be read back.
type Writer struct {
	blocks blockWriter
	ticks  int
	// The ticks since the last block, and the full hashes of the latest one.
	inputs []input.Keys
	hashes []uint32
	hash   uint64
	parts  []uint64
	body   []byte
}

// NewWriter writes the header and the sources to w.
func NewWriter(w io.Writer, header Header) (*Writer, error) {
	files := slices.SortedFunc(slices.Values(header.Files), func(a, b File) int { return strings.Compare(a.Path, b.Path) })
	description, err := describe(header, files)
	if err != nil {
		return nil, fmt.Errorf("cannot record: %w", err)
	}
	writer := &Writer{
		blocks: blockWriter{out: w},
		inputs: make([]input.Keys, 0, ticksPerBlock),
		hashes: make([]uint32, 0, ticksPerBlock),
		parts:  make([]uint64, len(header.Parts)),
		body:   make([]byte, 0, bodyLimit(ticksBlock)),
	}
	writer.blocks.addPreamble(Format)
	writer.blocks.add(headerBlock, description)
	writer.blocks.add(sourcesBlock, pack(files))
	if err := writer.blocks.flush(); err != nil {
		return nil, err
	}
	writer.blocks.pending = make([]byte, 0, headBytes+bodyLimit(ticksBlock)+2*checkBytes)
	return writer, nil
}

func describe(header Header, files []File) ([]byte, error) {
	stored := storedHeader{Header: header, Listing: list(files)}
	if err := stored.validate(); err != nil {
		return nil, err
	}
	description, err := json.Marshal(stored)
	if limit := bodyLimit(headerBlock); len(description) > limit {
		return nil, fmt.Errorf("the title, settings and file names pass the limit of %d MB", limit>>20)
	}
	return description, err
}

func list(files []File) []listedFile {
	listing := make([]listedFile, len(files))
	for i, file := range files {
		listing[i] = listedFile{Path: file.Path, Size: len(file.Data)}
	}
	return listing
}

// pack deflates the files as one stream, so that each profits from the words of the others.
func pack(files []File) []byte {
	// The level is valid and a bytes.Buffer takes every write, so nothing here can fail.
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	for _, file := range files {
		_, _ = packer.Write(file.Data)
	}
	_ = packer.Close()
	return packed.Bytes()
}

// Tick records one step: its input, and the hashes of the state after it, one for each of Header.Parts.
// It does not allocate, and writes once every 60 ticks.
func (w *Writer) Tick(keys input.Keys, hash uint64, parts []uint64) error {
	if err := w.setFullHashes(hash, parts); err != nil {
		return err
	}
	return w.addTick(keys, uint32(hash))
}

func (w *Writer) setFullHashes(hash uint64, parts []uint64) error {
	if len(parts) != len(w.parts) {
		return fmt.Errorf("cannot record %d hashes for %d parts of the state", len(parts), len(w.parts))
	}
	w.hash = hash
	copy(w.parts, parts)
	return nil
}

func (w *Writer) addTick(keys input.Keys, hash uint32) error {
	switch {
	case w.blocks.err != nil:
		return w.blocks.err
	case keys > input.All:
		return fmt.Errorf("cannot record input %#x, which is not a set of keys", uint8(keys))
	case w.ticks == input.MaxTicks:
		return fmt.Errorf("cannot record more than %d ticks (24 hours)", input.MaxTicks)
	}
	w.ticks++
	w.inputs, w.hashes = append(w.inputs, keys), append(w.hashes, hash)
	if len(w.inputs) < ticksPerBlock {
		return nil
	}
	return w.flushTicks()
}

func (w *Writer) flushTicks() error {
	if len(w.inputs) == 0 {
		return nil
	}
	body := w.body
	for i, keys := range w.inputs {
		body = le.AppendUint32(append(body, byte(keys)), w.hashes[i])
	}
	body = le.AppendUint64(body, w.hash)
	for _, part := range w.parts {
		body = le.AppendUint64(body, part)
	}
	w.inputs, w.hashes = w.inputs[:0], w.hashes[:0]
	w.blocks.add(ticksBlock, body)
	return w.blocks.flush()
}

// Close writes the remaining ticks, the last tick's full hashes and the end. It does not close the underlying writer.
func (w *Writer) Close(end End) error {
	if err := end.validate(); err != nil {
		return fmt.Errorf("cannot record: %w", err)
	}
	end.Error = end.Error[:min(len(end.Error), maxErrorBytes)]
	body, err := json.Marshal(end)
	if err != nil {
		return err
	}
	if err := w.flushTicks(); err != nil {
		return err
	}
	w.blocks.add(endBlock, body)
	if err := w.blocks.flush(); err != nil {
		return err
	}
	w.blocks.err = errClosed
	return nil
}

// Write encodes the replay in the current format. Without an End, the result reads as cut short.
func (r *Replay) Write(w io.Writer) error {
	blocks := (len(r.Inputs) + ticksPerBlock - 1) / ticksPerBlock
	if len(r.Hashes) != len(r.Inputs) || len(r.Checkpoints) != blocks {
		return fmt.Errorf("cannot write %d inputs with %d hashes and %d checkpoints", len(r.Inputs), len(r.Hashes), len(r.Checkpoints))
	}
	writer, err := NewWriter(w, r.Header)
	if err != nil {
		return err
	}
	for i, checkpoint := range r.Checkpoints {
		first := i * ticksPerBlock
		if want := min(first+ticksPerBlock, len(r.Inputs)); checkpoint.Tick != want {
			return fmt.Errorf("cannot write a checkpoint for tick %d in the place of tick %d", checkpoint.Tick, want)
		}
		if err := writer.setFullHashes(checkpoint.Hash, checkpoint.Parts); err != nil {
			return err
		}
		for tick := first; tick < checkpoint.Tick; tick++ {
			if err := writer.addTick(r.Inputs[tick], r.Hashes[tick]); err != nil {
				return err
			}
		}
	}
	if r.End == nil {
		return writer.flushTicks()
	}
	return writer.Close(*r.End)
}
