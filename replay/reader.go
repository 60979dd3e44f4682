package replay

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"stagerun/replay/input"
)

// What can be wrong with a file. Read's errors wrap one of these, unless reading itself failed.
var (
	ErrNotReplay = errors.New("not a replay")
	ErrNewer     = errors.New("made by a newer stagerun")
	ErrDamaged   = errors.New("the replay is damaged")
	ErrCutShort  = errors.New("the replay was cut short")
)

// Read decodes a replay. With ErrDamaged or ErrCutShort it also returns the ticks before the fault,
// provided that the header and the sources are whole.
func Read(r io.Reader) (*Replay, error) {
	in := bufio.NewReaderSize(r, 32<<10)
	blocks := &blockReader{in: in}
	if err := checkSignature(in); err != nil {
		return nil, err
	}
	replay, err := readStart(blocks)
	if errors.Is(err, ErrCutShort) {
		return nil, fmt.Errorf("%w before its first tick", err)
	} else if err != nil {
		return nil, err
	}
	if err := replay.readRun(blocks); err != nil {
		return replay, fmt.Errorf("%w; it holds up to tick %d", err, len(replay.Inputs))
	}
	if _, err := in.Peek(1); err == nil {
		return replay, damaged("there is more after its end, at byte %d", blocks.offset)
	} else if !errors.Is(err, io.EOF) {
		return replay, err
	}
	return replay, nil
}

// checkSignature says what a file is if it does not start as a replay does. It consumes nothing.
func checkSignature(in *bufio.Reader) error {
	const lfsPointer = "version https://git-lfs"
	peeked, err := in.Peek(len(lfsPointer))
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	start := string(peeked)
	wrong := 0
	for i := range min(len(start), len(signature)) {
		if start[i] != signature[i] {
			wrong++
		}
	}
	lineBreaks := strings.NewReplacer("\r", "", "\n", "")
	switch {
	case start == "":
		return fmt.Errorf("%w: the file is empty", ErrCutShort)
	case wrong == 0:
		return nil
	case strings.HasPrefix(lineBreaks.Replace(start), lineBreaks.Replace(signature)):
		return damaged(`its line endings were converted as if it were text (for Git, put "*.replay binary" in .gitattributes)`)
	case wrong == 1 && len(start) >= len(signature):
		return damaged("a byte of its signature is wrong")
	case start == lfsPointer:
		return fmt.Errorf(`%w but a Git LFS pointer to one (fetch it with "git lfs pull")`, ErrNotReplay)
	}
	return ErrNotReplay
}

// readStart reads all that comes before the first tick.
func readStart(blocks *blockReader) (*Replay, error) {
	preamble, err := blocks.piece(len(signature) + 4)
	if err != nil {
		return nil, err
	}
	format := le.Uint32(preamble[len(signature):])
	if format > Format {
		return nil, fmt.Errorf("%w: it has replay format %d and this version reads up to format %d; update stagerun to open it", ErrNewer, format, Format)
	}
	if format == 0 {
		return nil, damaged("there is no format 0")
	}

	_, body, err := blocks.next(headerBlock)
	if err != nil {
		return nil, err
	}
	var stored storedHeader
	if err := decode(body, &stored); err != nil {
		return nil, damaged("in its header: %.300v", err)
	}

	if _, body, err = blocks.next(sourcesBlock); err != nil {
		return nil, err
	}
	if stored.Files, err = unpack(body, stored.Listing); err != nil {
		return nil, err
	}
	return &Replay{Format: int(format), Header: stored.Header}, nil
}

func decode(body []byte, into interface{ validate() error }) error {
	if err := json.Unmarshal(body, into); err != nil {
		return err
	}
	return into.validate()
}

func unpack(body []byte, listing []listedFile) ([]File, error) {
	total := 0
	for _, file := range listing {
		total += file.Size
	}
	packed := bytes.NewReader(body)
	data, err := io.ReadAll(io.LimitReader(flate.NewReader(packed), int64(total)+1))
	if err != nil || len(data) != total || packed.Len() > 0 {
		return nil, damaged("its sources do not unpack to the %d bytes that it lists", total)
	}
	var files []File
	for _, file := range listing {
		files = append(files, File{Path: file.Path, Data: data[:file.Size:file.Size]})
		data = data[file.Size:]
	}
	return files, nil
}

// readRun reads the ticks and the end.
func (r *Replay) readRun(blocks *blockReader) error {
	for {
		kind, body, err := blocks.next(ticksBlock, endBlock)
		if err != nil {
			return err
		}
		if kind == endBlock {
			var end End
			if err := decode(body, &end); err != nil {
				return damaged("in its end: %.300v", err)
			}
			r.End = &end
			return nil
		}
		if err := r.addTicks(body); err != nil {
			return err
		}
	}
}

// addTicks appends a whole block of ticks, or nothing.
func (r *Replay) addTicks(body []byte) error {
	size := len(body) - checkpointBytes(len(r.Parts))
	switch count := size / tickBytes; {
	case count < 1 || count > ticksPerBlock || size%tickBytes != 0:
		return damaged("a block of ticks cannot have %d bytes", len(body))
	case len(r.Inputs)%ticksPerBlock != 0:
		return damaged("ticks follow its last block of ticks")
	case len(r.Inputs)+count > input.MaxTicks:
		return damaged("it passes the limit of 24 hours")
	}
	ticks, full := body[:size], body[size:]
	for at := 0; at < size; at += tickBytes {
		if input.Keys(ticks[at]) > input.All {
			return damaged("input %#x is not a set of keys", ticks[at])
		}
	}
	for ; len(ticks) > 0; ticks = ticks[tickBytes:] {
		r.Inputs = append(r.Inputs, input.Keys(ticks[0]))
		r.Hashes = append(r.Hashes, le.Uint32(ticks[1:]))
	}
	parts := make([]uint64, len(r.Parts))
	for i := range parts {
		parts[i] = le.Uint64(full[8*(1+i):])
	}
	r.Checkpoints = append(r.Checkpoints, Checkpoint{Tick: len(r.Inputs), Hash: le.Uint64(full), Parts: parts})
	return nil
}
